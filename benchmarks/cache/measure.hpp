#pragma once

#include <algorithm>
#include <chrono>
#include <concepts>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

namespace bench {

double milliseconds(std::invocable auto action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}
        .count();
}

inline double median(std::vector<double> times) {
    std::sort(times.begin(), times.end());
    return times.at(times.size() / 2);
}

struct scratch_folder {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("clpp-" + std::to_string(std::random_device{}()));

    scratch_folder() { std::filesystem::create_directory(path); }
    scratch_folder(const scratch_folder&) = delete;
    scratch_folder& operator=(const scratch_folder&) = delete;
    ~scratch_folder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
};

} // namespace bench
