/// @file
/// Waiting for several commands.
#pragma once

#include <clpp/detail/event/status.hpp>
#include <clpp/event.hpp>

#include <concepts>
#include <optional>
#include <span>
#include <vector>

namespace clpp {
namespace detail {

template <class T>
concept has_event = requires(const T& command) {
    { command.event() } -> std::same_as<const event&>;
};

template <class T>
concept one_command = std::derived_from<T, event> || has_event<T>;

template <class T>
concept optional_command =
    one_command<typename T::value_type> && std::same_as<T, std::optional<typename T::value_type>>;

} // namespace detail

/// An event, a `transfer`, a `pending` result, a range of these, or a `std::optional` one.
template <class T>
concept waitable =
    detail::one_command<T> || detail::optional_command<T> ||
    (std::ranges::input_range<const T> && detail::one_command<std::ranges::range_value_t<T>>);

namespace detail {

template <waitable Commands>
void collect_events(std::vector<event>& events, const Commands& commands) {
    if constexpr (std::derived_from<Commands, event>) {
        events.push_back(commands);
    } else if constexpr (has_event<Commands>) {
        events.push_back(commands.event());
    } else if constexpr (optional_command<Commands>) {
        if (commands) {
            detail::collect_events(events, *commands);
        }
    } else {
        for (const auto& command : commands) {
            detail::collect_events(events, command);
        }
    }
}

template <waitable... Commands>
std::vector<event> events_of(const Commands&... commands) {
    std::vector<event> events;
    (detail::collect_events(events, commands), ...);
    return events;
}

void wait_for_all(const std::vector<event>& events);

} // namespace detail

/// Blocks until all of these commands are over, whatever their contexts. Then throws `error` for
/// the first that failed.
template <waitable... Commands>
void wait_all(const Commands&... commands) {
    detail::wait_for_all(detail::events_of(commands...));
}

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_EVENTS)
#include <clpp/detail/event/wait.ipp>
#endif
