/// @file
/// Loops and branches for the callable of an algorithm. `<clpp/algorithms.hpp>` includes it.
///
/// The body of each is recorded once, whatever the number of rounds. It cannot assign to a variable
/// outside itself: that throws `argument_error`.
#pragma once

#include <clpp/detail/algorithms/view_base.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace clpp {
namespace detail {

template <class State, class Next, class... Further>
using state_after =
    common_type<State, decltype(detail::call_recording(std::declval<Next&>(),
                                                       std::declval<stand_ins_for<State>>(),
                                                       std::declval<Further>()...))>;

/// A state that starts as `0` may become a `float`, and only then show that it needs a `double`.
template <class Initial, class Next, class... Further>
using loop_state = state_after<state_after<host_type<Initial>, Next, Further...>, Next, Further...>;

template <class State, class Initial, class GoesOn, class Next>
stand_ins_for<State> record_loop(const Initial& initial, const GoesOn& goes_on, const Next& next) {
    recording& code = recording::current();
    const value_id first = record_as<State>(initial);
    const element_type type = code[first].type;
    const region_id region = code.open_region();
    const value_id state = code.add(operation::loop_state, type);
    value_id exit = no_value;
    value_id following = no_value;
    code.record_repeatable([&] {
        exit = code.add(operation::exit_unless, {},
                        {record_as<bool>(goes_on(stand_in_for<State>(state)))});
        following = record_as<State>(next(stand_in_for<State>(state)));
    });
    code.close_region();
    return stand_in_for<State>(
        code.add_owner(operation::loop, type, region, {first, state, exit, following}));
}

} // namespace detail

/// `while (goes_on(state)) state = next(state);`, from the state `initial`. Returns the last state.
///
/// The state may be a tuple. Its type is the common one of `initial` and of what `next` returns.
///
/// @code{.cpp}
/// const auto digits = [](auto n) {
///     const auto [rest, count] = clpp::loop(
///         std::pair{n, 1}, [](auto state) { return state.first >= 10; },
///         [](auto state) { return std::pair{state.first / 10, state.second + 1}; });
///     return count;
/// };
/// @endcode
template <class Initial, class GoesOn, class Next>
auto loop(const Initial& initial, GoesOn goes_on, Next next) {
    return detail::record_loop<detail::loop_state<Initial, Next>>(
        initial, [&](const auto& state) { return detail::call_recording(goes_on, state); },
        [&](const auto& state) { return detail::call_recording(next, state); });
}

/// `for (auto element : range) state = next(state, element);`, with a state as for `loop`.
///
/// @code{.cpp}
/// const auto coefficients = clpp::make_buffer(ctx, {2.0F, 0.0F, 1.0F});
/// const auto polynomial = [&](auto x) {
///     return clpp::fold(coefficients, 0, [&](auto sum, auto c) { return sum * x + c; });
/// };
/// @endcode
template <detail::input_range Range, class Initial, class Next>
auto fold(const Range& range, const Initial& initial, Next next) {
    using namespace detail;
    using state = loop_state<Initial, Next, element_in<Range>>;
    const auto elements = view_of(range);
    const view_index size = elements.size();
    return record_loop<std::pair<cl_ulong, state>>(
               std::pair{zero<cl_ulong>(), recorded_as<state>(initial)},
               [&](const auto& now) { return now.first < size; },
               [&](const auto& now) {
                   const auto following =
                       call_recording(next, now.second, elements.load(now.first));
                   return std::pair{now.first + constant(1U), following};
               })
        .second;
}

/// `if (condition) body();`, for the stores and atomic operations of `for_each`.
///
/// @code{.cpp}
/// const clpp::buffer<int> marks{ctx, 10};
/// const auto mark_even = [&](auto i) {
///     clpp::when(i % 2U == 0U, [&] { clpp::store(marks, i, 7); });
/// };
/// @endcode
template <class Condition, std::invocable Body>
    requires detail::number_or_bool<detail::number_type<Condition>>
void when(const Condition& condition, Body body) {
    using namespace detail;
    static_assert(std::is_void_v<std::invoke_result_t<Body&>>,
                  "clpp::when gives no value: for one, write clpp::select(condition, a, b)");
    if constexpr (recorded<Condition>) {
        record_if(condition, [&] { recording::current().record_repeatable([&] { body(); }); });
    } else if (condition) {
        body();
    }
}

} // namespace clpp
