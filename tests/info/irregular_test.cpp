// Queries with further inputs or unusual answers, and queries by number.
#include "support/fixture.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <vector>

TEST_CASE_METHOD(test::on_device, "a query by number works in every family with inputs") {
    const clpp::program prog =
        clpp::program{ctx, "kernel void f(global int* first, int second) { *first = second; }"}
            .build("-DMARK");
    const clpp::kernel code{prog, "f"};

    CHECK(dev.get_info_as<std::string>(clpp::device_info{CL_DEVICE_NAME}) ==
          dev.get_info<CL_DEVICE_NAME>());
    CHECK(prog.get_info_as<std::string>(clpp::program_build_info{CL_PROGRAM_BUILD_OPTIONS}, dev)
              .find("MARK") != std::string::npos);
    CHECK(code.get_info_as<std::string>(clpp::kernel_arg_info{CL_KERNEL_ARG_NAME}, 1) == "second");
    CHECK(code.get_info_as<std::size_t>(clpp::kernel_work_group_info{CL_KERNEL_WORK_GROUP_SIZE},
                                        dev) ==
          code.get_work_group_info<CL_KERNEL_WORK_GROUP_SIZE>(dev));

    clpp::queue timed{ctx, dev, CL_QUEUE_PROFILING_ENABLE};
    clpp::buffer<int> numbers{ctx, 4};
    const clpp::event filled = timed.async().fill(numbers, 1);
    filled.wait();
    CHECK(filled.get_info_as<cl_ulong>(clpp::profiling_info{CL_PROFILING_COMMAND_END}) ==
          filled.get_profiling_info<CL_PROFILING_COMMAND_END>());
}

TEST_CASE_METHOD(test::on_device, "a query by number names its failure") {
    const clpp::kernel code = compile("kernel void f(global int* x) { *x = 1; }");
    CHECK_ERROR(clpp::unsupported_error, dev.get_info_as<cl_uint>(0x17777), "clGetDeviceInfo",
                "0x00017777");
    CHECK_ERROR(clpp::unsupported_error,
                code.get_info_as<cl_uint>(clpp::kernel_work_group_info{0x7777}, dev),
                "clGetKernelWorkGroupInfo", "0x7777");
    CHECK_ERROR(clpp::error,
                code.get_info_as<std::string>(clpp::kernel_arg_info::name, cl_ulong{1} << 32U),
                "clGetKernelArgInfo");
    CHECK_ERROR(clpp::argument_error,
                code.get_info_as<cl_uint>(clpp::kernel_work_group_info{0x7777}, clpp::device{}),
                "empty");
}

TEST_CASE_METHOD(test::on_device, "a sub-group query by number takes sizes or is refused") {
    const clpp::kernel code = compile("kernel void f(global int* x) { *x = 1; }");
    constexpr auto name = clpp::kernel_sub_group_info::sub_group_count_for_ndrange;
    if (const auto count = code.try_get_sub_group_info<name>(dev, 32, 2)) {
        CHECK(code.get_info_as<std::size_t>(name, dev, 32, 2) == *count);
    } else {
        CHECK_ERROR(clpp::unsupported_error, code.get_info_as<std::size_t>(name, dev, 32, 2),
                    "clGetKernelSubGroupInfo");
    }
}

TEST_CASE_METHOD(test::on_device, "an array of C strings becomes strings") {
    SKIP_IF(dev.opencl_version() < (clpp::version{3, 1}) &&
                !dev.has_extension("cl_khr_spirv_queries"),
            "the device has no SPIR-V queries");
    const std::vector<std::string> sets =
        dev.get_info<clpp::device_info::spirv_extended_instruction_sets>();
    CHECK(std::ranges::count(sets, "OpenCL.std") == 1);
    CHECK(dev.get_info<clpp::device_info::spirv_extended_instruction_sets_khr>() == sets);
}

TEST_CASE_METHOD(test::on_device, "a fixed array keeps its order") {
    const clpp::kernel code = compile(
        "kernel __attribute__((reqd_work_group_size(4, 2, 1))) void f(global int* x) { *x = 1; }");
    CHECK(code.get_work_group_info<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(dev) ==
          std::array<std::size_t, 3>{4, 2, 1});
}
