// A folder of files for one test, and kernels that give one number.
#pragma once

#include "support/fixture.hpp"

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

namespace test {

namespace fs = std::filesystem;

inline fs::path utf8_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

inline void write_bytes(const fs::path& file, std::string_view bytes) {
    fs::create_directories(file.parent_path());
    std::ofstream{file, std::ios::binary} << bytes;
}

inline std::string read_bytes(const fs::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream{file, std::ios::binary}.rdbuf();
    return bytes.str();
}

inline bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// A kernel "k" that stores the value of `expression`.
inline std::string storing(std::string_view expression) {
    return "kernel void k(global int* out) { *out = " + std::string{expression} + "; }\n";
}

struct scratch {
    fs::path root = fs::temp_directory_path() / ("clpp-" + std::to_string(std::random_device{}()));

    scratch() { fs::create_directories(root); }
    scratch(const scratch&) = delete;
    scratch& operator=(const scratch&) = delete;
    ~scratch() {
        std::error_code ignored;
        fs::remove_all(root, ignored);
    }

    fs::path put(std::string_view name, std::string_view bytes) const {
        write_bytes(root / utf8_path(name), bytes);
        return root / utf8_path(name);
    }
};

/// Changes the current folder for a while.
struct working_in {
    fs::path before = fs::current_path();

    explicit working_in(const fs::path& folder) { fs::current_path(folder); }
    working_in(const working_in&) = delete;
    working_in& operator=(const working_in&) = delete;
    ~working_in() {
        std::error_code ignored;
        fs::current_path(before, ignored);
    }
};

struct with_files : on_device, scratch {
    /// What the kernel "k" stores.
    [[nodiscard]] static int run(const clpp::queue& on, const clpp::program& prog) {
        const clpp::buffer<int> out{prog.get_info<CL_PROGRAM_CONTEXT>(), 1};
        on.launch(clpp::kernel{prog, "k"}, clpp::range{1}, out);
        return on.read(out).at(0);
    }

    [[nodiscard]] int run(const clpp::program& prog) const { return run(q, prog); }

    [[nodiscard]] int run(const clpp::source& code, const clpp::build_options& options = {}) const {
        return run(clpp::program{ctx, code}.build(options));
    }

    /// All devices of the platform, where there may be more than one.
    [[nodiscard]] std::vector<clpp::device> siblings() const {
        return dev.get_info<CL_DEVICE_PLATFORM>().devices();
    }
};

} // namespace test
