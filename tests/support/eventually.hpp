#pragma once

#include <chrono>
#include <concepts>
#include <thread>

namespace test {

/// Whether `condition` comes true, for what a driver does in its own time. The limit only ends a
/// test that has failed.
bool eventually(std::predicate auto condition) {
    for (int attempt = 0; attempt < 4000 && !condition(); ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    return condition();
}

} // namespace test
