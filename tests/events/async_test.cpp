#include "support/fixture.hpp"

#include <array>
#include <span>
#include <stdexcept>

static_assert(!std::copyable<clpp::transfer> && std::movable<clpp::transfer>);

TEST_CASE_METHOD(test::on_device, "every command has a form that does not block") {
    const clpp::kernel twice =
        compile("kernel void twice(global int* v) { v[get_global_id(0)] *= 2; }");
    const clpp::buffer<int> a{ctx, 3};
    const clpp::buffer<int> b{ctx, 3};
    const std::vector in{1, 2, 3};
    std::vector<int> out(3);

    const clpp::user_event gate{ctx};
    const clpp::transfer written = q.after(gate).write(a, in);
    const clpp::event launched = q.after(written).launch(twice, clpp::range{3}, a);
    const clpp::event copied = q.after(launched).copy(a, b);
    const clpp::event filled = q.async().fill(a, 9);
    const clpp::transfer read = q.after(copied, filled).read(b, std::span{out});
    auto nines = q.async().read(a);
    CHECK(read.event().status() > CL_COMPLETE);

    gate.complete();
    read.wait();
    CHECK(out == std::vector{2, 4, 6});
    CHECK(nines.get() == std::vector{9, 9, 9});
    CHECK_ERROR(clpp::argument_error, nines.get(), "empty");
    CHECK(q.async().map(b).get()[2] == 6);
    CHECK(launched.get_info<CL_EVENT_COMMAND_TYPE>() == CL_COMMAND_NDRANGE_KERNEL);
}

TEST_CASE_METHOD(test::on_device, "a transfer waits when it is destroyed or replaced") {
    const auto values = test::iota<int>(1 << 20);
    const auto b = clpp::make_buffer(ctx, values);
    std::vector<int> first(values.size());
    std::vector<int> second(values.size());
    {
        clpp::transfer reading = q.async().read(b, first);
        const clpp::event replaced = reading.event();
        reading = q.async().read(b, second);
        CHECK(replaced.status() == CL_COMPLETE);
    }
    CHECK(first == values);
    CHECK(second == values);

    auto result = q.async().read(b);
    result = q.async().read(b.part(5, 1));
    CHECK(result.get() == std::vector{5});
}

TEST_CASE_METHOD(test::on_device, "after orders commands across queues") {
    const clpp::queue other{ctx};
    const clpp::buffer<int> b{ctx, 1000};
    std::vector<clpp::event> fills;
    fills.reserve(10);
    for (int i = 0; i < 10; ++i) {
        fills.push_back(q.async().fill(b.part(100 * i, 100), i));
    }
    const std::vector<int> values = other.after(fills).read(b).get();
    CHECK(values[50] == 0);
    CHECK(values[999] == 9);
}

TEST_CASE_METHOD(test::on_device, "an event may outlive its queue") {
    const clpp::buffer<int> b{ctx, 1 << 22};
    const clpp::event filled = clpp::queue{ctx}.async().fill(b, 3);
    CHECK(q.after(filled).read(b.part(5, 1)).get() == std::vector{3});
}

TEST_CASE_METHOD(test::on_device, "barriers and markers order an out-of-order queue") {
    SKIP_ON(ignores_barriers, dev);
    constexpr cl_command_queue_properties out_of_order = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    if ((dev.get_info<CL_DEVICE_QUEUE_PROPERTIES>() & out_of_order) == 0) {
        CHECK_ERROR(clpp::unsupported_error, clpp::queue(ctx, dev, out_of_order), "out-of-order");
        SKIP_IF(true, "the device has no out-of-order queues");
    }
    q = clpp::queue{ctx, dev, out_of_order};
    using triple = std::array<int, 3>;
    const clpp::buffer<triple> a{ctx, 1000};
    const clpp::buffer<triple> b{ctx, 1000};
    q.fill(a, {1, 2, 3});
    q.barrier();
    q.copy(a, b);
    CHECK(q.after(q.async().marker()).read(b).get() == std::vector(1000, triple{1, 2, 3}));
}

TEST_CASE_METHOD(test::on_device, "wait_all takes events and transfers of any context") {
    const test::on_device other;
    std::vector<int> out(1);
    const auto b = clpp::make_buffer(ctx, std::vector{4});
    const std::array markers{other.q.async().marker(), q.async().barrier()};
    const clpp::transfer read = q.async().read(b, out);
    clpp::wait_all(markers, read);
    clpp::wait_all();
    CHECK(out[0] == 4);
    CHECK(markers[0].status() == CL_COMPLETE);
}

TEST_CASE_METHOD(test::on_device, "profiling times are ordered durations") {
    q = clpp::queue{ctx, dev, CL_QUEUE_PROFILING_ENABLE};
    const clpp::event filled = q.async().fill(clpp::buffer<int>{ctx, 100'000}, 1);
    const std::chrono::nanoseconds duration = filled.duration();
    const clpp::command_times times = filled.times();
    CHECK(times.queued <= times.submitted);
    CHECK(times.started <= times.ended);
    CHECK(duration == times.ended - times.started);
    CHECK(static_cast<cl_ulong>(times.ended.count()) ==
          filled.get_profiling_info<CL_PROFILING_COMMAND_END>());
}

TEST_CASE_METHOD(test::on_device, "a user event is set once and fails if abandoned") {
    const clpp::user_event set{ctx};
    CHECK_ERROR(clpp::argument_error, set.fail(0), "negative");
    set.complete();
    CHECK_ERROR(clpp::error, set.complete(), "only once");

    const clpp::event abandoned = clpp::user_event{ctx};
    CHECK(abandoned.status() < 0);
    CHECK_ERROR(clpp::error, clpp::wait_all(set, abandoned), "failed");
    CHECK_ERROR(clpp::error, q.after(set, abandoned).marker(), "event 1 has failed");
}

TEST_CASE_METHOD(test::on_device, "unwinding past a transfer does not wait for an unset user event",
                 "[unwinding-past-transfer]") {
    SKIP_ON(inverts_own_locks, dev);
    const clpp::buffer<int> b{ctx, 4};
    const clpp::queue other{ctx};
    const clpp::user_event gate{ctx};
    const clpp::user_event unrelated{ctx};
    clpp::event blocked;
    const auto throw_past = [&](auto start) {
        try {
            std::vector<int> host(4);
            const clpp::transfer reading = start(host);
            throw std::runtime_error{"unwind"};
        } catch (const std::runtime_error& thrown) {
            CHECK(thrown.what() == std::string_view{"unwind"});
        }
    };

    SECTION("directly") {
        throw_past([&](auto& host) { return q.after(gate).read(b, host); });
    }
    SECTION("behind another command") {
        blocked = q.after(gate).fill(b, 0);
        throw_past([&](auto& host) { return q.async().read(b, host); });
    }
    SECTION("behind another queue") {
        blocked = other.after(gate).fill(b, 0);
        throw_past([&](auto& host) { return q.after(blocked).read(b, host); });
    }
    CHECK(gate.status() < 0);
    CHECK(unrelated.status() == CL_SUBMITTED);
}
