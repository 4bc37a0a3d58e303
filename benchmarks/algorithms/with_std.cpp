// The standard library, on one thread but for the search. Its results are what the others must
// give.
#include "callables.hpp"
#include "stage.hpp"

#include <algorithm>
#include <cstring>
#include <future>
#include <numeric>
#include <random>

namespace bench {
namespace {

class host_device {
public:
    template <class T>
    std::span<T> zeros(std::size_t size) {
        const auto array = std::make_shared<std::vector<T>>(size);
        owned_.push_back(array);
        return *array;
    }

    static void write(auto into, auto from) { std::ranges::copy(from, into.begin()); }
    static void copy(auto from, auto into, std::size_t size) { write(into, from.first(size)); }
    static void read(auto from, std::span<std::byte> into) {
        std::memcpy(into.data(), from.data(), into.size());
    }
    static void finish() {}

private:
    std::vector<std::shared_ptr<void>> owned_;
};

using host_stage = stage<host_device>;

template <class T>
void transform(host_stage& s, u32 n) {
    s.time([in = s.input<T>(), out = s.result<T>(n)] {
        std::ranges::transform(in, out.begin(), [](T x) { return static_cast<T>(triple{}(x)); });
    });
}

template <class T>
void reduce(host_stage& s) {
    s.time([in = s.input<T>()] { return std::accumulate(in.begin(), in.end(), 0U); });
}

template <class T>
void scan(host_stage& s, u32 n) {
    s.time([in = s.input<T>(), out = s.result<T>(n)] {
        std::inclusive_scan(in.begin(), in.end(), out.begin());
    });
}

template <class T>
void copy_if(host_stage& s, u32 n) {
    s.time([in = s.input<T>(), out = s.result<T>(n)] {
        return std::ranges::copy_if(in, out.begin(), is_odd{}).out - out.begin();
    });
}

void reduce_by_key(host_stage& s, u32 n) {
    const auto heads = s.result(n);
    const auto sums = s.result(n);
    s.time([=, keys = s.input(0), values = s.input(1)] {
        std::size_t runs = 0;
        for (u32 i = 0; i < n; ++i) {
            if (i == 0 || keys[i] != keys[i - 1]) {
                heads[runs] = keys[i];
                sums[runs++] = 0;
            }
            sums[runs - 1] += values[i];
        }
        return runs;
    });
}

template <class Key>
void sort(host_stage& s) {
    s.time([keys = s.in_place<Key>()] { std::ranges::sort(keys); });
}

template <class Value>
void sort_by_key(host_stage& s, u32 n) {
    const auto sorted_keys = s.result(n);
    const auto sorted_values = s.result<Value>(n);
    s.time([=, keys = s.input(0), values = s.input<Value>(1), order = s.device.zeros<u64>(n)] {
        // The index below each key keeps equal keys in their order.
        for (u32 i = 0; i < n; ++i) {
            order[i] = (u64{keys[i]} << 32U) | i;
        }
        std::ranges::sort(order);
        for (u32 i = 0; i < n; ++i) {
            sorted_keys[i] = static_cast<u32>(order[i] >> 32U);
            sorted_values[i] = values[static_cast<u32>(order[i])];
        }
    });
}

template <class T>
void histogram(host_stage& s, u32 bins) {
    s.time([in = s.input<T>(), counts = s.result(bins)] {
        std::ranges::fill(counts, 0U);
        for (const T bin : in) {
            ++counts[bin];
        }
    });
}

/// One thread would keep a GPU waiting for many seconds.
void lower_bound(host_stage& s, u32 n) {
    s.time([n, table = s.input(0), values = s.input(1), out = s.result(n)] {
        constexpr u32 parts = 16;
        std::vector<std::future<void>> searches;
        for (u32 first = 0; first < n; first += n / parts) {
            searches.push_back(std::async(std::launch::async, [&, first] {
                for (u32 i = first; i < first + (n / parts); ++i) {
                    out[i] = static_cast<u32>(std::ranges::lower_bound(table, values[i]) -
                                              table.begin());
                }
            }));
        }
    });
}

void reduce_each(host_stage& s, u32 segments) {
    s.time([in = s.input(0), offsets = s.input(1), sums = s.result(segments)] {
        for (std::size_t i = 0; i < sums.size(); ++i) {
            sums[i] = std::reduce(in.begin() + offsets[i], in.begin() + offsets[i + 1]);
        }
    });
}

void sort_each(host_stage& s) {
    s.time([keys = s.in_place(0), offsets = s.input(1)] {
        for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
            std::sort(keys.begin() + offsets[i], keys.begin() + offsets[i + 1]);
        }
    });
}

void scan_by_key(host_stage& s, u32 n, bool is_inclusive) {
    s.time([=, keys = s.input(0), values = s.input(1), out = s.result(n)] {
        u32 sum = 0;
        for (u32 i = 0; i < n; ++i) {
            const u32 before = i > 0 && keys[i] == keys[i - 1] ? sum : 0;
            sum = before + values[i];
            out[i] = is_inclusive ? sum : before;
        }
    });
}

template <class Operation>
void set_operation(host_stage& s, u32 n, Operation operation) {
    s.time([operation, a = s.input(0), b = s.input(1), out = s.result(n)] {
        return operation(a, b, out.begin()).out - out.begin();
    });
}

template <class T>
void reduce_by_index(host_stage& s, u32 bins) {
    s.time([indices = s.input(0), values = s.input<T>(1), sums = s.totals<T>(bins)] {
        for (std::size_t i = 0; i < indices.size(); ++i) {
            sums[indices[i]] += values[i];
        }
    });
}

void set_up(host_stage& s, const task& todo) {
    const u32 n = todo.size;
    switch (todo.job) {
    case work::copy:
        return s.time([in = s.input(), out = s.result(n)] { std::ranges::copy(in, out.begin()); });
    case work::transform:
        return transform<u32>(s, n);
    case work::transform_bytes:
        return transform<u8>(s, n);
    case work::reduce:
        return reduce<u32>(s);
    case work::reduce_bytes:
        return reduce<u8>(s);
    case work::reduce_shorts:
        return reduce<u16>(s);
    case work::reduce_floats:
        return s.time([in = s.input<float>()] {
            return static_cast<float>(std::accumulate(in.begin(), in.end(), 0.0));
        });
    case work::min_element:
        return s.time([in = s.input()] { return std::ranges::min_element(in) - in.begin(); });
    case work::scan:
        return scan<u32>(s, n);
    case work::scan_bytes:
        return s.time([in = s.input<u8>(), out = s.result(n)] {
            std::exclusive_scan(in.begin(), in.end(), out.begin(), 0U);
        });
    case work::scan_longs:
        return scan<u64>(s, n);
    case work::copy_if:
        return copy_if<u32>(s, n);
    case work::copy_if_bytes:
        return copy_if<u8>(s, n);
    case work::stable_partition:
        return s.time([all = s.in_place()] {
            return std::stable_partition(all.begin(), all.end(), is_odd{}) - all.begin();
        });
    case work::unique:
        return s.time(
            [all = s.in_place()] { return std::unique(all.begin(), all.end()) - all.begin(); });
    case work::reduce_by_key:
        return reduce_by_key(s, n);
    case work::sort:
        return sort<u32>(s);
    case work::sort_floats:
        return sort<float>(s);
    case work::sort_longs:
        return sort<u64>(s);
    case work::sort_doubles:
        return sort<double>(s);
    case work::sort_fractions:
        return s.time(
            [keys = s.in_place()] { std::ranges::stable_sort(keys, is_smaller_fraction{}); });
    case work::sort_by_key:
        return sort_by_key<u32>(s, n);
    case work::sort_records:
        return sort_by_key<record>(s, n);
    case work::histogram:
        return histogram<u32>(s, word_bins);
    case work::histogram_bytes:
        return histogram<u8>(s, byte_bins);
    case work::lower_bound:
        return lower_bound(s, n);
    case work::filtered_sum:
        return s.time([n, days = s.input(0), discounts = s.input(1), quantities = s.input(2),
                       prices = s.input(3)] {
            u64 sum = 0;
            for (u32 i = 0; i < n; ++i) {
                if (is_wanted{}(days[i], discounts[i], quantities[i])) {
                    sum += u64{prices[i]} * discounts[i];
                }
            }
            return sum;
        });
    case work::count_hits:
        return s.time([n] {
            u32 hits = 0;
            for (u32 i = 0; i < n; ++i) {
                hits += is_hit{}(i) ? 1U : 0U;
            }
            return hits;
        });
    case work::reduce_each:
        return reduce_each(s, todo.segments());
    case work::sort_each:
        return sort_each(s);
    case work::inclusive_scan_by_key:
    case work::exclusive_scan_by_key:
        return scan_by_key(s, n, todo.job == work::inclusive_scan_by_key);
    case work::merge:
        return s.time([a = s.input(0), b = s.input(1), out = s.result(n)] {
            std::ranges::merge(a, b, out.begin());
        });
    case work::set_union:
        return set_operation(s, n, std::ranges::set_union);
    case work::set_intersection:
        return set_operation(s, n, std::ranges::set_intersection);
    case work::set_difference:
        return set_operation(s, n, std::ranges::set_difference);
    case work::set_symmetric_difference:
        return set_operation(s, n, std::ranges::set_symmetric_difference);
    case work::remove_if:
        return s.time([all = s.in_place()] {
            return std::remove_if(all.begin(), all.end(), is_odd{}) - all.begin();
        });
    case work::find_if:
        return s.time([in = s.input()] { return std::ranges::find_if(in, is_odd{}) - in.begin(); });
    case work::any_of:
        return s.time([in = s.input()] { return std::ranges::any_of(in, is_odd{}); });
    case work::equal:
        return s.time([a = s.input(0), b = s.input(1)] { return std::ranges::equal(a, b); });
    case work::is_sorted:
        return s.time([in = s.input()] { return std::ranges::is_sorted(in); });
    case work::minmax_element:
        return s.time([in = s.input()] {
            const auto [least, greatest] = std::ranges::minmax_element(in);
            return both_places(least - in.begin(), greatest - in.begin());
        });
    case work::top_k:
        return s.time([in = s.input(), out = s.result(todo.output_size)] {
            std::partial_sort_copy(in.begin(), in.end(), out.begin(), out.end(), std::greater{});
        });
    case work::nth_element:
        return s.time(
            [n, all = s.in_place()] { std::ranges::nth_element(all, all.begin() + (n / 2)); });
    case work::reduce_by_index:
        return reduce_by_index<u32>(s, todo.output_size);
    case work::reduce_by_index_floats:
        return reduce_by_index<float>(s, todo.output_size);
    case work::random_floats:
        return s.time([out = s.result<float>(n)] {
            std::mt19937 engine{seed};
            std::ranges::generate(out,
                                  [&] { return std::uniform_real_distribution<float>{}(engine); });
        });
    case work::shuffle:
        return s.time([all = s.in_place()] { std::ranges::shuffle(all, std::mt19937{seed}); });
    }
}

} // namespace

contender with_std() { return make_contender("std", host_device{}, set_up); }

} // namespace bench
