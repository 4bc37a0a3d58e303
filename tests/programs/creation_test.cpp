#include "programs/scratch.hpp"
#include "support/drivers.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

TEST_CASE_METHOD(test::with_files, "a program comes back from its binary") {
    const auto binaries =
        clpp::program{ctx, test::storing("6")}.build().get_info<CL_PROGRAM_BINARIES>();
    CHECK(run(clpp::program::from_binary(ctx, dev, binaries.at(0)).build()) == 6);
    CHECK(run(clpp::program::from_binaries(ctx, ctx.devices(), binaries).build()) == 6);

    CHECK_ERROR(clpp::argument_error, clpp::program::from_binary(ctx, dev, std::string{}), "empty");
    CHECK_ERROR(clpp::argument_error, clpp::program::from_binaries(ctx, {dev, dev}, binaries),
                "1 binaries for 2 devices");
}

TEST_CASE_METHOD(test::with_files, "binaries stay paired with their devices",
                 "[binaries-per-device]") {
    std::vector<clpp::device> two = siblings();
    SKIP_IF(two.size() < 2, "the platform has one device");
    two.resize(2);
    const clpp::context both{two};
    for (const std::size_t chosen : {0U, 1U}) {
        clpp::program prog{both, test::storing("4")};
        const clpp::program copy = prog;
        prog.build_for(two[chosen]);

        REQUIRE(copy.get_info<CL_PROGRAM_DEVICES>() == two);
        const auto binaries = copy.get_info<CL_PROGRAM_BINARIES>();
        const auto sizes = clpp::try_get_info<CL_PROGRAM_BINARY_SIZES>(copy).value();
        REQUIRE(binaries.size() == 2);
        CHECK(binaries[1 - chosen].empty());
        CHECK_FALSE(binaries[chosen].empty());
        CHECK(sizes == std::vector{binaries[0].size(), binaries[1].size()});

        const clpp::queue on_chosen{both, two[chosen]};
        CHECK(run(on_chosen, prog) == 4);
        CHECK(run(on_chosen, clpp::program::from_binaries(both, two, binaries).build()) == 4);
    }
    CHECK_ERROR(clpp::argument_error, clpp::program(clpp::context{two[0]}, "").build_for(two[1]),
                "not among");
}

TEST_CASE_METHOD(test::with_files, "a build needs a program and a device") {
    CHECK_ERROR(clpp::argument_error, clpp::program{}.build(), "program is empty");
    CHECK_ERROR(clpp::argument_error, clpp::program{}.compile(), "program is empty");
    CHECK_ERROR(clpp::argument_error, clpp::program{}.build_log(), "program is empty");
    CHECK_ERROR(clpp::argument_error, clpp::program(ctx, "").build_for(std::vector<clpp::device>{}),
                "list of devices is empty");
    CHECK_ERROR(clpp::argument_error, clpp::program::link({}), "nothing to link");
    CHECK_ERROR(clpp::argument_error, clpp::program::link({clpp::program{}}), "program is empty");
    CHECK_ERROR(clpp::argument_error, clpp::program::link({{ctx, ""}, {clpp::context{dev}, ""}}),
                "another context");
}

TEST_CASE_METHOD(test::with_files, "programs compile with headers and link with libraries") {
    SKIP_ON(cannot_link_libraries, dev);
    const clpp::source header{"parts/two.h", "int two(void);\nint ten(void);"};
    const auto two = clpp::program{ctx, "int two(void) { return N; }"}.compile("-DN=2");
    const auto ten = clpp::program{ctx, "int ten(void) { return 10; }"}.compile();
    const auto caller =
        clpp::program{ctx, "#include \"parts/two.h\"\n" + test::storing("two() + ten()")}.compile(
            {}, {header});
    const auto library = clpp::program::link_library(std::vector{two, ten});
    CHECK(library.get_build_info<CL_PROGRAM_BINARY_TYPE>(dev) == CL_PROGRAM_BINARY_TYPE_LIBRARY);

    const auto linked = clpp::program::link({caller, library});
    CHECK(run(linked) == 12);
    CHECK_ERROR(clpp::build_error,
                clpp::program(ctx, "#include \"bad.h\"").compile({}, {{"bad.h", "\nnonsense x;"}}),
                "clCompileProgram", "bad.h:", "nonsense");
}

TEST_CASE_METHOD(test::with_files, "a linked kernel keeps its argument info") {
    const auto linked = clpp::program::link({clpp::program{ctx, test::storing("1")}.compile()});
    const clpp::kernel k{linked, "k"};
    SKIP_IF(test::driver_of(dev) == test::nvidia && !k.try_get_arg_info<CL_KERNEL_ARG_TYPE_NAME>(0),
            "the driver's linker drops argument info");
    CHECK_ERROR(clpp::argument_error, q.launch(k, clpp::range{1}, clpp::buffer<float>(ctx, 1)),
                "int*");
}

