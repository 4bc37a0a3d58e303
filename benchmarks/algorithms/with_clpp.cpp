#include "callables.hpp"
#include "opencl_device.hpp"
#include "stage.hpp"

#include <clpp.hpp>
#include <clpp/algorithms.hpp>
#include <clpp/detail/algorithms/device_profile.ipp>

namespace bench {
namespace {

namespace views = clpp::views;
using clpp::algorithms;
using clpp::detail::device_profile;
using clpp_stage = stage<opencl_device>;

/// What other GPUs would run, forced onto this one.
std::vector<std::pair<std::string, device_profile>> lesser_profiles(const device_profile& own) {
    device_profile not_waiting = own;
    not_waiting.groups_may_wait = false;
    device_profile emulating = not_waiting;
    emulating.sub_groups = {};
    return {{"no waiting", not_waiting}, {"local memory", emulating}};
}

template <class T>
void transform(clpp_stage& s, const algorithms& alg, u32 n) {
    s.time([alg, in = s.input<T>(), out = s.result<T>(n)] { alg.transform(in, out, triple{}); });
}

template <class T, class Sum>
void reduce(clpp_stage& s, const algorithms& alg) {
    s.time([alg, in = s.input<T>()] {
        if constexpr (std::is_same_v<T, Sum>) {
            return alg.reduce(in);
        } else {
            return alg.reduce(in, Sum{0});
        }
    });
}

template <class T>
void scan(clpp_stage& s, const algorithms& alg, u32 n) {
    s.time([alg, in = s.input<T>(), out = s.result<T>(n)] { alg.inclusive_scan(in, out); });
}

template <class T>
void copy_if(clpp_stage& s, const algorithms& alg, u32 n) {
    s.time(
        [alg, in = s.input<T>(), out = s.result<T>(n)] { return alg.copy_if(in, out, is_odd{}); });
}

template <class Key>
void sort(clpp_stage& s, const algorithms& alg) {
    s.time([alg, keys = s.in_place<Key>()] { alg.sort(keys); });
}

template <class Value>
void sort_by_key(clpp_stage& s, const algorithms& alg) {
    const auto keys = s.in_place(0);
    const auto values = s.in_place<Value>(1);
    s.time([=] { alg.sort_by_key(keys, values); });
}

template <class T>
void histogram(clpp_stage& s, const algorithms& alg, u32 bins) {
    s.time([alg, in = s.input<T>(), counts = s.result(bins)] { alg.histogram(in, counts); });
}

void filtered_sum(clpp_stage& s, const algorithms& alg) {
    const auto revenue = [](auto day, auto discount, auto quantity, auto price) {
        return clpp::select(is_wanted{}(day, discount, quantity),
                            clpp::convert<u64>(price) * discount, u64{0});
    };
    const auto terms =
        views::zip_transform(revenue, s.input(0), s.input(1), s.input(2), s.input(3));
    s.time([=] { return alg.reduce(terms); });
}

template <class T>
void reduce_by_index(clpp_stage& s, const algorithms& alg, u32 bins) {
    s.time([alg, indices = s.input(0), values = s.input<T>(1), sums = s.totals<T>(bins)] {
        alg.reduce_by_index(indices, values, sums);
    });
}

/// Times `call(first input, second input, output)`.
template <class Call>
void combine(clpp_stage& s, u32 n, const Call& call) {
    s.time([call, a = s.input(0), b = s.input(1), out = s.result(n)] { return call(a, b, out); });
}

void set_up(clpp_stage& s, const task& todo, const algorithms& alg) {
    const u32 n = todo.size;
    switch (todo.job) {
    case work::copy:
        return s.time([q = s.device.q, in = s.input(), out = s.result(n)] { q.copy(in, out); });
    case work::transform:
        return transform<u32>(s, alg, n);
    case work::transform_bytes:
        return transform<u8>(s, alg, n);
    case work::reduce:
        return reduce<u32, u32>(s, alg);
    case work::reduce_bytes:
        return reduce<u8, u32>(s, alg);
    case work::reduce_shorts:
        return reduce<u16, u32>(s, alg);
    case work::reduce_floats:
        return reduce<float, float>(s, alg);
    case work::min_element:
        return s.time([alg, in = s.input()] { return alg.min_element(in); });
    case work::scan:
        return scan<u32>(s, alg, n);
    case work::scan_bytes:
        return s.time(
            [alg, in = s.input<u8>(), out = s.result(n)] { alg.exclusive_scan(in, out, 0U); });
    case work::scan_longs:
        return scan<u64>(s, alg, n);
    case work::copy_if:
        return copy_if<u32>(s, alg, n);
    case work::copy_if_bytes:
        return copy_if<u8>(s, alg, n);
    case work::stable_partition:
        return s.time([alg, all = s.in_place()] { return alg.stable_partition(all, is_odd{}); });
    case work::unique:
        return s.time([alg, all = s.in_place()] { return alg.unique(all); });
    case work::reduce_by_key: {
        const auto heads = s.result(n);
        const auto sums = s.result(n);
        return s.time([=, keys = s.input(0), values = s.input(1)] {
            return alg.reduce_by_key(keys, values, heads, sums);
        });
    }
    case work::sort:
        return sort<u32>(s, alg);
    case work::sort_floats:
        return sort<float>(s, alg);
    case work::sort_longs:
        return sort<u64>(s, alg);
    case work::sort_doubles:
        return sort<double>(s, alg);
    case work::sort_fractions:
        return s.time([alg, keys = s.in_place()] { alg.sort(keys, is_smaller_fraction{}); });
    case work::sort_by_key:
        return sort_by_key<u32>(s, alg);
    case work::sort_records:
        return sort_by_key<record>(s, alg);
    case work::histogram:
        return histogram<u32>(s, alg, word_bins);
    case work::histogram_bytes:
        return histogram<u8>(s, alg, byte_bins);
    case work::lower_bound:
        return s.time([alg, table = s.input(0), values = s.input(1), out = s.result(n)] {
            alg.lower_bound(table, values, out);
        });
    case work::filtered_sum:
        return filtered_sum(s, alg);
    case work::count_hits:
        return s.time([alg, n] { return alg.count_if(views::iota(0U, n), is_hit{}); });
    case work::reduce_each:
        return combine(s, todo.segments(), [alg](auto& values, auto& offsets, auto& sums) {
            alg.reduce_each(values | views::segments(offsets), sums);
        });
    case work::sort_each:
        return s.time([alg, keys = s.in_place(0), offsets = s.input(1)] {
            alg.sort_each(keys | views::segments(offsets));
        });
    case work::inclusive_scan_by_key:
        return combine(s, n, [alg](auto&... all) { alg.inclusive_scan_by_key(all...); });
    case work::exclusive_scan_by_key:
        return combine(s, n, [alg](auto&... all) { alg.exclusive_scan_by_key(all...); });
    case work::merge:
        return combine(s, n, [alg](auto&... all) { alg.merge(all...); });
    case work::set_union:
        return combine(s, n, [alg](auto&... all) { return alg.set_union(all...); });
    case work::set_intersection:
        return combine(s, n, [alg](auto&... all) { return alg.set_intersection(all...); });
    case work::set_difference:
        return combine(s, n, [alg](auto&... all) { return alg.set_difference(all...); });
    case work::set_symmetric_difference:
        return combine(s, n, [alg](auto&... all) { return alg.set_symmetric_difference(all...); });
    case work::remove_if:
        return s.time([alg, all = s.in_place()] { return alg.remove_if(all, is_odd{}); });
    case work::find_if:
        return s.time([alg, in = s.input()] { return alg.find_if(in, is_odd{}); });
    case work::any_of:
        return s.time([alg, in = s.input()] { return alg.any_of(in, is_odd{}); });
    case work::equal:
        return s.time([alg, a = s.input(0), b = s.input(1)] { return alg.equal(a, b); });
    case work::is_sorted:
        return s.time([alg, in = s.input()] { return alg.is_sorted(in); });
    case work::minmax_element:
        return s.time([alg, in = s.input()] {
            const auto [least, greatest] = alg.minmax_element(in);
            return both_places(least, greatest);
        });
    case work::top_k:
        return s.time(
            [alg, in = s.input(), out = s.result(todo.output_size)] { alg.top_k(in, out); });
    case work::nth_element:
        return s.time([alg, n, all = s.in_place()] { alg.nth_element(all, n / 2); });
    case work::reduce_by_index:
        return reduce_by_index<u32>(s, alg, todo.output_size);
    case work::reduce_by_index_floats:
        return reduce_by_index<float>(s, alg, todo.output_size);
    case work::random_floats:
        return s.time([alg, n, out = s.result<float>(n)] {
            alg.copy(views::random(n, seed, clpp::uniform{0.0F, 1.0F}), out);
        });
    case work::shuffle:
        return s.time([alg, all = s.in_place()] { alg.shuffle(all, seed); });
    }
}

contender with_profile(std::string name, const clpp::queue& q, const device_profile& profile) {
    return make_contender(std::move(name), opencl_device{q},
                          [alg = make_algorithms(q, profile)](clpp_stage& s, const task& todo) {
                              // Each race is to show the scratch memory that it needs itself.
                              alg.release_scratch();
                              s.scratch_bytes = [alg] { return alg.scratch_bytes(); };
                              set_up(s, todo, alg);
                          });
}

} // namespace

std::vector<contender> with_clpp(const clpp::queue& q, bool is_gpu) {
    const device_profile own = clpp::detail::profile_of(q.get_info<CL_QUEUE_DEVICE>());
    std::vector<contender> all{with_profile("clpp", q, own)};
    if (is_gpu) {
        for (const auto& [name, profile] : lesser_profiles(own)) {
            all.push_back(with_profile(name, q, profile));
        }
    }
    return all;
}

std::function<void()> first_sort(const clpp::queue& q, const std::filesystem::path& folder) {
    return [q, keys = q.filled(1 << 16, 1), cache = clpp::program_cache{folder}] {
        algorithms{q, cache}.sort(keys);
        q.finish();
    };
}

} // namespace bench
