// SPIR-V keeps less of a signature than a source does.
#include "support/fixture.hpp"

#include <array>
#include <cstdint>

#ifndef _WIN32 // Wine has no clCreateProgramWithIL.
namespace {

// kernel void k(global const uint* in, global uint* out, global float* unused, uint n)
// { *out = *in + n; }
// clang-format off
constexpr auto adding_module = std::to_array<std::uint32_t>({
    0x07230203, 0x00010000, 0, 15, 0, // SPIR-V 1.0 with 14 ids
    0x00020011, 4,                    // OpCapability Addresses
    0x00020011, 6,                    // OpCapability Kernel
    0x00020011, 39,                   // OpCapability Int8
    0x0003000E, 2, 2,                 // OpMemoryModel Physical64 OpenCL
    0x0004000F, 6, 1, 'k',            // OpEntryPoint Kernel %1 "k"
    0x00030005, 8, 'a',               // OpName %8 "a"
    0x00030005, 11, 'n',              // OpName %11 "n"
    0x00040015, 2, 32, 0,             // %2 = OpTypeInt 32 0
    0x00040015, 3, 8, 0,              // %3 = OpTypeInt 8 0
    0x00020013, 4,                    // %4 = OpTypeVoid
    0x00040020, 5, 5, 2,              // %5 = OpTypePointer CrossWorkgroup %2
    0x00040020, 6, 5, 3,              // %6 = OpTypePointer CrossWorkgroup %3
    0x00070021, 7, 4, 5, 5, 6, 2,     // %7 = OpTypeFunction %4 %5 %5 %6 %2
    0x00050036, 4, 1, 0, 7,           // %1 = OpFunction %4 None %7
    0x00030037, 5, 8,                 // %8 = OpFunctionParameter %5
    0x00030037, 5, 9,                 // %9 = OpFunctionParameter %5
    0x00030037, 6, 10,                // %10 = OpFunctionParameter %6
    0x00030037, 2, 11,                // %11 = OpFunctionParameter %2
    0x000200F8, 12,                   // %12 = OpLabel
    0x0004003D, 2, 13, 8,             // %13 = OpLoad %2 %8
    0x00050080, 2, 14, 13, 11,        // %14 = OpIAdd %2 %13 %11
    0x0003003E, 9, 14,                // OpStore %9 %14
    0x000100FD,                       // OpReturn
    0x00010038});                     // OpFunctionEnd
// clang-format on

} // namespace

TEST_CASE_METHOD(test::on_device, "a kernel from SPIR-V takes the arguments of its source") {
    SKIP_IF(dev.try_get_info<clpp::device_info::il_version>().value_or("").empty(),
            "the device takes no SPIR-V");
    const clpp::kernel add{clpp::program::from_il(ctx, adding_module).build(), "k"};
    const clpp::buffer<const cl_uint> in = clpp::make_buffer(ctx, test::iota<cl_uint>(1, 40));
    const clpp::buffer<cl_uint> out{ctx, 1};
    const clpp::buffer<float> unused{ctx, 1};
    q.launch(add, clpp::range{1}, in, out, unused, 2U);
    CHECK(q.read(out)[0] == 42);

    if (add.try_get_arg_info<CL_KERNEL_ARG_TYPE_NAME>(3)) {
        CHECK_ERROR(clpp::argument_error, q.launch(add, clpp::range{1}, in, out, unused, 2.0F),
                    "parameter 3");
        CHECK_ERROR(clpp::argument_error, q.launch(add, clpp::range{1}, in, out, 1, 2U), "kinds");
    }
}
#endif
