/// @file
/// `co_await` on events, transfers and pending results. An add-on: `clpp.hpp` does not include it.
#pragma once

#include <clpp/error.hpp>
#include <clpp/event.hpp>
#include <clpp/transfer.hpp>
#include <clpp/wait.hpp>

#include <atomic>
#include <concepts>
#include <coroutine>
#include <utility>

namespace clpp {
namespace detail {

template <one_command Command>
const event& event_of(const Command& command) noexcept {
    if constexpr (has_event<Command>) {
        return command.event();
    } else {
        return command; // NOLINT(*-return-const-ref-*): it is copied at once.
    }
}

void require_success(const event& awaited, cl_int status);

class event_awaiter {
public:
    explicit event_awaiter(event awaited) noexcept : awaited_{std::move(awaited)} {}

    [[nodiscard]] static bool await_ready() noexcept { return false; }

    // The callback may run before `then` returns. It then leaves the resuming to this function, by
    // a return of false, so that a loop over finished events does not grow the stack.
    bool await_suspend(std::coroutine_handle<> coroutine) {
        awaited_.then([this, coroutine](cl_int status) {
            status_ = status;
            if (arrived_.exchange(true)) {
                coroutine.resume();
            }
        });
        return !arrived_.exchange(true);
    }

    void await_resume() const { require_success(awaited_, status_); }

private:
    event awaited_;
    cl_int status_ = CL_COMPLETE;
    std::atomic<bool> arrived_{false};
};

template <std::invocable<std::coroutine_handle<>> Executor>
class executor_awaiter {
public:
    executor_awaiter(Executor executor, event awaited)
        : executor_{std::move(executor)}, awaited_{std::move(awaited)} {}

    [[nodiscard]] static bool await_ready() noexcept { return false; }

    void await_suspend(std::coroutine_handle<> coroutine) {
        // The coroutine may end, and this awaiter with it, before the executor returns.
        awaited_.then([this, coroutine, executor = std::move(executor_)](cl_int status) mutable {
            status_ = status;
            executor(coroutine);
        });
    }

    void await_resume() const { require_success(awaited_, status_); }

private:
    Executor executor_;
    event awaited_;
    cl_int status_ = CL_COMPLETE;
};

} // namespace detail

/// Suspends until the command is done, and throws `error` if it failed. The coroutine may go on in
/// a thread of the driver, where it may enqueue but must not block on OpenCL; see `resume_on`.
template <detail::one_command Command>
detail::event_awaiter operator co_await(const Command& command) {
    return detail::event_awaiter{detail::event_of(command)};
}

/// To be awaited: like the command itself, but when it is done, `executor` gets the coroutine's
/// handle and resumes it on a thread of its choice. The executor must not throw.
template <std::invocable<std::coroutine_handle<>> Executor, detail::one_command Command>
[[nodiscard]] detail::executor_awaiter<Executor> resume_on(Executor executor,
                                                           const Command& command) {
    return {std::move(executor), detail::event_of(command)};
}

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/coroutine/coroutine.ipp>
#endif
