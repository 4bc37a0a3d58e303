/// @file
/// Commands in flight that use host memory.
#pragma once

#include <clpp/detail/base/handle.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/event.hpp>

#include <concepts>
#include <exception>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

namespace clpp {
namespace detail {
struct dispatch;
} // namespace detail

template <std::movable T>
class pending;

/// A command that borrows host memory. The destructor waits for it, so declare the transfer after
/// that memory. The destructor leaves a failure to the queue's next blocking call.
///
/// When an exception destroys a transfer, it first fails the user events that hold up its queue.
class [[nodiscard]] transfer {
public:
    /// No command.
    transfer() = default;

    /// Guards the command behind `done`.
    explicit transfer(clpp::event done) noexcept : done_{std::move(done)} {}

    /// Takes over the command.
    transfer(transfer&& other) noexcept : done_{std::move(other.done_)} {}

    /// Waits for this transfer's own command, then takes over the other.
    transfer& operator=(transfer&& other) noexcept {
        if (this != &other) {
            finish();
            done_ = std::move(other.done_);
        }
        return *this;
    }

    /// Waits for the command.
    ~transfer() { finish(); }

    /// Blocks until the command is done and the memory is free again. Throws `error` if it failed.
    void wait() const { done_.wait(); }

    /// The command's event.
    [[nodiscard]] const clpp::event& event() const noexcept { return done_; }

private:
    template <std::movable T>
    friend class pending;

    void finish() const noexcept {
        if (done_) {
            detail::abandon_if_unwinding(done_, exceptions_);
            detail::wait_ignoring_failure(done_.get());
        }
    }

    clpp::event done_;
    int exceptions_ = std::uncaught_exceptions();
};

/// The result of a command that is still in flight, such as the vector of `q.async().read(b)`.
template <std::movable T>
class [[nodiscard]] pending {
public:
    /// Takes over the command and its result.
    pending(pending&&) noexcept = default;

    /// Drops this object's own result, as the destructor does, then takes over the other.
    pending& operator=(pending&& other) noexcept {
        if (this != &other) {
            discard();
            transfer_ = std::move(other.transfer_);
            result_ = std::move(other.result_);
        }
        return *this;
    }

    /// Waits for the command. In a callback, or behind a user event that is not yet set, it leaves
    /// the result's memory to the queue instead.
    ~pending() { discard(); }

    /// Waits for the command and hands over the result, once. Throws `error` if the command failed.
    [[nodiscard]] T get() {
        transfer_.wait();
        transfer_ = {};
        return unpack(result_);
    }

    /// Has `callable` called with the result when the command has succeeded, as by `event::then`,
    /// and so uses this object up. Nothing waits for the command any more.
    ///
    /// @code{.cpp}
    /// const clpp::buffer<int> counts = q.filled(100, 1);
    /// q.async().read(counts).then([](std::vector<int> all) { std::cout << all[0]; }).wait();
    /// @endcode
    template <std::invocable<T> Callable>
    continuation then(Callable callable) && {
        static_assert(std::copyable<T>, "a mapping blocks when it ends, which a callback must not: "
                                        "use event().then(), and get() the mapping elsewhere");
        // If `then` throws, the result must yet outlive the command.
        const auto result = std::make_shared<storage>(std::move(result_));
        transfer command = std::move(transfer_);
        continuation done = command.event().then(
            [result, call = std::move(callable)]() mutable { call(unpack(*result)); });
        command.done_ = {};
        return done;
    }

    /// The command's event.
    [[nodiscard]] const clpp::event& event() const noexcept { return transfer_.event(); }

private:
    friend detail::dispatch;

    /// The command writes into a single element itself, which must then stay where it is.
    static constexpr bool is_element = std::is_trivially_copyable_v<T>;
    using storage = std::conditional_t<is_element, std::unique_ptr<T>, T>;

    static T unpack(storage& result) {
        if constexpr (is_element) {
            return *result;
        } else {
            return std::move(result);
        }
    }

    void discard() noexcept {
        clpp::event& done = transfer_.done_;
        if (!done) {
            return;
        }
        detail::abandon_if_unwinding(done, transfer_.exceptions_);
        if (detail::could_deadlock(done)) {
            try {
                if constexpr (std::copyable<T>) { // A mapping only enqueues its own end.
                    detail::keep_until_over(done, std::make_shared<storage>(std::move(result_)));
                }
                done = {};
            } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the transfer waits.
            }
        }
    }

    pending(storage result, transfer command) noexcept
        : result_{std::move(result)}, transfer_{std::move(command)} {}

    storage result_;
    transfer transfer_; // Last, so that it waits before the result dies.
};

} // namespace clpp
