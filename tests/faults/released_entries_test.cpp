// Cache entries that past releases have written, on the fake driver, whose names never change.
// Nobody edits the files in released_entries/: if a test here fails, the library is wrong.
#include "support/environment.hpp"
#include "with_fake.hpp"

#include <filesystem>
#include <string>

#include <unistd.h>

namespace {

struct with_released_entries : fake::on_fake_device {
    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("clpp-released-" + std::to_string(getpid()));

    ~with_released_entries() { std::filesystem::remove_all(folder); }

    /// A checkout's files may have any mode, but the cache trusts only private ones.
    [[nodiscard]] clpp::program_cache open(const std::string& format) const {
        namespace fs = std::filesystem;
        fs::copy(RELEASED_ENTRIES "/" + format, folder);
        fs::permissions(folder, fs::perms::owner_all);
        for (const fs::path& entry : fs::directory_iterator{folder}) {
            fs::permissions(entry, fs::perms::owner_read | fs::perms::owner_write);
        }
        return clpp::program_cache{folder};
    }
};

} // namespace

TEST_CASE_METHOD(with_released_entries, "the cache entry of clpp 1.0 is a hit") {
    const test::scoped_variable flags{"POCL_EXTRA_BUILD_FLAGS", "-w"};
    const clpp::context both{
        {clpp::select_device("Main CPU"), clpp::select_device("Discrete graphics")}};
    const clpp::source code{"scale.cl", "kernel void scale(global float* data, float factor) {}\n"};
    const clpp::program_cache cache = open("format_1");
    const clpp::program prog =
        cache.build(both, code, clpp::build_options{"-w"}.define("N", 3).define("HALF", 0.5F));
    CHECK(cache.stats().hits == 1);
    CHECK(prog.build_log().find("the fake compiler's log") != std::string::npos);
}

TEST_CASE_METHOD(with_released_entries, "the cache entry of clpp 1.1 is a hit, with its types") {
    driver.parameters = {{.type = "real"}};
    const clpp::program_cache cache = open("format_2");
    driver.calls.clear();
    const clpp::kernel posed{cache.build(ctx, "posed", clpp::build_options{}.resolve_types()),
                             "posed"};
    CHECK(calls_of("clBuildProgram") == 1);
    CHECK(cache.stats().hits == 1);
}
