// Makes single OpenCL calls fail in front of the real driver.
#pragma once

#include <atomic>

namespace test::faults {

class fault {
public:
    /// Lets `successes` calls pass, then fails `failures` of them.
    void arm(int successes, int failures = 1) noexcept {
        successes_ = successes;
        failures_ = failures;
    }

    bool strikes() noexcept {
        if (failures_ == 0 || successes_.fetch_sub(1) > 0) {
            return false;
        }
        --failures_;
        return true;
    }

private:
    std::atomic<int> successes_{0};
    std::atomic<int> failures_{0};
};

inline fault reads;
inline fault writes;
inline fault migrations;
inline fault markers;

} // namespace test::faults
