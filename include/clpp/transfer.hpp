/// @file
/// Commands in flight that use host memory.
#pragma once

#include <clpp/detail/event/gate.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/handle.hpp>
#include <clpp/event.hpp>

#include <concepts>
#include <exception>
#include <utility>

namespace clpp {
namespace detail {
struct dispatch;
} // namespace detail

/// A command that borrows host memory. The destructor waits for it, so declare the transfer after
/// that memory. Only `wait()` reports a failure.
///
/// When an exception destroys a transfer, it first fails the user events that hold up its queue.
class [[nodiscard]] transfer {
public:
    /// No command.
    transfer() = default;

    /// Guards the command behind `done`.
    explicit transfer(clpp::event done) noexcept : done_{std::move(done)} {}

    /// Takes over the command.
    transfer(transfer&& other) noexcept
        : done_{std::move(other.done_)}, submitted_{other.submitted_} {}

    /// Waits for this transfer's own command, then takes over the other.
    transfer& operator=(transfer&& other) noexcept {
        if (this != &other) {
            finish();
            done_ = std::move(other.done_);
            submitted_ = other.submitted_;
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
    void finish() const noexcept {
        if (done_) {
            detail::outlast_safely(done_.get(), submitted_, exceptions_);
        }
    }

    clpp::event done_;
    detail::moment submitted_ = detail::gates.clock;
    int exceptions_ = std::uncaught_exceptions();
};

/// The result of a command that is still in flight, such as the vector of `q.async().read(b)`.
template <std::movable T>
class [[nodiscard]] pending {
public:
    /// Takes over the command and its result.
    pending(pending&&) noexcept = default;

    /// Waits for this object's own command, then takes over the other.
    pending& operator=(pending&& other) noexcept {
        if (this != &other) {
            transfer_ = std::move(other.transfer_);
            result_ = std::move(other.result_);
        }
        return *this;
    }

    /// Waits for the command.
    ~pending() = default;

    /// Waits for the command and hands over the result, once. Throws `error` if the command failed.
    [[nodiscard]] T get() {
        transfer_.wait();
        transfer_ = {};
        return std::move(result_);
    }

    /// The command's event.
    [[nodiscard]] const clpp::event& event() const noexcept { return transfer_.event(); }

private:
    friend detail::dispatch;

    pending(T result, transfer command) noexcept
        : result_{std::move(result)}, transfer_{std::move(command)} {}

    T result_;
    transfer transfer_; // Last, so that it waits before the result dies.
};

} // namespace clpp
