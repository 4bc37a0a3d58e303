#include "features/features.hpp"

#include <stdexcept>

using test::ints;

namespace {

// The newest language that has pipes and blocks, where there are any.
std::string language_of(const clpp::device& dev) {
    return test::is_at_least(dev, 3, 0) ? "-cl-std=CL3.0" : "-cl-std=CL2.0";
}

} // namespace

TEST_CASE_METHOD(test::on_device, "a pipe carries packets between kernels or is refused",
                 "[unsupported-feature]") {
    if (!test::is_at_least(dev, 2, 0) ||
        !dev.try_get_info<clpp::device_info::pipe_support>().value_or(true)) {
        CHECK_ERROR(clpp::unsupported_error, clpp::pipe<int>(ctx, 8), "clCreatePipe", "pipes");
        return;
    }
    const clpp::kernel produce = compile(R"(kernel void produce(write_only pipe int out) {
        for (int i = 1; i <= 3; ++i) { write_pipe(out, &i); }
    })",
                                         language_of(dev));
    const clpp::typed_kernel<clpp::pipe<int>, clpp::global<int>> consume{compile(R"(
    kernel void consume(read_only pipe int in, global int* got) {
        for (int i = 0; i < 3; ++i) { read_pipe(in, got + i); }
    })",
                                                                                 language_of(dev))};
    const clpp::pipe<int> packets{ctx, 8};
    const clpp::buffer<int> got{ctx, 3};
    const clpp::range one{1};
    q.launch(produce, one, packets);
    q.launch(consume, one, packets, got);
    CHECK(q.read(got) == ints{1, 2, 3});

    CHECK(packets.get_pipe_info<clpp::pipe_info::max_packets>() == 8);
    CHECK(packets.try_get_pipe_info<clpp::pipe_info::packet_size>() == sizeof(int));
    CHECK(clpp::pipe<int>::retain(packets.get()) == packets);
    CHECK_ERROR(clpp::argument_error, clpp::pipe<int>::retain(got.get()), "no pipe");
    CHECK_ERROR(clpp::argument_error, clpp::pipe<int>(ctx, 0), "not 0");
    CHECK_ERROR(clpp::argument_error, q.launch(produce, one, clpp::pipe<float>(ctx, 8)), "pipe int",
                "pipe<float>");
    CHECK_ERROR(clpp::argument_error, q.launch(produce, one, got), "pipe int", "buffer<int>");
}

TEST_CASE_METHOD(test::on_device, "a kernel enqueues to a device queue or it is refused",
                 "[unsupported-feature]") {
    constexpr cl_command_queue_properties on_device_flag = 1U << 2U;
    constexpr cl_command_queue_properties default_flag = 1U << 3U;
    CHECK_ERROR(clpp::unsupported_error, clpp::queue(ctx, dev, on_device_flag), "queue properties");
    CHECK_ERROR(clpp::argument_error, clpp::device_queue::retain(q.get()), "of the host");
    if (!test::is_at_least(dev, 2, 0) ||
        dev.get_info<clpp::device_info::max_on_device_queues>() == 0) {
        CHECK_ERROR(clpp::unsupported_error, clpp::device_queue(ctx, dev), "device-side queues");
        return;
    }
    const clpp::kernel parent = compile(R"(kernel void parent(queue_t children, global int* out) {
        enqueue_kernel(children, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(3),
                       ^{ out[get_global_id(0)] = 7 + get_global_id(0); });
    })",
                                        language_of(dev));
    const clpp::device_queue first{ctx, dev, default_flag};
    const clpp::device_queue second{ctx, dev, 0, 16384};
    const auto out = clpp::make_buffer(ctx, ints(3));
    q.launch(parent, clpp::range{1}, second, out);
    CHECK(q.read(out) == ints{7, 8, 9});
    CHECK_ERROR(clpp::argument_error, q.launch(parent, clpp::range{1}, out, out), "queue_t");

    CHECK(second.get_info<clpp::queue_info::size>() == 16384);
    CHECK(q.get_info<clpp::queue_info::device_default>().get() == first.get());
    second.make_default();
    CHECK(q.get_info<clpp::queue_info::device_default>().get() == second.get());
}

