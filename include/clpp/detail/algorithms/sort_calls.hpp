// Sorting, without its types.
#pragma once

#include <clpp/detail/algorithms/device_range.hpp>
#include <clpp/detail/algorithms/tape.hpp>

namespace clpp::detail {

class engine;

/// The tape has the callable "precedes". `values` may be NULL.
void run_sort(engine& shared, const tape& code, const device_range& keys,
              const device_range* values);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ALGORITHMS)
#include <clpp/detail/algorithms/sort_calls.ipp>
#endif
