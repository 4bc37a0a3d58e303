// Thrust's plain calls.
#include "callables.hpp"
#include "cuda_device.hpp"

#include <thrust/copy.h>
#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/logical.h>
#include <thrust/random.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/set_operations.h>
#include <thrust/shuffle.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

namespace bench {
namespace {

template <class Key>
void thrust_sort(cuda_stage& s, u32 n) {
    s.time([n, keys = s.in_place<Key>()] { thrust::sort(thrust::device, keys, keys + n); });
}

template <class Operation>
void thrust_set_operation(cuda_stage& s, u32 n, Operation operation) {
    s.time([operation, half = n / 2, a = s.input(0), b = s.input(1), out = s.result(n)] {
        return operation(thrust::device, a, a + half, b, b + half, out) - out;
    });
}

/// Every bin gets a value, so the sums of the runs are those of the bins.
template <class T>
void thrust_reduce_by_index(cuda_stage& s, u32 n, u32 bins) {
    s.time([n, indices = s.expendable(0), values = s.expendable<T>(1), sums = s.result<T>(bins)] {
        thrust::sort_by_key(thrust::device, indices, indices + n, values);
        thrust::reduce_by_key(thrust::device, indices, indices + n, values,
                              thrust::make_discard_iterator(), sums);
    });
}

void set_up_thrust(cuda_stage& s, const task& todo) {
    const u32 n = todo.size;
    switch (todo.job) {
    case work::copy:
        return s.time([n, in = s.input(), out = s.result(n)] {
            thrust::copy(thrust::device, in, in + n, out);
        });
    case work::transform:
        return s.time([n, in = s.input(), out = s.result(n)] {
            thrust::transform(thrust::device, in, in + n, out, triple{});
        });
    case work::reduce:
        return s.time([n, in = s.input()] { return thrust::reduce(thrust::device, in, in + n); });
    case work::scan:
        return s.time([n, in = s.input(), out = s.result(n)] {
            thrust::inclusive_scan(thrust::device, in, in + n, out);
        });
    case work::copy_if:
        return s.time([n, in = s.input(), out = s.result(n)] {
            return thrust::copy_if(thrust::device, in, in + n, out, is_odd{}) - out;
        });
    case work::sort:
        return thrust_sort<u32>(s, n);
    case work::sort_floats:
        return thrust_sort<float>(s, n);
    case work::sort_longs:
        return thrust_sort<u64>(s, n);
    case work::sort_by_key: {
        u32* const keys = s.in_place(0);
        u32* const values = s.in_place(1);
        return s.time([=] { thrust::stable_sort_by_key(thrust::device, keys, keys + n, values); });
    }
    case work::set_union:
        return thrust_set_operation(s, n, [](auto... all) { return thrust::set_union(all...); });
    case work::set_intersection:
        return thrust_set_operation(s, n,
                                    [](auto... all) { return thrust::set_intersection(all...); });
    case work::set_difference:
        return thrust_set_operation(s, n,
                                    [](auto... all) { return thrust::set_difference(all...); });
    case work::set_symmetric_difference:
        return thrust_set_operation(
            s, n, [](auto... all) { return thrust::set_symmetric_difference(all...); });
    case work::remove_if:
        return s.time([n, all = s.in_place()] {
            return thrust::remove_if(thrust::device, all, all + n, is_odd{}) - all;
        });
    case work::find_if:
        return s.time([n, in = s.input()] {
            return thrust::find_if(thrust::device, in, in + n, is_odd{}) - in;
        });
    case work::any_of:
        return s.time(
            [n, in = s.input()] { return thrust::any_of(thrust::device, in, in + n, is_odd{}); });
    case work::equal:
        return s.time([n, a = s.input(0), b = s.input(1)] {
            return thrust::equal(thrust::device, a, a + n, b);
        });
    case work::is_sorted:
        return s.time(
            [n, in = s.input()] { return thrust::is_sorted(thrust::device, in, in + n); });
    case work::minmax_element:
        return s.time([n, in = s.input()] {
            const auto found = thrust::minmax_element(thrust::device, in, in + n);
            return both_places(found.first - in, found.second - in);
        });
    case work::reduce_by_index:
        return thrust_reduce_by_index<u32>(s, n, todo.output_size);
    case work::reduce_by_index_floats:
        return thrust_reduce_by_index<float>(s, n, todo.output_size);
    case work::shuffle:
        return s.time([n, all = s.in_place()] {
            thrust::shuffle(thrust::device, all, all + n, thrust::default_random_engine{seed});
        });
    default:
        return;
    }
}

} // namespace

contender with_thrust() { return make_contender("Thrust", cuda_device{}, set_up_thrust); }

} // namespace bench