TEST_CASE_METHOD(test::on_device, "sub-groups are described or refused", "[unsupported-feature]") {
    using enum clpp::kernel_sub_group_info;
    const clpp::kernel add = compile(test::add_code);
    if (!test::is_at_least(dev, 2, 1) ||
        dev.get_info<clpp::device_info::max_num_sub_groups>() == 0) {
        CHECK_ERROR(clpp::unsupported_error, add.get_sub_group_info<max_num_sub_groups>(dev),
                    "sub-groups");
        CHECK_FALSE(add.try_get_sub_group_info<sub_group_count_for_ndrange>(dev, 64));
        return;
    }
    const std::size_t size = add.get_sub_group_info<max_sub_group_size_for_ndrange>(dev, 64, 2);
    CHECK(size * add.get_sub_group_info<sub_group_count_for_ndrange>(dev, 64, 2) >= 128);
    CHECK(add.try_get_sub_group_info<max_num_sub_groups>(dev).value() >= 1);
    CHECK(add.get_sub_group_info<local_size_for_sub_group_count>(dev, 1).size() == 3);
    CHECK_ERROR(clpp::argument_error, add.get_sub_group_info<sub_group_count_for_ndrange>(dev, 0),
                "cannot be 0");
}

TEST_CASE_METHOD(test::on_device, "the driver suggests a work-group size or that is refused",
                 "[unsupported-feature]") {
    const clpp::kernel report =
        compile("kernel void report(global int* size) { *size = get_local_size(0); }");
    const clpp::buffer<int> size{ctx, 1};
    const clpp::range items{960};
    report.set_arg(0, size);
    if (!dev.has_extension("cl_khr_suggested_local_work_size")) {
        CHECK_ERROR(clpp::unsupported_error, report.suggested_local_size(q, items),
                    "work-group size");
        return;
    }
    const auto suggested = report.suggested_local_size(q, items);
    q.launch(report, items);
    CHECK(suggested == std::array<std::size_t, 3>{static_cast<std::size_t>(q.read(size)[0]), 1, 1});
}

TEST_CASE_METHOD(test::on_device, "the clocks advance together or are refused",
                 "[unsupported-feature]") {
    if (!test::is_at_least(dev, 2, 1) ||
        dev.get_info<CL_DEVICE_PLATFORM>().get_info<clpp::platform_info::host_timer_resolution>() ==
            0) {
        CHECK_ERROR(clpp::unsupported_error, dev.clocks(), "timers");
        CHECK_ERROR(clpp::unsupported_error, dev.host_time(), "timers");
        return;
    }
    const clpp::clock_readings before = dev.clocks();
    std::this_thread::sleep_for(std::chrono::milliseconds{2});
    CHECK(dev.host_time() > before.host);
    CHECK(dev.clocks().device > before.device);
}

TEST_CASE_METHOD(test::on_device, "a queue is made with properties or refused",
                 "[unsupported-feature]") {
    const auto make = [&](const std::vector<cl_ulong>& properties) {
        return clpp::queue{ctx, dev, CL_QUEUE_PROFILING_ENABLE, properties};
    };
    if (!test::is_at_least(dev, 2, 0)) {
        CHECK_ERROR(clpp::unsupported_error, make({}), "list of properties");
        return;
    }
    CHECK(make({}).get_info<CL_QUEUE_PROPERTIES>() == CL_QUEUE_PROFILING_ENABLE);
    CHECK_ERROR(clpp::argument_error, make({CL_QUEUE_PROPERTIES, 5}), "another argument");
    CHECK_ERROR(clpp::argument_error, make({0x1096}), "pairs");
    CHECK_ERROR(clpp::argument_error, make({0x1096, 1, 0, 0}), "no closing 0");
    CHECK_ERROR(clpp::argument_error, make(std::vector<cl_ulong>(130, 1)), "at most 128");
}

