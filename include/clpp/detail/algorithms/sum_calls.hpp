// Reductions, scans and selections, without their types. The tape has the callables that the
// kernels name.
#pragma once

#include <clpp/detail/algorithms/device_range.hpp>
#include <clpp/detail/algorithms/tape.hpp>

#include <span>

namespace clpp::detail {

class engine;

/// `initial` is also the result for no elements.
void run_reduce(engine& shared, const char* name, const tape& code,
                std::span<const device_range> inputs, const void* initial,
                const result_place& result);
void run_find_first_least(engine& shared, const char* name, const tape& code,
                          const device_range& values, const result_place& result);
void run_scan(engine& shared, const tape& code, const device_range& values,
              const device_range& output, const element_type* sum, bool is_exclusive);
void run_copy_if(engine& shared, const tape& code, const device_range& values,
                 const device_range& output, const result_place& result);
void run_partition(engine& shared, const tape& code, const device_range& values,
                   const result_place& result);
void run_unique(engine& shared, const tape& code, const device_range& values,
                const result_place& result);
void run_reduce_by_key(engine& shared, const tape& code, const device_range& keys,
                       const device_range& values, const device_range& output_keys,
                       const device_range& output, const result_place& result);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ALGORITHMS)
#include <clpp/detail/algorithms/sum_calls.ipp>
#endif
