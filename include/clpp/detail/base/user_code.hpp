// When a user's callback runs.
//
// A driver may call back from inside any of its functions, and so while clpp holds a lock that the
// callback would want. And a callback that sets an event calls the next one, as deep as their chain
// is long. In both cases the callback waits in a list of its thread, which runs it as soon as the
// lock is open or the stack has unwound.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/fork.hpp>

#include <atomic>
#include <climits>
#include <concepts>
#include <memory>
#include <utility>

namespace clpp::detail {

/// Something to do once.
class task {
public:
    task(const task&) = delete;
    task& operator=(const task&) = delete;
    virtual ~task() = default;

    virtual void run() noexcept = 0;

protected:
    task() = default;

private:
    friend class task_list;

    task* next_ = nullptr;
};

/// Tasks in order. Adding one cannot fail. It has no destructor, so its owner must empty it.
class task_list {
public:
    [[nodiscard]] bool empty() const noexcept { return first_ == nullptr; }

    void push(std::unique_ptr<task> added) noexcept;
    /// NULL if there is none.
    std::unique_ptr<task> pop() noexcept;

private:
    task* first_ = nullptr;
    task* last_ = nullptr;
};

/// A task that calls a user's callable. A driver, written in C, could not take its exceptions.
template <std::invocable Callable>
class user_task final : public task {
public:
    explicit user_task(Callable callable) : callable_{std::move(callable)} {}

    void run() noexcept override {
        try {
            callable_();
        } catch (...) { // NOLINT(bugprone-empty-catch)
        }
    }

private:
    Callable callable_;
};

template <std::invocable Callable>
std::unique_ptr<task> make_task(Callable callable) {
    return std::unique_ptr<task>{new user_task<Callable>{std::move(callable)}};
}

struct thread_state {
    /// OpenCL forbids every blocking call there, even a wait for an event that is over.
    bool in_driver_callback = false;
    unsigned locks = 0;   ///< The `postponing_mutex`es that the thread holds.
    unsigned nesting = 0; ///< The tasks on its stack.
    task_list postponed;
};

CLPP_DETAIL_SHARED inline constinit thread_local thread_state this_thread{};

/// Whether a destructor may wait for commands and callbacks here. A callback could be waiting for
/// itself, and a lock may be one that a callback needs.
inline bool may_wait() noexcept {
    return !this_thread.in_driver_callback && this_thread.nesting == 0 && this_thread.locks == 0 &&
           !is_forked_child;
}

/// Marks the scope of a function that a driver has called.
class driver_callback_scope {
public:
    driver_callback_scope() = default;
    driver_callback_scope(const driver_callback_scope&) = delete;
    driver_callback_scope& operator=(const driver_callback_scope&) = delete;
    ~driver_callback_scope() { this_thread.in_driver_callback = was_inside_; }

private:
    bool was_inside_ = std::exchange(this_thread.in_driver_callback, true);
};

/// Runs `work` on this thread: now, or as soon as that is safe.
void run_when_safe(std::unique_ptr<task> work) noexcept;

/// Runs the postponed tasks, unless the thread holds a lock or has `deepest` tasks on its stack.
void run_postponed(unsigned deepest = 16) noexcept;

/// Runs the postponed tasks however deep the stack is, as what the thread is about to wait for may
/// be waiting for one of them.
inline void prepare_to_block() noexcept { run_postponed(UINT_MAX); }

/// The mutex for code that calls a driver while it holds the lock.
///
/// Every launch takes one, and nearly always finds it open. A std::mutex would cost 55 instructions
/// then, half as many as all of a launch's checks.
class postponing_mutex {
public:
    void lock() noexcept {
        if (int expected = open; !state_.compare_exchange_strong(expected, taken)) [[unlikely]] {
            sleep_until_taken();
        }
        ++this_thread.locks;
    }

    void unlock() noexcept {
        --this_thread.locks;
        if (state_.exchange(open) == wanted || !this_thread.postponed.empty()) [[unlikely]] {
            resume_others();
        }
    }

private:
    static constexpr int open = 0;
    static constexpr int taken = 1;
    static constexpr int wanted = 2; // Taken, and another thread may be asleep.

    CLPP_DETAIL_COLD void sleep_until_taken() noexcept;
    CLPP_DETAIL_COLD void resume_others() noexcept;

    std::atomic<int> state_{open};
};

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/user_code.ipp>
#endif
