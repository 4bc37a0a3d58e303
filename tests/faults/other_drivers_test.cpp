// What drivers do that none at hand does, as their sources or the specification tell it.
#include "with_fake.hpp"

#include <vector>

namespace {

struct posing : fake::on_fake_device {
    clpp::program prog = clpp::program{ctx, "any text"}.build();

    clpp::kernel pose(std::vector<fake::parameter> parameters) {
        driver.parameters = std::move(parameters);
        return {prog, "posed"};
    }
};

} // namespace

TEST_CASE_METHOD(posing, "a query that has a code of its own for not applying gives nothing") {
    using clpp::image_info;
    const clpp::image2d<cl_uchar4> picture{ctx, {CL_RGBA, CL_UNORM_INT8}, {2, 2}};
    const auto refuse = [&](auto name, cl_int status) {
        driver.refusals[static_cast<cl_uint>(name)] = status;
    };
    refuse(CL_QUEUE_SIZE, CL_INVALID_COMMAND_QUEUE);
    refuse(CL_PROGRAM_NUM_KERNELS, CL_INVALID_PROGRAM_EXECUTABLE);
    refuse(clpp::mem_info::dx9_media_adapter_type_khr, -1011);
    refuse(image_info::d3d10_subresource_khr, -1003);
    refuse(image_info::d3d11_subresource_khr, -1007);
    refuse(image_info::va_api_plane_intel, -1099);
    CHECK_FALSE(q.try_get_info<CL_QUEUE_SIZE>());
    CHECK_FALSE(prog.try_get_info<CL_PROGRAM_NUM_KERNELS>());
    CHECK_FALSE(picture.try_get_info<clpp::mem_info::dx9_media_adapter_type_khr>());
    CHECK_FALSE(picture.try_get_image_info<image_info::d3d10_subresource_khr>());
    CHECK_FALSE(picture.try_get_image_info<image_info::d3d11_subresource_khr>());
    CHECK_FALSE(picture.try_get_image_info<image_info::va_api_plane_intel>());
    CHECK_ERROR(clpp::unsupported_error, q.get_info<CL_QUEUE_SIZE>(), "only a device-side queue");

    refuse(CL_QUEUE_PROPERTIES, CL_INVALID_COMMAND_QUEUE);
    refuse(CL_QUEUE_SIZE, CL_OUT_OF_HOST_MEMORY);
    CHECK_ERROR(clpp::error, q.try_get_info<CL_QUEUE_PROPERTIES>(), "CL_INVALID_COMMAND_QUEUE");
    CHECK_ERROR(clpp::error, q.try_get_info<CL_QUEUE_SIZE>(), "CL_OUT_OF_HOST_MEMORY");
}

TEST_CASE_METHOD(posing, "sub-groups are asked through an extension where they are not core") {
    const clpp::kernel scale{prog, "scale"};
    driver.device_info[CL_DEVICE_MAX_NUM_SUB_GROUPS] = "";
    for (const char* version : {"OpenCL 1.2 fake", "OpenCL 2.0 fake", "OpenCL 2.1 fake"}) {
        driver.version = version;
        for (const char* extension : {"cl_khr_subgroups", "cl_intel_subgroups"}) {
            offer(extension, {1, 0, 0});
            CHECK(scale.get_sub_group_info<CL_KERNEL_MAX_NUM_SUB_GROUPS>(dev) == 8);
        }
    }
    CHECK(calls_of("clGetKernelSubGroupInfoKHR") == 6);
    CHECK(calls_of("clGetKernelSubGroupInfo") == 0);
}

TEST_CASE_METHOD(posing, "a core function is never looked up as an extension's") {
    const clpp::kernel scale{prog, "scale"};
    driver.version = "OpenCL 3.1 fake";
    CHECK_ERROR(clpp::unsupported_error, scale.suggested_local_size(q, clpp::range{4}), "suggest");
    CHECK(calls_of("clGetExtensionFunctionAddressForPlatform") == 0);
    offer("cl_khr_suggested_local_work_size", {1, 0, 0});
    static_cast<void>(scale.suggested_local_size(q, clpp::range{4}));
    CHECK(calls_of("clGetKernelSuggestedLocalWorkSizeKHR") == 1);
}

TEST_CASE_METHOD(posing, "an opaque pointer takes any buffer and is no image") {
    const clpp::kernel code =
        pose({{"__opaque_ptr", CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ACCESS_READ_ONLY},
              {"__opaque_ptr;8", CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ACCESS_READ_WRITE},
              {"__opaque;4"}});
    const clpp::buffer<float> values{ctx, 4};
    q.launch(code, clpp::range{4}, values.as<const float>(), values, 1.0F);
    CHECK(calls_of("clEnqueueNDRangeKernel") == 1);
    CHECK_ERROR(clpp::argument_error, q.launch(code, clpp::range{4}, values, 1, 1.0F), "kinds");
}

