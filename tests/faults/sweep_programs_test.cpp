#include "sweep.hpp"

#include <array>
#include <filesystem>
#include <fstream>

using fake::with_fake;

namespace {

/// Made before a sweep starts, since a path's own allocations are not clpp's.
const std::string scratch = FAKE_VENDORS "../scratch";
const std::string main_file = scratch + "/main.cl";
const std::string cache_folder = scratch + "/cache";
const std::string tiny_cache_folder = scratch + "/tiny";

clpp::program compiled(const fake::stage& s) { return clpp::program{s.ctx, "any text"}.compile(); }

void expect_build_error(const fake::stage& s) {
    try {
        clpp::program{s.ctx, "#error"}.build();
    } catch (const clpp::build_error& failure) {
        if (failure.code() != CL_BUILD_PROGRAM_FAILURE) {
            throw;
        }
    }
}

} // namespace

TEST_CASE_METHOD(with_fake, "sweep of programs") {
    constexpr static std::array<cl_uint, 7> spirv{0x07230203, 0x10000, 0, 1, 0, 0x20011, 6};
    SWEEP(clpp::program{s.ctx, "any text"}.build(
        clpp::build_options{}.define("a_long_name_of_a_macro", 0.5)));
    SWEEP(clpp::program{s.ctx, "any text"}.build_for(s.dev).kernels());
    SWEEP_ABSORBING(expect_build_error(s));
    SWEEP_ABSORBING(s.prog.build_log());
    SWEEP(
        clpp::program::from_binaries(s.ctx, s.dev, s.prog.get_info<CL_PROGRAM_BINARIES>()).build());
    SWEEP(clpp::program::from_il(s.ctx, spirv).specialize(1, 2));
    SWEEP(clpp::program::from_built_in_kernels(s.ctx, s.dev, "scale"));
    SWEEP(clpp::program{s.ctx, "any text"}.compile({}, {clpp::source{"a.h", "text"}}));
    SWEEP(clpp::program::link({compiled(s), clpp::program::link_library({compiled(s)})}));
    SWEEP(clpp::program::retain(s.prog.get()));
}

TEST_CASE_METHOD(with_fake, "sweep of source files and the cache") {
    std::filesystem::remove_all(scratch);
    std::filesystem::create_directories(scratch);
    std::ofstream{main_file} << "#include \"part.h\"\n";
    std::ofstream{scratch + "/part.h"} << "#pragma once\nany text\n";
    const auto open_files = [] {
        return std::distance(std::filesystem::directory_iterator{"/proc/self/fd"}, {});
    };
    const auto open_before = open_files();

    SWEEP(clpp::program{s.ctx, clpp::load_source(main_file)});
    SWEEP_ABSORBING(clpp::program{s.ctx, "#include <part.h>"}.build(
        clpp::build_options{}.include_dir(scratch)));
    SWEEP_ABSORBING(
        clpp::program_cache{cache_folder}.build(s.ctx, "a hit from the second time on"));
    SWEEP_ABSORBING(clpp::program_cache(tiny_cache_folder, 1).build(s.ctx, "always a miss"));
    SWEEP_ABSORBING(clpp::program_cache(tiny_cache_folder, 400).build(s.ctx, "stored") ==
                    clpp::program_cache(tiny_cache_folder, 400).build(s.ctx, "evicts the other"));
    CHECK(open_files() == open_before);
}
