#include "sweep.hpp"

#include <clpp/generated.hpp>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>

using fake::with_fake;

namespace {

/// Made before a sweep starts, since a path's own allocations are not clpp's.
const std::string scratch = FAKE_VENDORS "../scratch";
const std::string main_file = scratch + "/main.cl";
const std::string cache_folder = scratch + "/cache";
const std::string tiny_cache_folder = scratch + "/tiny";
const std::string computing_folder = scratch + " with spaces";
const std::string computing_file = computing_folder + "/main.cl";
const std::string computing_cache_folder = scratch + "_computing_cache";

/// As clpp-bindgen writes it, for a file that only the driver's preprocessor can follow.
constexpr std::array<clpp::generated::entry, 2> bound_files{
    {{"k.cl", "#define PART \"part.h\"\n#include PART\n"}, {"part.h", "any text\n"}}};
constexpr std::array bound_folders{"."};
constexpr clpp::generated::program_text bound_text{
    .main_file = "k.cl", .files = bound_files, .folders = bound_folders};

clpp::program compiled(const fake::stage& s) { return clpp::program{s.ctx, "any text"}.compile(); }

void build_bound(const fake::stage& s) {
    static_cast<void>(clpp::generated::build(bound_text, s.ctx, nullptr, {}));
}

std::size_t evictions = 0;

/// The folder has room for one of the two entries.
void evict(const fake::stage& s) {
    const clpp::program_cache cache{tiny_cache_folder, 1500};
    for (const char letter : {'a', 'b'}) {
        static_cast<void>(cache.build(s.ctx, std::string(700, letter)));
    }
    evictions += cache.stats().evicted;
}

void build_with_dependencies(const fake::stage& s) {
    static_cast<void>(clpp::program_cache{computing_cache_folder}.build(
        s.ctx, clpp::load_source(computing_file),
        clpp::build_options{}.depends_on(computing_folder)));
}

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
    fake::sweep_calls("eviction", evict, fake::faults::some_absorbed);
    CHECK(evictions > 0);
    CHECK(open_files() == open_before);
}

TEST_CASE_METHOD(with_fake, "sweep of builds for which the driver reads files") {
    const std::string temporary = scratch + "_temporary";
    std::filesystem::remove_all(temporary);
    std::filesystem::create_directories(temporary);
    setenv("TMPDIR", temporary.c_str(), 1);
    std::filesystem::create_directories(computing_folder);
    std::ofstream{computing_file} << "#define PART \"part.h\"\n#include PART\n";
    std::ofstream{computing_folder + "/part.h"} << "any text\n";

    fake::sweep_calls("depends_on", build_with_dependencies, fake::faults::some_absorbed);
    fake::sweep_calls("bound kernels", build_bound, fake::faults::some_absorbed);
    CHECK(std::filesystem::is_empty(temporary)); // To remove the copies takes memory too.
    SWEEP_ABSORBING(build_bound(s));
    SWEEP_ABSORBING(clpp::program{s.ctx, clpp::load_source(computing_file)}.build());
    unsetenv("TMPDIR");
}

TEST_CASE_METHOD(with_fake, "sweep of a build that resolves types") {
    driver.parameters = {{.type = "real"},
                         {.type = "body*", .address = CL_KERNEL_ARG_ADDRESS_GLOBAL}};
    SWEEP_ABSORBING(clpp::program{s.ctx, "posed"}.build(clpp::build_options{}.resolve_types()));
    CHECK(calls_of("clBuildProgram") > 2);
}
