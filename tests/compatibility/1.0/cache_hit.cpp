// Checks that an entry of format 1 is still a hit.
//
//     cache_hit VENDORS ENTRIES SCRATCH
//
// VENDORS leads the loader to the fake driver, whose names are the same on every machine. The entry
// in ENTRIES is what this program left in SCRATCH when it was built with clpp 1.0 and given none.
#include <clpp.hpp>

#include <cstdlib>
#include <filesystem>
#include <iostream>

namespace fs = std::filesystem;

// A checkout's files may have any owner and mode, and the cache trusts only the user's own.
static void copy_privately(const fs::path& entries, const fs::path& scratch) {
    fs::remove_all(scratch);
    fs::create_directories(scratch);
    fs::permissions(scratch, fs::perms::owner_all);
    for (const fs::path& entry : fs::directory_iterator{entries}) {
        fs::copy_file(entry, scratch / entry.filename());
        fs::permissions(scratch / entry.filename(), fs::perms::owner_read | fs::perms::owner_write);
    }
}

int main(int argc, char** argv) {
    if (argc != 4) {
        return 2;
    }
    // Drivers' variables are part of the key.
    clearenv();
    setenv("POCL_EXTRA_BUILD_FLAGS", "-w", 1);
    setenv("OCL_ICD_VENDORS", argv[1], 1);
    copy_privately(argv[2], argv[3]);

    const clpp::context ctx{
        {clpp::select_device("Main CPU"), clpp::select_device("Discrete graphics")}};
    const clpp::source code{"scale.cl", "kernel void scale(global float* data, float factor) {}\n"};
    const clpp::program_cache cache{argv[3]};
    const clpp::program prog =
        cache.build(ctx, code, clpp::build_options{"-w"}.define("N", 3).define("HALF", 0.5F));

    const clpp::cache_stats stats = cache.stats();
    std::cout << stats.hits << " hits, " << stats.misses << " misses " << stats.last_problem
              << '\n';
    const bool has_log = prog.build_log().find("the fake compiler's log") != std::string::npos;
    return stats.hits == 1 && stats.misses == 0 && has_log ? 0 : 1;
}
