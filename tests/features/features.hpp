// What the tests of optional features share.
#pragma once

#include "support/fixture.hpp"

#include <atomic>
#include <chrono>
#include <memory>
#include <thread>
#include <vector>

namespace test {

using ints = std::vector<int>;

inline constexpr const char* add_code =
    "kernel void add(global int* values, int amount) { values[get_global_id(0)] += amount; }";

inline bool is_at_least(const clpp::device& dev, unsigned major, unsigned minor) {
    return dev.opencl_version() >= clpp::version{major, minor};
}

/// Counts the calls of a destructor callback, which a driver may make late and on any thread.
class destruction {
public:
    [[nodiscard]] auto callback() const {
        return [calls = calls_] { ++*calls; };
    }

    [[nodiscard]] int so_far() const { return *calls_; }

    [[nodiscard]] int eventually() const {
        for (int attempt = 0; attempt < 1000 && so_far() == 0; ++attempt) {
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        }
        return so_far();
    }

private:
    std::shared_ptr<std::atomic<int>> calls_ = std::make_shared<std::atomic<int>>(0);
};

} // namespace test
