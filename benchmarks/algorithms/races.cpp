#include "races.hpp"

#include "mix.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace bench {
namespace {

template <class T = u32>
column tabulate(u32 size, auto&& element_at) {
    const auto all = std::make_shared<std::vector<T>>(size);
    for (u64 i = 0; i < size; ++i) {
        (*all)[i] = static_cast<T>(element_at(i));
    }
    return {{all, all->data()}, size};
}

/// Random words, sorted by digits, because `std::sort` would take seconds.
std::vector<u32> sorted_words(u32 size) {
    std::vector<u32> all(size);
    std::vector<u32> other(size);
    std::ranges::generate(all, [i = 0U]() mutable { return static_cast<u32>(mix(i++)); });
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
    return tabulate(n, [all = sorted_words(n)](u64 i) { return all[i]; });
}

column uneven_table(u32 n) { return table((n / 10 * 7) | 1U); }

/// Keys rise by 0, 1 or 2. So a third are duplicates, and two halves share two thirds of theirs.
template <u64 Half>
column sorted_half(u32 n) {
    return tabulate(n / 2,
                    [key = u64{0}](u64 i) mutable { return key += mix((2 * i) + Half) % 3; });
}

template <u32 Length>
column even_offsets(u32 n) {
    return tabulate((n / Length) + 1, [](u64 i) { return i * Length; });
}

/// The lengths follow a power law: a quarter are 0, half are below 3, and one in 33,000 is above
/// 100,000.
column skewed_offsets(u32 n) {
    constexpr u64 longest = 500'000;
    std::vector<u64> all{0};
    while (all.back() < n) {
        const u64 length = ((u64{3} << 32U) / ((mix(~all.size()) >> 32U) + 1)) - 3;
        all.push_back(std::min<u64>(all.back() + std::min(length, longest), n));
    }
    return tabulate(static_cast<u32>(all.size()), [&](u64 i) { return all[i]; });
}

column even_but_at(u32 n, u32 place) {
    return tabulate(n, [place](u64 i) { return i == place ? 1 : mix(i) << 1U; });
}

column all_even(u32 n) { return even_but_at(n, n); }
column one_odd_last(u32 n) { return even_but_at(n, n - 100); }
column one_odd_early(u32 n) { return even_but_at(n, n / 100); }

/// The libraries differ on which of several equal extremes they find.
column unique_extremes(u32 n) {
    return tabulate(n, [n](u64 i) {
        if (i == n / 3 || i == n - (n / 3)) {
            return i == n / 3 ? 0U : ~0U;
        }
        return std::clamp(static_cast<u32>(mix(i)), 1U, ~0U - 1);
    });
}

template <u32 Count>
column bins(u32 n) {
    return tabulate(n, [](u64 i) { return mix(~i) % Count; });
}

/// The sum of a bin stays below 2^24, so it is exact in any order.
column small_whole_floats(u32 n) {
    return tabulate<float>(n, [](u64 i) { return static_cast<u32>(mix(i) % 4); });
}

race scored(race one) {
    one.is_scored = true;
    return one;
}

race open_to_all(race one) {
    one.is_open = true;
    return one;
}

race against(std::string_view peer, race one) {
    one.peer = peer;
    return one;
}

race into(u32 output_size, race one) {
    one.output_size = output_size;
    return one;
}

race growing(race one) {
    one.shows_growth = true;
    return one;
}

std::vector<race> basic_races() {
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

/// Segments, merges, searches, selections and random numbers.
std::vector<race> further_races() {
    const std::vector<generator> halves{sorted_half<0>, sorted_half<1>};
    const auto against_thrust = [](race one) { return against("Thrust", std::move(one)); };
    return {
        growing({"reduce_each_8", 26, work::reduce_each, {words, even_offsets<8>}}),
        {"reduce_each_1024", 26, work::reduce_each, {words, even_offsets<1024>}},
        {"reduce_each_huge", 26, work::reduce_each, {words, even_offsets<1U << 20U>}},
        growing({"reduce_each_skewed", 26, work::reduce_each, {words, skewed_offsets}}),
        growing({"sort_each_8", 26, work::sort_each, {words, even_offsets<8>}}),
        {"sort_each_1024", 26, work::sort_each, {words, even_offsets<1024>}},
        {"sort_each_huge", 26, work::sort_each, {words, even_offsets<1U << 20U>}},
        growing({"sort_each_skewed", 26, work::sort_each, {words, skewed_offsets}}),
        {"inclusive_scan_by_key_runs_of_4", 26, work::inclusive_scan_by_key, {runs<4>, words}},
        {"inclusive_scan_by_key_runs_of_1000",
         26,
         work::inclusive_scan_by_key,
         {runs<1000>, words}},
        {"exclusive_scan_by_key_runs_of_4", 26, work::exclusive_scan_by_key, {runs<4>, words}},
        {"exclusive_scan_by_key_runs_of_1000",
         26,
         work::exclusive_scan_by_key,
         {runs<1000>, words}},

        {"merge", 26, work::merge, halves},
        growing(against_thrust({"set_union", 26, work::set_union, halves})),
        against_thrust({"set_intersection", 26, work::set_intersection, halves}),
        against_thrust({"set_difference", 26, work::set_difference, halves}),
        against_thrust({"set_symmetric_difference", 26, work::set_symmetric_difference, halves}),

        against_thrust({"remove_if", 26, work::remove_if, {words}}),
        against_thrust({"find_if_last", 26, work::find_if, {one_odd_last}}),
        against_thrust({"find_if_early", 26, work::find_if, {one_odd_early}}),
        against_thrust({"any_of", 26, work::any_of, {all_even}}),
        against_thrust({"equal", 26, work::equal, {words, words}}),
        against_thrust({"is_sorted", 26, work::is_sorted, {rising}}),
        against_thrust({"minmax_element", 26, work::minmax_element, {unique_extremes}}),

        {"sort", 26, work::sort, {words}},
        growing(into(100, {"top_k_100", 26, work::top_k, {words}})),
        into(100'000, {"top_k_100000", 26, work::top_k, {words}}),
        {"nth_element", 26, work::nth_element, {words}},

        against_thrust(
            into(16, {"reduce_by_index_16", 26, work::reduce_by_index, {bins<16>, words}})),
        against_thrust(
            into(4096, {"reduce_by_index_4096", 26, work::reduce_by_index, {bins<4096>, words}})),
        against_thrust(into(16, {"reduce_by_index_floats_16",
                                 26,
                                 work::reduce_by_index_floats,
                                 {bins<16>, small_whole_floats}})),
        against_thrust(into(4096, {"reduce_by_index_floats_4096",
                                   26,
                                   work::reduce_by_index_floats,
                                   {bins<4096>, small_whole_floats}})),

        {"copy", 26, work::copy, {words}},
        against("cuRAND", {"random_floats", 26, work::random_floats, {}}),
        against_thrust({"shuffle", 26, work::shuffle, {indices}}),
    };
}

constexpr unsigned largest_power_on_cpu(work job) {
    const bool is_slow = job == work::sort_fractions || job == work::sort_records ||
                         job == work::lower_bound || job == work::sort_each ||
                         job == work::nth_element || job == work::shuffle;
    return is_slow ? 22 : 24;
}

} // namespace

std::vector<race> races_for(bool is_gpu) {
    std::vector<race> all;
    const auto add_if_new = [&](const race& one) {
        if (std::ranges::none_of(all, [&](const race& other) {
                return other.name == one.name && other.power == one.power;
            })) {
            all.push_back(one);
        }
    };
    for (const auto& group : {basic_races(), further_races()}) {
        for (race one : group) {
            one.power = is_gpu ? one.power : std::min(one.power, largest_power_on_cpu(one.job));
            add_if_new(one);
            if (one.shows_growth) {
                one.power -= 3;
                add_if_new(one);
            }
        }
    }
    return all;
}

task input_cache::task_of(const race& one) {
    task todo{one.job, 1U << one.power, {}, one.output_size};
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
