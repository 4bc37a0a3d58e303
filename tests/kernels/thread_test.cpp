#include "support/fixture.hpp"

#include <future>

TEST_CASE_METHOD(test::on_device, "threads launch copies of one kernel with their own arguments",
                 "[shared-kernel-threads]") {
    SKIP_ON(not_thread_safe, dev);
    SKIP_ON(compiles_each_launch, dev);
    constexpr int threads = 8;
    constexpr int launches = 100'000 / threads;
    const clpp::kernel store =
        compile("kernel void store(global int* out, int at, int value) { out[at] = value; }");

    const auto work = [this, store](int first) {
        const clpp::queue own{ctx};
        const auto out = clpp::make_buffer(ctx, std::vector(launches, -1));
        for (int i = 0; i < launches; ++i) {
            own.launch(clpp::kernel{store}, clpp::range{1}, out, i, first + i);
            if (i % 250 == 0) {
                own.finish(); // Some drivers take quadratic time over a long backlog.
            }
        }
        return own.read(out) == test::iota(launches, first);
    };
    std::vector<std::future<bool>> verdicts(threads);
    for (int first = 0; auto& verdict : verdicts) {
        verdict = std::async(std::launch::async, work, std::exchange(first, first + launches));
    }
    for (auto& verdict : verdicts) {
        CHECK(verdict.get());
    }
}

TEST_CASE_METHOD(test::on_device, "one kernel runs on two devices in turn") {
    const auto all = dev.get_info<CL_DEVICE_PLATFORM>().devices();
    SKIP_IF(all.size() < 2, "the platform has one device");
    ctx = clpp::context{all};
    const clpp::kernel count =
        compile("kernel void count(global int* n) { if (get_global_id(0) == 0) ++*n; }");
    const auto n = clpp::make_buffer(ctx, std::vector{0});
    for (std::size_t turn = 0; turn < 4; ++turn) {
        q = clpp::queue{ctx, all[turn % 2]};
        q.launch(count, clpp::at_least(3), n);
        q.finish();
    }
    CHECK(q.read(n) == std::vector{4});
}
