#include "callables.hpp"
#include "opencl_device.hpp"
#include "stage.hpp"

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

/// A CPU does best with a row for each work-item. On a GPU, neighbours would then read far apart.
void sum_rows(clpp_stage& s, const algorithms& alg, u32 n, bool is_gpu) {
    const auto in = s.input();
    if (!is_gpu) {
        return s.time([=, sums = s.result(n / row_length)] {
            alg.transform(in | views::chunk(row_length), sums,
                          [](auto row) { return clpp::fold(row, 0U, std::plus{}); });
        });
    }
    // An output that is shorter than the input would cost a pass to count the rows.
    const auto sums = s.result(n);
    s.outputs.back().size = n / row_length;
    s.time([=, count = s.device.zeros<u32>(1)] {
        const auto rows =
            views::iota(0U, n) | views::transform([](auto i) { return i / u32{row_length}; });
        alg.into(count).reduce_by_key(rows, in, clpp::discard, sums);
    });
}

/// There is no sort of rows, so each key gets the number of its row above it.
void sort_rows(clpp_stage& s, const algorithms& alg, u32 n) {
    s.time([alg, n, in = s.input(), wide = s.device.zeros<u64>(n), out = s.result(n)] {
        alg.transform(views::iota(0U, n), in, wide, [](auto i, auto key) {
            return (clpp::convert<u64>(i / u32{row_length}) << 32U) | key;
        });
        alg.sort(wide);
        alg.copy(wide, out);
    });
}

/// There is no merge either. Each work-item finds by bisection how many keys of the left half come
/// before its piece of the output, and merges that piece.
void merge(clpp_stage& s, const algorithms& alg, u32 n, bool is_gpu) {
    const u32 piece = is_gpu ? 8 : 1024;
    const u32 half = n / 2;
    const auto in = s.input();
    const auto merge_piece = [=, left = in.part(0, half), right = in.part(half, half),
                              out = s.result(n)](auto index) {
        const auto first = index * piece;
        const auto bounds = clpp::loop(
            std::pair{max(first, half) - half, min(first, half)},
            [](auto range) { return range.first < range.second; },
            [&](auto range) {
                const auto middle = (range.first + range.second) / 2U;
                const auto is_before =
                    clpp::lookup(left, middle) <= clpp::lookup(right, first - middle - 1U);
                return clpp::select(is_before, std::pair{middle + 1U, range.second},
                                    std::pair{range.first, middle});
            });
        clpp::fold(views::iota(0U, piece), bounds.first, [&](auto taken, auto step) {
            const auto a = clpp::lookup(left, taken, ~0U);
            const auto b = clpp::lookup(right, first + step - taken, ~0U);
            clpp::store(out, first + step, min(a, b));
            return taken + clpp::convert<u32>(a <= b);
        });
    };
    s.time([=] { alg.for_each(views::iota(0U, n / piece), merge_piece); });
}

void set_up(clpp_stage& s, const task& todo, const algorithms& alg, bool is_gpu) {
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
    case work::sum_rows:
        return sum_rows(s, alg, n, is_gpu);
    case work::sort_rows:
        return sort_rows(s, alg, n);
    case work::merge:
        return merge(s, alg, n, is_gpu);
    }
}

contender with_profile(std::string name, const clpp::queue& q, const device_profile& profile,
                       bool is_gpu) {
    return make_contender(
        std::move(name), opencl_device{q},
        [alg = make_algorithms(q, profile), is_gpu](clpp_stage& s, const task& todo) {
            // Each race is to show the scratch memory that it needs itself.
            alg.release_scratch();
            s.scratch_bytes = [alg] { return alg.scratch_bytes(); };
            set_up(s, todo, alg, is_gpu);
        });
}

} // namespace

std::vector<contender> with_clpp(const clpp::queue& q, bool is_gpu) {
    const device_profile own = clpp::detail::profile_of(q.get_info<CL_QUEUE_DEVICE>());
    std::vector<contender> all{with_profile("clpp", q, own, is_gpu)};
    if (is_gpu) {
        for (const auto& [name, profile] : lesser_profiles(own)) {
            all.push_back(with_profile(name, q, profile, is_gpu));
        }
    }
    return all;
}

} // namespace bench