TEST_CASE_METHOD(test::with_files, "a link is for the devices that were compiled for") {
    const std::vector<clpp::device> all = siblings();
    SKIP_IF(all.size() < 2, "the platform has one device");
    const clpp::context both{all};
    const auto compiled = clpp::program{both, test::storing("8")}.compile_for(all[1]);
    CHECK(run(clpp::queue{both, all[1]}, clpp::program::link({compiled})) == 8);
}

TEST_CASE_METHOD(test::with_files, "all kernels come at once") {
    const auto prog = clpp::program{ctx, "kernel void a(int n) {} kernel void b() {}"}.build();
    std::vector<std::string> names;
    for (const clpp::kernel& one : prog.kernels()) {
        names.push_back(one.get_info<CL_KERNEL_FUNCTION_NAME>());
    }
    CHECK(names.size() == 2);
    CHECK(names == prog.kernel_names());
}

TEST_CASE_METHOD(test::with_files, "an unknown built-in kernel is refused") {
    CHECK_ERROR(clpp::unsupported_error, clpp::program::from_built_in_kernels(ctx, dev, "no.such"),
                "no.such", "it has");
    CHECK_ERROR(clpp::argument_error, clpp::program::from_built_in_kernels(ctx, dev, ";"), "named");
}

TEST_CASE_METHOD(test::with_files, "a built-in kernel is ready without a build") {
    SKIP_IF(!test::has(dev.get_info<CL_DEVICE_BUILT_IN_KERNELS>(), "pocl.add.i8"),
            "the device has no built-in kernel that this test knows");
    clpp::program prog;
    try {
        prog = clpp::program::from_built_in_kernels(ctx, dev, "pocl.add.i8");
    } catch (const clpp::build_error& failure) {
        SKIP_IF(failure.log().empty(), "this PoCL does not find the sources of its kernels");
        throw;
    }
    CHECK(clpp::kernel{prog, "pocl.add.i8"}.get_info<CL_KERNEL_NUM_ARGS>() == 3);
}

#ifndef _WIN32 // Wine has only the entry points of OpenCL 1.2.
namespace {

// clang-format off
constexpr auto spirv = std::to_array<std::uint32_t>({
    0x07230203, 0x00010000, 0, 9, 0, // SPIR-V 1.0 with 8 ids
    0x00020011, 4,                   // OpCapability Addresses
    0x00020011, 6,                   // OpCapability Kernel
    0x0003000E, 2, 2,                // OpMemoryModel Physical64 OpenCL
    0x0004000F, 6, 1, 'k',           // OpEntryPoint Kernel %1 "k"
    0x00040047, 5, 1, 7,             // OpDecorate %5 SpecId 7
    0x00040015, 2, 32, 0,            // %2 = OpTypeInt 32 0
    0x00020013, 3,                   // %3 = OpTypeVoid
    0x00040020, 4, 5, 2,             // %4 = OpTypePointer CrossWorkgroup %2
    0x00040032, 2, 5, 11,            // %5 = OpSpecConstant %2 11
    0x00040021, 6, 3, 4,             // %6 = OpTypeFunction %3 %4
    0x00050036, 3, 1, 0, 6,          // %1 = OpFunction %3 None %6
    0x00030037, 4, 7,                // %7 = OpFunctionParameter %4
    0x000200F8, 8,                   // %8 = OpLabel
    0x0003003E, 7, 5,                // OpStore %7 %5
    0x000100FD,                      // OpReturn
    0x00010038});                    // OpFunctionEnd
// clang-format on

bool takes_spirv(const clpp::device& dev) {
    return dev.opencl_version() >= clpp::version{2, 1} &&
           !dev.get_info<clpp::device_info::il_version>().empty();
}

} // namespace

TEST_CASE_METHOD(test::with_files, "SPIR-V runs with its specialization constants") {
    SKIP_IF(!takes_spirv(dev), "the device takes no SPIR-V");
    CHECK(run(clpp::program::from_il(ctx, spirv).build()) == 11);
    CHECK(run(clpp::program::from_il(ctx, spirv).specialize(7, 42).build()) == 42);

    CHECK_ERROR(clpp::error, clpp::program::from_il(ctx, spirv).specialize(8, 1), "constant 8");
    CHECK_ERROR(clpp::argument_error, clpp::program(ctx, "").specialize(7, 1), "not made from");
    CHECK_ERROR(clpp::argument_error, clpp::program::from_il(ctx, test::storing("1")), "SPIR-V");
    CHECK_ERROR(clpp::argument_error, clpp::program::from_il(ctx, std::span{spirv}.first(10)),
                "cut short");
}

TEST_CASE_METHOD(test::with_files, "SPIR-V is refused before a driver without it is called") {
    SKIP_IF(takes_spirv(dev), "the device takes SPIR-V");
    CHECK_ERROR(clpp::unsupported_error, clpp::program::from_il(ctx, spirv), "SPIR-V");
}
#endif