TEST_CASE_METHOD(test::on_device, "a buffer is made with properties or refused",
                 "[unsupported-feature]") {
    if (!test::is_at_least(dev, 3, 0)) {
        CHECK_ERROR(clpp::unsupported_error, clpp::make_buffer<int>(ctx, 2, CL_MEM_READ_WRITE, {}),
                    "buffers with properties");
        return;
    }
    const auto values = clpp::make_buffer<int>(ctx, 2, CL_MEM_READ_ONLY, {});
    q.fill(values, 4);
    CHECK(q.read(values) == ints{4, 4});
    CHECK((values.get_info<CL_MEM_FLAGS>() & CL_MEM_READ_ONLY) != 0);
    CHECK(clpp::make_buffer<int>(ctx, 0, CL_MEM_READ_WRITE, {}).empty());
    CHECK_ERROR(clpp::argument_error,
                clpp::make_buffer<int>(ctx, 2, CL_MEM_READ_WRITE, {0x2051, 1}), "pairs");
}

TEST_CASE_METHOD(test::on_device, "a clone has arguments of its own") {
    const auto values = clpp::make_buffer(ctx, ints{0});
    const clpp::kernel add = compile(test::add_code);
    const clpp::kernel twin = add.clone();
    CHECK(twin != add);
    for (const auto& [code, amount] : {std::pair{add, 1}, std::pair{twin, 10}}) {
        code.set_arg(0, values);
        code.set_arg(1, amount);
    }
    q.launch(add, clpp::range{1});
    q.launch(twin, clpp::range{1});
    CHECK(q.read(values) == ints{11});
    CHECK_ERROR(clpp::argument_error, twin.set_arg(1, 1.0F), "amount");
    CHECK_ERROR(clpp::argument_error, clpp::kernel{}.clone(), "empty");
}

TEST_CASE_METHOD(test::on_device, "a build works after the compiler was unloaded") {
    dev.get_info<CL_DEVICE_PLATFORM>().unload_compiler();
    CHECK(compile(test::add_code).get_info<CL_KERNEL_NUM_ARGS>() == 2);
    CHECK_ERROR(clpp::argument_error, clpp::platform{}.unload_compiler(), "empty");
}

TEST_CASE_METHOD(test::on_device, "a migration keeps the elements") {
    const auto values = clpp::make_buffer(ctx, ints{1, 2});
    q.migrate(values);
    const clpp::event back = q.async().migrate(values, CL_MIGRATE_MEM_OBJECT_HOST);
    CHECK(q.after(back).read(values).get() == ints{1, 2});
    CHECK_NOTHROW(q.async().migrate(clpp::buffer<int>{ctx, 0}).wait());
    CHECK_ERROR(clpp::argument_error, q.migrate(clpp::buffer<int>{}), "empty");
    CHECK_ERROR(clpp::argument_error, clpp::queue{clpp::context{dev}}.migrate(clpp::memory{values}),
                "another context");
}

TEST_CASE_METHOD(test::on_device, "a C function is enqueued as a command") {
    const auto values = clpp::make_buffer(ctx, ints{1, 2});
    const auto copy = [&](std::size_t into) {
        return q.async().enqueue("clEnqueueCopyBuffer", clEnqueueCopyBuffer, values.get(),
                                 values.get(), std::size_t{0}, into, sizeof(int));
    };
    copy(sizeof(int)).wait();
    CHECK(q.read(values) == ints{1, 1});
    CHECK_ERROR(clpp::error, copy(64), "clEnqueueCopyBuffer: CL_INVALID_VALUE");
}

TEST_CASE_METHOD(test::on_device, "a buffer calls back once when its last handle is gone") {
    const test::destruction end;
    {
        const clpp::buffer<int> values{ctx, 4};
        values.on_destroy(end.callback());
        values.on_destroy([] { throw std::runtime_error{"must not reach the driver"}; });
        static_cast<void>(clpp::memory{values});
        CHECK(end.so_far() == 0);
    }
    CHECK(end.eventually() == 1);
    CHECK_ERROR(clpp::argument_error, clpp::buffer<int>{}.on_destroy([] {}), "empty");
}

TEST_CASE_METHOD(test::on_device, "a context calls back when it is gone or that is refused",
                 "[unsupported-feature]") {
    const test::destruction end;
    if (!test::is_at_least(dev, 3, 0)) {
        CHECK_ERROR(clpp::unsupported_error, ctx.on_destroy(end.callback()),
                    "destructor callbacks");
        return;
    }
    {
        const clpp::context brief{dev};
        brief.on_destroy(end.callback());
        CHECK(end.so_far() == 0);
    }
    CHECK(end.eventually() == 1);
}
