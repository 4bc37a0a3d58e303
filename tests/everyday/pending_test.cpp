#include "support/fixture.hpp"

#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

TEST_CASE_METHOD(test::on_device, "then hands a pending result to the callable") {
    const auto b = clpp::make_buffer(ctx, {1, 2, 3});
    std::vector<int> all;
    int last = 0;
    clpp::wait_all(q.async().read(b).then([&](std::vector<int> got) { all = std::move(got); }),
                   q.async().read_at(b, 2).then(
                       [&, by = std::make_unique<int>(10)](int got) { last = got * *by; }));
    CHECK(all == std::vector{1, 2, 3});
    CHECK(last == 30);

    const auto failing = [](int) { throw std::domain_error{"mine"}; };
    CHECK_THROWS_AS(q.async().read_at(b, 0).then(failing).wait(), std::domain_error);
}

TEST_CASE_METHOD(test::on_device, "then does not wait, and the result outlives its pending") {
    SKIP_ON(flush_blocks, dev);
    const clpp::buffer<int> b = q.filled(100'000, 7);
    const clpp::user_event go{ctx};
    int last = 0;
    const clpp::continuation done =
        q.after(go).read(b).then([&](const std::vector<int>& got) { last = got.back(); });
    CHECK(last == 0);
    go.complete();
    done.wait();
    CHECK(last == 7);
}

TEST_CASE_METHOD(test::on_device, "after takes an optional event") {
    const clpp::queue other{ctx};
    const clpp::buffer<int> b{ctx, 1};
    std::optional<clpp::event> previous;
    clpp::wait_all(previous);
    for (int round = 0; round < 4; ++round) {
        previous = (round % 2 == 0 ? q : other).after(previous).fill(b, round);
    }
    CHECK(q.after(previous).read_at(b, 0).get() == 3);
}

TEST_CASE_METHOD(test::on_device, "an optional event holds a command up") {
    SKIP_ON(flush_blocks, dev);
    const std::optional<clpp::user_event> go{ctx};
    const clpp::event held = q.after(go).marker();
    q.flush();
    CHECK(held.status() > CL_COMPLETE);
    go->complete();
    held.wait();
}
