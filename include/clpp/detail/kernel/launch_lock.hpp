// The lock around a launch. It is nearly always free, and then takes 6 instructions to
// std::mutex's 60: as many as all the checks of a launch together.
#pragma once

#include <clpp/detail/base/attributes.hpp>

#include <atomic>

namespace clpp::detail {

/// Holds the lock that `flag` stands for. A thread that finds it taken sleeps.
class launch_lock {
public:
    /// Starts as 0.
    using flag = std::atomic<int>;

    explicit launch_lock(flag& state) noexcept : state_{state} {
        int expected = open;
        if (!state.compare_exchange_strong(expected, taken, std::memory_order_acquire))
            [[unlikely]] {
            wait(state);
        }
    }
    launch_lock(const launch_lock&) = delete;
    launch_lock& operator=(const launch_lock&) = delete;
    ~launch_lock() {
        if (state_.exchange(open) == wanted) [[unlikely]] {
            wake(state_);
        }
    }

private:
    static constexpr int open = 0;
    static constexpr int taken = 1;
    static constexpr int wanted = 2; // Taken, and another thread may be asleep.

    CLPP_DETAIL_OUT_OF_LINE static void wait(flag& state) noexcept {
        while (state.exchange(wanted) != open) {
            state.wait(wanted);
        }
    }

    CLPP_DETAIL_OUT_OF_LINE static void wake(flag& state) noexcept { state.notify_one(); }

    flag& state_;
};

} // namespace clpp::detail
