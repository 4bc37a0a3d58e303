// When a user's callback runs.
//
// A driver may call back from inside any of its functions, even while clpp holds a lock that the
// callback needs. And a callback that sets an event runs the next callback, so a long chain would
// overflow the stack. In both cases the callback is put in a list of its thread, and runs once the
// lock is released or the stack has unwound.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/fork.hpp>

#include <climits>
#include <concepts>
#include <memory>
#include <mutex>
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

/// A queue of tasks, in which adding cannot fail. It has no destructor, so its owner must empty it.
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

/// A task that calls a user's callable. Exceptions are dropped, because they cannot pass through a
/// driver.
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
    return std::make_unique<user_task<Callable>>(std::move(callable));
}

struct thread_state {
    /// In a driver's callback, OpenCL forbids every blocking call, even a wait for an event that is
    /// over.
    bool in_driver_callback = false;
    bool drops_errors =
        false;            ///< A destructor is waiting, so a `device_check` must keep its fault.
    unsigned locks = 0;   ///< The `postponing_mutex`es that the thread holds.
    unsigned nesting = 0; ///< How many tasks are running on the thread's stack.
    task_list postponed;
};

CLPP_DETAIL_SHARED inline constinit thread_local thread_state this_thread{};

/// Whether a destructor on this thread may wait for commands and callbacks. It may not within a
/// callback, which would wait for itself, nor under a lock, which a callback may need.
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

/// Called before the thread blocks. It runs all postponed tasks, however deep the stack is, because
/// the awaited command may depend on one of them.
inline void prepare_to_block() noexcept { run_postponed(UINT_MAX); }

/// A mutex for code that calls a driver while it holds the lock. A callback that the driver makes
/// from inside that call is postponed until the mutex is unlocked.
class postponing_mutex {
public:
    void lock() {
        mutex_.lock();
        ++this_thread.locks;
    }

    void unlock() noexcept {
        --this_thread.locks;
        mutex_.unlock();
        if (!this_thread.postponed.empty()) [[unlikely]] {
            run_postponed();
        }
    }

private:
    std::mutex mutex_;
};

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/base/tasks.ipp>
#endif
