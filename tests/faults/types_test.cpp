// When the compiler is asked about typedefs and structs, counted in its builds.
#include "with_fake.hpp"

#include <filesystem>
#include <string>

#include <unistd.h>

namespace {

struct with_a_typedef : fake::on_fake_device {
    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("clpp-types-" + std::to_string(getpid()));

    with_a_typedef() { driver.parameters = {{.type = "real"}}; }
    ~with_a_typedef() { std::filesystem::remove_all(folder); }

    /// The builds that `work` makes.
    long builds_of(auto work) {
        driver.calls.clear();
        work();
        return calls_of("clBuildProgram");
    }
};

} // namespace

TEST_CASE_METHOD(with_a_typedef, "types are resolved once, for the first kernel that has one") {
    clpp::program prog{ctx, "posed"};
    CHECK(builds_of([&] { prog.build(); }) == 1);
    CHECK(calls_of("clCreateKernel") == 0);
    CHECK(builds_of([&] { clpp::kernel(prog, "scale"); }) == 0);
    CHECK(builds_of([&] { clpp::kernel(prog, "posed"); }) == 1);
    CHECK(builds_of([&] { static_cast<void>(clpp::kernel(prog, "posed").clone()); }) == 0);

    CHECK(builds_of([&] { prog.build(clpp::build_options{}.resolve_types()); }) == 2);
    CHECK(builds_of([&] { clpp::kernel(prog, "posed"); }) == 0);
}

TEST_CASE_METHOD(with_a_typedef, "a cache keeps the types, though it dies before the kernel") {
    const auto make_kernel = [&] {
        const clpp::program prog = clpp::program_cache{folder}.build(ctx, "posed");
        clpp::kernel(prog, "posed");
    };
    CHECK(builds_of(make_kernel) == 2);
    CHECK(builds_of(make_kernel) == 1);
    CHECK(calls_of("clCreateProgramWithSource") == 0);
}