TEST_CASE_METHOD(posing, "the flag that lifts the limit of a buffer's size reaches the driver") {
    constexpr cl_mem_flags unrestricted = 1U << 23U;
    constexpr cl_ulong more_flags = 0x10001;
    const auto size = static_cast<std::size_t>(dev.get_info<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()) + 1;
    CHECK_ERROR(clpp::argument_error, clpp::buffer<char>(ctx, size), "MAX_MEM_ALLOC_SIZE");
    CHECK_ERROR(clpp::argument_error, clpp::make_buffer<char>(ctx, size, 0, {more_flags, 1}),
                "MAX_MEM_ALLOC_SIZE");
    CHECK(clpp::buffer<char>{ctx, size, unrestricted}.get_info<CL_MEM_SIZE>() == size);
    CHECK(clpp::make_buffer<char>(ctx, size, unrestricted, {}).size() == size);
    CHECK(clpp::make_buffer<char>(ctx, size, 0, {more_flags, unrestricted}).size() == size);
}

TEST_CASE_METHOD(posing, "a launch that is refused for its constant arguments names the limit") {
    const fake::parameter table{"int*", CL_KERNEL_ARG_ADDRESS_CONSTANT};
    const clpp::kernel code = pose({{"int*", CL_KERNEL_ARG_ADDRESS_GLOBAL}, table, table});
    const clpp::buffer<int> fits{ctx, 16};
    const clpp::buffer<int> large{ctx, 17};
    const clpp::range one{1};
    driver.device_info[CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE] = fake::bytes(cl_ulong{64});
    driver.device_info[CL_DEVICE_MAX_CONSTANT_ARGS] = fake::bytes(cl_uint{1});
    q.launch(code, one, large, large, large); // What the driver accepts runs.

    driver.launches_get = CL_OUT_OF_RESOURCES;
    CHECK_ERROR(clpp::argument_error, q.launch(code, one, fits, fits, fits),
                "has 2 constant parameters", "allows 1");
    driver.device_info[CL_DEVICE_MAX_CONSTANT_ARGS] = fake::bytes(cl_uint{2});
    CHECK_ERROR(clpp::argument_error, q.launch(code, one, large, nullptr, large), "parameter 2",
                "68 bytes", "allows 64");
    CHECK_ERROR(clpp::error, q.launch(code, one, large, fits, fits), "ran out of resources");
}

TEST_CASE_METHOD(posing, "whatever waits for a GPU that was reset names the watchdog") {
    const clpp::buffer<int> values{ctx, 4};
    const clpp::image2d<cl_uchar4> picture{ctx, {CL_RGBA, CL_UNORM_INT8}, {2, 2}};
    driver.commands_end_with = CL_OUT_OF_RESOURCES;
    CHECK_ERROR(clpp::error, q.finish(), "(-5)", "watchdog");
    CHECK_ERROR(clpp::error, q.async().marker().wait(), "(-5)", "watchdog");
    CHECK_ERROR(clpp::error, clpp::wait_all(q.async().marker()), "(-5)", "watchdog");
    CHECK_ERROR(clpp::error, q.read(values), "(-5)", "watchdog");
    CHECK_ERROR(clpp::error, q.read(picture), "(-5)", "watchdog");
    CHECK_ERROR(clpp::error, q.write(values, std::vector<int>(4)), "(-5)", "watchdog");
}

TEST_CASE_METHOD(posing, "the pointers of a linked argument leave the kernel with it") {
    const clpp::svm<float> head{ctx, 4};
    const clpp::svm<float> tail{ctx, 4};
    const auto lists_tail = [&] {
        return driver.pointer_list == std::vector<const void*>{tail.address()};
    };
    for (const bool takes_empty : {true, false}) {
        CAPTURE(takes_empty);
        driver.takes_empty_pointer_list = takes_empty;
        const clpp::kernel scale{prog, "scale"};
        const auto link = [&] {
            q.launch(scale, clpp::range{4}, clpp::unchecked(clpp::linked(head, tail)), 2.0F);
            CHECK(lists_tail());
        };
        link();
        q.launch(scale, clpp::range{4}, head, 2.0F);
        CHECK_FALSE(lists_tail());
        CHECK(driver.pointer_list.empty() == takes_empty);
        link();
        q.launch(scale, clpp::range{4}, clpp::linked(head, clpp::svm<int>{ctx, 0}), 2.0F);
        CHECK_FALSE(lists_tail());

        scale.set_arg(0, clpp::linked(head, tail));
        scale.set_arg(1, 2.0F);
        CHECK(lists_tail());
        scale.set_arg(0, head);
        CHECK_FALSE(lists_tail());
        q.finish();
    }
}
