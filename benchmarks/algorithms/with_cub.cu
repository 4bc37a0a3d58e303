// CUB in its fastest way, with its scratch memory made beforehand.
#include "callables.hpp"
#include "cuda_device.hpp"

#include <cub/cub.cuh>
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/zip_iterator.h>

#include <algorithm>

namespace bench {
namespace {

using plus = cuda::std::plus<>;

template <class T>
T fetch(const T* from) {
    T value{};
    cuda_device::read(from, std::as_writable_bytes(std::span{&value, 1}));
    return value;
}

struct revenue {
    template <class Row>
    __host__ __device__ u64 operator()(Row row) const {
        const u32 discount = thrust::get<1>(row);
        const u32 price = thrust::get<3>(row);
        return is_wanted{}(thrust::get<0>(row), discount, thrust::get<2>(row))
                   ? u64{price} * discount
                   : 0;
    }
};

/// Asks CUB how much scratch memory `call` needs, and gives the call bound to that much.
template <class Call>
auto with_scratch(cuda_stage& s, Call call) {
    std::size_t bytes = 0;
    check(call(nullptr, bytes));
    s.scratch_bytes = [bytes] { return bytes; };
    return [=, scratch = s.device.zeros<std::byte>(bytes)] {
        std::size_t room = bytes;
        check(call(scratch, room));
    };
}

template <class Call>
void time_call(cuda_stage& s, Call call) {
    s.time(with_scratch(s, call));
}

/// For a call that leaves a number on the device, whose place it takes as a third argument.
template <class Number = u32, class Call>
Number* time_with_number(cuda_stage& s, Call call) {
    Number* const number = s.device.zeros<Number>(1);
    s.time([number, bound = with_scratch(s, [=](void* scratch, std::size_t& room) {
                        return call(scratch, room, number);
                    })] {
        bound();
        return fetch(number);
    });
    return number;
}

/// A radix sort goes back and forth between two arrays, and may leave its result in either.
template <class T>
std::shared_ptr<cub::DoubleBuffer<T>> double_buffer(cuda_stage& s, std::size_t index, u32 n) {
    auto both = std::make_shared<cub::DoubleBuffer<T>>(s.in_place<T>(index), s.device.zeros<T>(n));
    s.resets.emplace_back([both] { both->selector = 0; });
    s.outputs.back().read = [both](auto into) { cuda_device::read(both->Current(), into); };
    return both;
}

template <class Key>
void cub_sort(cuda_stage& s, u32 n) {
    time_call(s, [n, keys = double_buffer<Key>(s, 0, n)](void* scratch, std::size_t& room) {
        return cub::DeviceRadixSort::SortKeys(scratch, room, *keys, n);
    });
}

template <class Value>
void cub_sort_by_key(cuda_stage& s, u32 n) {
    const auto keys = double_buffer<u32>(s, 0, n);
    const auto values = double_buffer<Value>(s, 1, n);
    time_call(s, [=](void* scratch, std::size_t& room) {
        return cub::DeviceRadixSort::SortPairs(scratch, room, *keys, *values, n);
    });
}

template <class T>
void cub_transform(cuda_stage& s, int n) {
    s.time([n, in = s.input<T>(), out = s.result<T>(n)] {
        check(cub::DeviceTransform::Transform(in, out, n, triple{}));
    });
}

template <class T, class Sum>
void cub_reduce(cuda_stage& s, int n) {
    time_with_number<Sum>(s, [n, in = s.input<T>()](void* scratch, std::size_t& room, Sum* sum) {
        return cub::DeviceReduce::Sum(scratch, room, in, sum, n);
    });
}

template <class T>
void cub_scan(cuda_stage& s, int n) {
    time_call(s, [n, in = s.input<T>(), out = s.result<T>(n)](void* scratch, std::size_t& room) {
        return cub::DeviceScan::InclusiveSum(scratch, room, in, out, n);
    });
}

template <class T>
void cub_copy_if(cuda_stage& s, int n) {
    time_with_number(s, [n, in = s.input<T>(), out = s.result<T>(n)](void* scratch,
                                                                     std::size_t& room, u32* kept) {
        return cub::DeviceSelect::If(scratch, room, in, out, kept, n, is_odd{});
    });
}

/// CUB writes to a second array, and its rear part backwards. Turning that is not timed.
void cub_partition(cuda_stage& s, int n) {
    u32* const out = s.result(n);
    const u32* const front =
        time_with_number(s, [=, in = s.input()](void* scratch, std::size_t& room, u32* kept) {
            return cub::DevicePartition::If(scratch, room, in, out, kept, n, is_odd{});
        });
    s.outputs.back().read = [=](std::span<std::byte> into) {
        cuda_device::read(out, into);
        u32* const words = reinterpret_cast<u32*>(into.data());
        std::reverse(words + fetch(front), words + n);
    };
}

template <class T>
void cub_histogram(cuda_stage& s, int n, int bins) {
    time_call(s, [=, in = s.input<T>(), out = s.result(bins)](void* scratch, std::size_t& room) {
        return cub::DeviceHistogram::HistogramEven(scratch, room, in, out, bins + 1, 0, bins, n);
    });
}

void cub_reduce_each(cuda_stage& s, int segments) {
    time_call(s, [segments, in = s.input(0), offsets = s.input<int>(1),
                  sums = s.result(segments)](void* scratch, std::size_t& room) {
        return cub::DeviceSegmentedReduce::Sum(scratch, room, in, sums, segments, offsets,
                                               offsets + 1);
    });
}

void cub_sort_each(cuda_stage& s, int n, int segments) {
    time_call(s, [=, keys = double_buffer<u32>(s, 0, n),
                  offsets = s.input<int>(1)](void* scratch, std::size_t& room) {
        return cub::DeviceSegmentedSort::SortKeys(scratch, room, *keys, n, segments, offsets,
                                                  offsets + 1);
    });
}

/// CUB has no selection, so it sorts all the keys.
void cub_top_k(cuda_stage& s, int n, u32 k) {
    u32* const sorted = s.device.zeros<u32>(n);
    const auto sort = with_scratch(s, [=, in = s.input()](void* scratch, std::size_t& room) {
        return cub::DeviceRadixSort::SortKeysDescending(scratch, room, in, sorted, n);
    });
    s.time([=, out = s.result(k)] {
        sort();
        cuda_device::copy(sorted, out, k);
    });
}

void set_up_cub(cuda_stage& s, const task& todo) {
    const int n = static_cast<int>(todo.size);
    switch (todo.job) {
    case work::copy:
        return s.time([n, in = s.input(), out = s.result(n)] { cuda_device::copy(in, out, n); });
    case work::transform:
        return cub_transform<u32>(s, n);
    case work::transform_bytes:
        return cub_transform<u8>(s, n);
    case work::reduce:
        return cub_reduce<u32, u32>(s, n);
    case work::reduce_bytes:
        return cub_reduce<u8, u32>(s, n);
    case work::reduce_shorts:
        return cub_reduce<u16, u32>(s, n);
    case work::reduce_floats:
        return cub_reduce<float, float>(s, n);
    case work::min_element:
        time_with_number<std::int64_t>(s, [n, in = s.input(), least = s.device.zeros<u32>(1)](
                                              void* scratch, std::size_t& room, auto* index) {
            return cub::DeviceReduce::ArgMin(scratch, room, in, least, index, n);
        });
        return;
    case work::scan:
        return cub_scan<u32>(s, n);
    case work::scan_bytes:
        return time_call(
            s, [n, in = s.input<u8>(), out = s.result(n)](void* scratch, std::size_t& room) {
                return cub::DeviceScan::ExclusiveScan(scratch, room, in, out, plus{}, 0U, n);
            });
    case work::scan_longs:
        return cub_scan<u64>(s, n);
    case work::copy_if:
        return cub_copy_if<u32>(s, n);
    case work::copy_if_bytes:
        return cub_copy_if<u8>(s, n);
    case work::stable_partition:
        return cub_partition(s, n);
    case work::unique:
        time_with_number(
            s, [n, in = s.input(), out = s.result(n)](void* scratch, std::size_t& room, u32* kept) {
                return cub::DeviceSelect::Unique(scratch, room, in, out, kept, n);
            });
        return;
    case work::reduce_by_key: {
        u32* const heads = s.result(n);
        u32* const sums = s.result(n);
        time_with_number(s, [=, keys = s.input(0),
                             values = s.input(1)](void* scratch, std::size_t& room, u32* runs) {
            return cub::DeviceReduce::ReduceByKey(scratch, room, keys, heads, values, sums, runs,
                                                  plus{}, n);
        });
        return;
    }
    case work::sort:
    case work::nth_element: // CUB has no selection.
        return cub_sort<u32>(s, n);
    case work::sort_floats:
        return cub_sort<float>(s, n);
    case work::sort_longs:
        return cub_sort<u64>(s, n);
    case work::sort_doubles:
        return cub_sort<double>(s, n);
    case work::sort_fractions:
        return time_call(s, [n, keys = s.in_place()](void* scratch, std::size_t& room) {
            return cub::DeviceMergeSort::StableSortKeys(scratch, room, keys, n,
                                                        is_smaller_fraction{});
        });
    case work::sort_by_key:
        return cub_sort_by_key<u32>(s, n);
    case work::sort_records:
        return cub_sort_by_key<record>(s, n);
    case work::histogram:
        return cub_histogram<u32>(s, n, word_bins);
    case work::histogram_bytes:
        return cub_histogram<u8>(s, n, byte_bins);
    case work::lower_bound:
        // CUB has no search of its own.
        return s.time([n, size = todo.inputs[0].size, table = s.input(0), values = s.input(1),
                       out = s.result(n)] {
            thrust::lower_bound(thrust::device, table, table + size, values, values + n, out);
        });
    case work::filtered_sum: {
        const auto in = thrust::make_zip_iterator(s.input(0), s.input(1), s.input(2), s.input(3));
        time_with_number<u64>(s, [=](void* scratch, std::size_t& room, u64* sum) {
            return cub::DeviceReduce::TransformReduce(scratch, room, in, sum, n, plus{}, revenue{},
                                                      u64{0});
        });
        return;
    }
    case work::count_hits:
        time_with_number(s, [n](void* scratch, std::size_t& room, u32* hits) {
            return cub::DeviceReduce::TransformReduce(
                scratch, room, thrust::counting_iterator<u32>{0}, hits, n, plus{}, is_hit{}, 0U);
        });
        return;
    case work::reduce_each:
        return cub_reduce_each(s, todo.segments());
    case work::sort_each:
        return cub_sort_each(s, n, todo.segments());
    case work::inclusive_scan_by_key:
        return time_call(s, [n, keys = s.input(0), values = s.input(1),
                             out = s.result(n)](void* scratch, std::size_t& room) {
            return cub::DeviceScan::InclusiveSumByKey(scratch, room, keys, values, out, n);
        });
    case work::exclusive_scan_by_key:
        return time_call(s, [n, keys = s.input(0), values = s.input(1),
                             out = s.result(n)](void* scratch, std::size_t& room) {
            return cub::DeviceScan::ExclusiveSumByKey(scratch, room, keys, values, out, n);
        });
    case work::merge:
        return time_call(s, [half = n / 2, a = s.input(0), b = s.input(1),
                             out = s.result(n)](void* scratch, std::size_t& room) {
            return cub::DeviceMerge::MergeKeys(scratch, room, a, half, b, half, out);
        });
    case work::top_k:
        return cub_top_k(s, n, todo.output_size);
    default:
        return;
    }
}

} // namespace

contender with_cub() { return make_contender("CUB", cuda_device{}, set_up_cub); }

} // namespace bench
