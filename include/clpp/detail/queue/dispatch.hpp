// How a command reaches a queue.
//
// Each command is written once, in a base class of everything that takes commands. Such a `Target`
// has
//  - `blocks`: whether its commands return only when they are done with host memory;
//  - `submit(label, enqueue)`, which calls `enqueue` with a `submission`. If it does not block, it
//    returns the event.
#pragma once

#include <clpp/detail/base/host_range.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/transfer.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>

namespace clpp::detail {

/// The name and the size of a command, for a trace.
struct command_label {
    std::string_view name;
    std::size_t bytes = 0;
};

/// Submits a command, and returns the right type for its target. Targets befriend this struct.
struct dispatch {
    /// For a command on the device alone: returns nothing, or an event.
    template <class Target>
    static auto command(const Target& target, const command_label& label,
                        const enqueuer auto& enqueue) {
        return target.submit(label, enqueue);
    }

    /// For a command that borrows host memory: returns nothing, or a transfer.
    template <class Target>
    static auto borrowing(const Target& target, const command_label& label,
                          const enqueuer auto& enqueue) {
        if constexpr (Target::blocks) {
            target.submit(label, [&](const submission& to) { enqueue_blocking(to, enqueue); });
        } else {
            return transfer{target.submit(label, enqueue)};
        }
    }

    /// For a command that fills `result`: returns it, or a `pending` one. Moving a `Result` must
    /// leave its memory in place, as the command may still be writing there.
    template <class Target, std::movable Result>
    static auto producing(const Target& target, const command_label& label, Result& result,
                          const enqueuer auto& enqueue) {
        if constexpr (Target::blocks) {
            borrowing(target, label, enqueue);
            return std::move(result);
        } else {
            transfer command{target.submit(label, enqueue)};
            return pending<Result>{std::move(result), std::move(command)};
        }
    }

    /// The same for a result in device memory, which no target waits for. Later commands see it.
    template <class Target, std::movable Result>
    static auto making(const Target& target, const command_label& label, Result& result,
                       const enqueuer auto& enqueue) {
        if constexpr (Target::blocks) {
            target.submit(label, [&](const submission& to) { enqueue_ahead_of_all(to, enqueue); });
            return std::move(result);
        } else {
            return producing(target, label, result, enqueue);
        }
    }

    /// The same for one element, whose address `enqueue` takes after the submission.
    template <class T, class Target>
    static auto producing_value(const Target& target, const command_label& label,
                                const std::invocable<const submission&, void*> auto& enqueue) {
        if constexpr (Target::blocks) {
            T value{};
            borrowing(target, label, [&](const submission& to) { enqueue(to, &value); });
            return value;
        } else {
            auto value = std::make_unique<T>();
            transfer command{
                target.submit(label, [&](const submission& to) { enqueue(to, value.get()); })};
            return pending<T>{std::move(value), std::move(command)};
        }
    }

    template <class Target>
    static constexpr bool blocks = Target::blocks;
};

/// Host memory that `Target` can read. It may be a temporary only if the target blocks.
template <class Range, class T, class Target>
concept source_range = range_of<Range, T> && (dispatch::blocks<Target> || not_a_temporary<Range>);

} // namespace clpp::detail
