// The algorithms in which each element is on its own, without their types. The tape has the
// callables that the kernels name.
#pragma once

#include <clpp/detail/algorithms/device_range.hpp>
#include <clpp/detail/algorithms/tape.hpp>

#include <span>

namespace clpp::detail {

class engine;

void run_iota(engine& shared, const tape& code, const device_range& output);
void run_transform(engine& shared, const tape& code, std::span<const device_range> inputs,
                   const device_range& output);
void run_gather(engine& shared, const device_range& indices, const device_range& values,
                const device_range& output);
void run_scatter(engine& shared, const device_range& values, const device_range& indices,
                 const device_range& output);
void run_lower_bound(engine& shared, const tape& code, const device_range& sorted,
                     const device_range& values, const device_range& output);
void run_histogram(engine& shared, const tape& code, const device_range& values,
                   const device_range& counts);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ALGORITHMS)
#include <clpp/detail/algorithms/map_calls.ipp>
#endif
