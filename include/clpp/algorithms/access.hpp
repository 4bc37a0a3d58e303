/// @file
/// How the callable of an algorithm reads and writes other ranges. `<clpp/algorithms.hpp>` includes
/// it.
///
/// An index outside its range touches no memory. The algorithm's call, or else the queue's next
/// call that waits, then throws `argument_error` with the index and the size. It does so once, and
/// the queue stays usable. The outputs of that algorithm are unspecified.
#pragma once

#include <clpp/algorithms/expressions.hpp>
#include <clpp/detail/algorithms/view_base.hpp>

#include <concepts>

namespace clpp {

/// `range[index]`: an entry of a table, or a value that `algorithms::into` has left on the device.
///
/// @throws argument_error outside a callable, or if the algorithm writes to what this may read.
///
/// @code{.cpp}
/// const clpp::algorithms alg{q};
/// const auto xs = clpp::make_buffer(ctx, {1.0F, 3.0F});
/// const clpp::buffer<float> total{ctx, 1};
/// alg.into(total).reduce(xs);
/// alg.transform(xs, xs, [&](auto x) { return x / clpp::lookup(total, 0); });
/// @endcode
template <detail::input_range Range, detail::integer_value Index>
[[nodiscard]] auto lookup(const Range& range, const Index& index) {
    const auto elements = detail::view_of(range);
    return detail::record_checked(index, elements.size(), [&](const detail::view_index& place) {
        return elements.load(place);
    });
}

/// The same, but an index outside the range is no error, and gives `otherwise`.
template <detail::input_range Range, detail::integer_value Index, class Otherwise>
[[nodiscard]] auto lookup(const Range& range, const Index& index, const Otherwise& otherwise) {
    using namespace detail;
    using result = common_type<value_in<Range>, Otherwise>;
    const auto elements = view_of(range);
    const view_index place = index;
    return record_branch<result>(
        place < elements.size(), [&] { return elements.load(place); },
        [&](element_type /*type*/) { return record_as<result>(otherwise); });
}

/// `range[index] = value`, in the callable of `for_each`. If several elements store to one place,
/// it gets one of their values.
///
/// @throws argument_error in any other callable.
template <detail::output_range Range, detail::integer_value Index, class Value>
void store(const Range& range, const Index& index, const Value& value) {
    detail::recording::current().require_effects("clpp::store");
    const auto elements = detail::view_of(range);
    detail::record_checked(index, elements.size(),
                           [&](const detail::view_index& place) { elements.store(place, value); });
}

namespace detail {

template <class Range, class Index, class Value>
auto record_atomic(const char* call, operation what, const Range& range, const Index& index,
                   const Value& value) {
    using element = value_in<Range>;
    static_assert(scalar<element> && sizeof(element) >= 4,
                  "an atomic operation needs integers or floating-point numbers of 32 or 64 bits");
    static_assert(!integer_value<element> || integer_value<Value>,
                  "an atomic operation on integers would drop this value's fraction: use a range "
                  "of floats, or clpp::convert<int>(value)");
    recording::current().require_effects(call);
    const auto elements = view_of(range);
    return record_checked(index, elements.size(), [&](const view_index& place) {
        return elements.access(place, [&](const auto& address) {
            return stand_in_for<element>(address.write(what, value));
        });
    });
}

} // namespace detail

/// Adds `value` to `range[index]` in one indivisible step, in the callable of `for_each`. Returns
/// the element as it was before. Floats are added in any order, so their sum may vary in its last
/// bits from run to run.
///
/// @throws argument_error in any other callable.
/// @throws unsupported_error for 64 bits on a device without cl_khr_int64_base_atomics.
template <detail::addressable_range Range, detail::integer_value Index, class Value>
auto atomic_add(const Range& range, const Index& index, const Value& value) {
    return detail::record_atomic("clpp::atomic_add", detail::operation::atomic_add, range, index,
                                 value);
}

/// Likewise, sets the element to the lesser of it and `value`. A NaN is passed over.
template <detail::addressable_range Range, detail::integer_value Index, class Value>
auto atomic_min(const Range& range, const Index& index, const Value& value) {
    return detail::record_atomic("clpp::atomic_min", detail::operation::atomic_min, range, index,
                                 value);
}

/// Likewise, to the greater.
template <detail::addressable_range Range, detail::integer_value Index, class Value>
auto atomic_max(const Range& range, const Index& index, const Value& value) {
    return detail::record_atomic("clpp::atomic_max", detail::operation::atomic_max, range, index,
                                 value);
}

} // namespace clpp
