// Histograms and sums by index, without their types.
#pragma once

#include <clpp/detail/algorithms/engine.hpp>

#include <cstddef>

namespace clpp::detail {

/// The atomic operation that does what the recorded "combine" does to one number of its operands.
/// Throws if there is none.
operation atomic_for(std::size_t column, const char* call);

/// Each "read_element" is a pair of a bin and its terms, and "bin_of" takes out the former. Each
/// column of the bins has two functions: for the first, "term_0" takes its term out of the pair,
/// and "add_0" puts one into a bin. With "clear_0", the bins are cleared first.
void run_binning(const call_description& asked, std::size_t bins);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ALGORITHMS)
#include <clpp/detail/algorithms/bin_calls.ipp>
#endif
