#include "races.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace bench {
namespace {

/// The hash of SplitMix64.
u64 mix(u64 x) {
    x += 0x9E37'79B9'7F4A'7C15;
    x = (x ^ (x >> 30U)) * 0xBF58'476D'1CE4'E5B9;
    x = (x ^ (x >> 27U)) * 0x94D0'49BB'1331'11EB;
    return x ^ (x >> 31U);
}

template <class T = u32>
column tabulate(u32 size, auto&& element_at) {
    const auto all = std::make_shared<std::vector<T>>(size);
    for (u64 i = 0; i < size; ++i) {
        (*all)[i] = static_cast<T>(element_at(i));
    }
    return {{all, all->data()}, size};
}

/// The random words from `first` on, sorted by digits, because `std::sort` would take seconds.
std::vector<u32> sorted_words(u32 first, u32 size) {
    std::vector<u32> all(size);
    std::vector<u32> other(size);
    std::ranges::generate(all, [&] { return static_cast<u32>(mix(first++)); });
    for (const unsigned shift : {0U, 11U, 22U}) {
        std::array<u32, 2048> places{};
        const auto place_of = [&](u32 x) -> u32& { return places[(x >> shift) % places.size()]; };
        std::ranges::for_each(all, [&](u32 x) { ++place_of(x); });
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        std::ranges::for_each(all, [&](u32 x) { other[place_of(x)++] = x; });
        all.swap(other);
    }
    return all;
}

column bytes(u32 n) { return tabulate<u8>(n, mix); }
column shorts(u32 n) { return tabulate<u16>(n, mix); }
column words(u32 n) { return tabulate(n, mix); }
column longs(u32 n) { return tabulate<u64>(n, mix); }
column sevens(u32 n) {
    return tabulate<u8>(n, [](u64) { return 7; });
}
column indices(u32 n) {
    return tabulate(n, [](u64 i) { return i; });
}
column rising(u32 n) {
    return tabulate(n, [](u64 i) { return i * 61; });
}
column short_keys(u32 n) {
    return tabulate(n, [](u64 i) { return mix(i) & 0xFFFFU; });
}
column days(u32 n) {
    return tabulate(n, [](u64 i) { return mix(i) % 2526; });
}
column discounts(u32 n) {
    return tabulate(n, [](u64 i) { return mix(~i) % 11; });
}
column quantities(u32 n) {
    return tabulate(n, [](u64 i) { return mix(i * 3) % 50; });
}

/// One bit in sixteen is set.
column skewed(u32 n) {
    return tabulate(n, [](u64 i) {
        const u64 both = mix(i) & mix(~i);
        return both & (both >> 32U);
    });
}

/// There is no zero and no NaN, whose order the libraries differ on.
column floats(u32 n) {
    return tabulate<float>(n, [](u64 i) {
        return std::bit_cast<float>(static_cast<u32>(mix(i) & 0xBFFF'FFFFU) | (1U << 23U));
    });
}

column floats_below_one(u32 n) {
    return tabulate<float>(n, [](u64 i) { return static_cast<float>(mix(i) >> 40U) * 0x1p-24F; });
}

column doubles(u32 n) {
    return tabulate<double>(
        n, [](u64 i) { return static_cast<double>(static_cast<std::int64_t>(mix(i))) * 1e-9; });
}

column records(u32 n) {
    return tabulate<record>(n, [](u64 i) {
        return record{{static_cast<u32>(i), 1, 2, 3, 4, 5, 6, static_cast<u32>(~i)}};
    });
}

template <u32 MeanLength>
column runs(u32 n) {
    return tabulate(n, [key = 0U](u64 i) mutable { return key += mix(i) % MeanLength == 0; });
}

/// Nine in ten fall into one bin.
column crowded_bins(u32 n) {
    return tabulate(n, [](u64 i) { return mix(~i) % 10 == 0 ? mix(i) % word_bins : 12345; });
}

column table(u32 n) {
    return tabulate(n, [all = sorted_words(0, n)](u64 i) { return all[i]; });
}

column uneven_table(u32 n) { return table((n / 10 * 7) | 1U); }

column sorted_halves(u32 n) {
    const u32 half = n / 2;
    const std::array halves{sorted_words(0, half), sorted_words(half, half)};
    return tabulate(n, [&](u64 i) { return halves[i / half][i % half]; });
}

race scored(race one) {
    one.is_scored = true;
    return one;
}

race open_to_all(race one) {
    one.is_open = true;
    return one;
}

std::vector<race> gpu_races() {
    std::vector<race> all{
        open_to_all({"copy", 28, work::copy, {words}}),
        open_to_all({"sort_short_keys", 28, work::sort, {short_keys}}),
        open_to_all({"sort_floats", 28, work::sort_floats, {floats}}),
        open_to_all({"sort_longs", 27, work::sort_longs, {longs}}),

        scored({"sort", 10, work::sort, {words}}),
        scored({"sort", 13, work::sort, {words}}),
        scored({"sort_skewed", 26, work::sort, {skewed}}),
        scored({"sort_sorted", 26, work::sort, {rising}}),
        scored({"sort_doubles", 26, work::sort_doubles, {doubles}}),
        scored({"sort_comparator", 26, work::sort_fractions, {words}}),
        scored({"sort_by_key_32_bytes", 24, work::sort_records, {words, records}}),
        scored({"reduce_by_key_runs_of_4", 26, work::reduce_by_key, {runs<4>, words}}),
        scored({"reduce_by_key_runs_of_1000", 26, work::reduce_by_key, {runs<1000>, words}}),
        scored({"unique", 26, work::unique, {runs<4>}}),
        scored({"min_element", 26, work::min_element, {words}}),
        scored({"reduce_bytes", 28, work::reduce_bytes, {bytes}}),
        scored({"histogram_bytes", 28, work::histogram_bytes, {bytes}}),
        scored({"histogram_one_value", 28, work::histogram_bytes, {sevens}}),
        scored({"scan_bytes", 26, work::scan_bytes, {bytes}}),
        scored({"scan_longs", 26, work::scan_longs, {longs}}),
        scored({"lower_bound", 24, work::lower_bound, {table, words}}),
        scored({"job_filtered_sum", 26, work::filtered_sum, {days, discounts, quantities, words}}),
        scored({"job_count_indices", 28, work::count_hits, {}}),
        scored({"job_sum_rows", 26, work::sum_rows, {words}}),
        scored({"job_sort_rows", 26, work::sort_rows, {words}}),
        scored({"job_merge", 26, work::merge, {sorted_halves}}),

        {"transform_bytes", 28, work::transform_bytes, {bytes}},
        {"copy_if_bytes", 28, work::copy_if_bytes, {bytes}},
        {"reduce_shorts", 27, work::reduce_shorts, {shorts}},
        {"reduce_floats", 26, work::reduce_floats, {floats_below_one}},
        {"sort", 12, work::sort, {words}},
        {"sort_comparator", 10, work::sort_fractions, {words}},
        {"sort_comparator", 22, work::sort_fractions, {words}},
        {"stable_partition", 26, work::stable_partition, {words}},
        {"histogram_crowded", 24, work::histogram, {crowded_bins}},
        {"lower_bound_uneven", 24, work::lower_bound, {uneven_table, words}},
    };
    for (const unsigned power : {28U, 22U, 16U}) {
        const bool is_scored = power == 28;
        all.insert(
            all.end(),
            {open_to_all({"transform", power, work::transform, {words}}),
             open_to_all({"reduce", power, work::reduce, {words}, is_scored}),
             open_to_all({"scan", power, work::scan, {words}, is_scored}),
             open_to_all({"copy_if", power, work::copy_if, {words}, is_scored}),
             open_to_all({"sort", power, work::sort, {words}, is_scored}),
             open_to_all({"sort_by_key", power, work::sort_by_key, {words, indices}, is_scored})});
    }
    return all;
}

constexpr unsigned largest_power_on_cpu(work job) {
    const bool is_slow = job == work::sort_fractions || job == work::sort_records ||
                         job == work::sort_rows || job == work::lower_bound;
    return is_slow ? 22 : 24;
}

} // namespace

std::vector<race> races_for(bool is_gpu) {
    std::vector<race> all;
    for (race one : gpu_races()) {
        one.power = is_gpu ? one.power : std::min(one.power, largest_power_on_cpu(one.job));
        if (std::ranges::none_of(all, [&](const race& other) {
                return other.name == one.name && other.power == one.power;
            })) {
            all.push_back(std::move(one));
        }
    }
    return all;
}

task input_cache::task_of(const race& one) {
    task todo{one.job, 1U << one.power, {}};
    for (const generator make : one.inputs) {
        column& kept = made_[make][todo.size];
        if (!kept.elements) {
            kept = make(todo.size);
        }
        todo.inputs.push_back(kept);
    }
    return todo;
}

} // namespace bench
