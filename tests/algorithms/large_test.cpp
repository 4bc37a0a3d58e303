// Hidden, as they need a GPU with 20 GB: algorithms_tests "[large]".
#include "fixture.hpp"

#include <map>
#include <string>

namespace {

struct with_large_device : test::on_each_path {
    clpp::algorithms alg{q};

    void fill_at_random(const clpp::buffer<cl_uint>& b, cl_uint seed) const {
        alg.iota(b, seed);
        alg.transform(b, b, [](auto x) {
            x = (x ^ (x >> 16U)) * 0x45D9F3BU;
            x = (x ^ (x >> 16U)) * 0x45D9F3BU;
            return x ^ (x >> 16U);
        });
    }

    /// Tells permutations of one set of keys from those of another.
    [[nodiscard]] cl_ulong fingerprint(const clpp::buffer<cl_uint>& b) const {
        return alg.transform_reduce(b, cl_ulong{0}, std::plus{},
                                    [](auto x) { return x * clpp::convert<cl_ulong>(x); });
    }

    [[nodiscard]] cl_uint count_descents(const clpp::buffer<cl_uint>& b) const {
        return alg.transform_reduce(b.part(0, b.size() - 1), b.part(1, b.size() - 1), 0U,
                                    std::plus{}, std::greater{});
    }

    template <class Range>
    [[nodiscard]] cl_uint count_differences(const Range& a, const Range& b) const {
        return alg.transform_reduce(a, b, 0U, std::plus{}, std::not_equal_to{});
    }

    /// Whether the differences of neighbouring sums are the values.
    [[nodiscard]] bool is_scan_of(const clpp::buffer<cl_uint>& values,
                                  const clpp::buffer<cl_uint>& sums) const {
        const std::size_t n = values.size() - 1;
        const clpp::buffer<cl_uchar> wrong{ctx, n};
        alg.transform(values.part(1, n), sums.part(0, n), sums.part(1, n), wrong,
                      [](auto x, auto before, auto through) { return before + x != through; });
        return q.read(values.part(0, 1)) == q.read(sums.part(0, 1)) && alg.reduce(wrong, 0U) == 0;
    }
};

} // namespace

TEST_CASE_METHOD(with_large_device, "ranges beyond 2^32 bytes", "[.][large]") {
    alg = choose_path();
    const std::size_t n = (std::size_t{1} << 30U) + 12'345;
    SKIP_IF(dev.get_info<CL_DEVICE_MAX_MEM_ALLOC_SIZE>() < 5 * n, "the device is too small");
    const clpp::buffer<cl_uint> keys{ctx, n};
    const clpp::buffer<cl_uint> other{ctx, n};
    fill_at_random(keys, 0);
    alg.inclusive_scan(keys, other);
    CHECK(is_scan_of(keys, other));

    const auto is_most = [](auto x) { return x != 0U; };
    CHECK(alg.copy_if(keys, other, is_most) == n - 1);
    CHECK(q.read(other.part(n - 2, 1)) == q.read(keys.part(n - 1, 1)));

    const cl_ulong before = fingerprint(keys);
    alg.sort(keys);
    CHECK(count_descents(keys) == 0);
    CHECK(fingerprint(keys) == before);
}

TEST_CASE_METHOD(with_large_device, "more elements than 32 bits count are refused",
                 "[.][large][too-many-elements]") {
    const std::size_t n = (std::size_t{1} << 32U) + 1;
    SKIP_IF(dev.get_info<CL_DEVICE_MAX_MEM_ALLOC_SIZE>() < n, "the device is too small");
    const clpp::buffer<cl_uchar> bytes{ctx, n};
    CHECK_ERROR(clpp::argument_error, alg.reduce(bytes), "4294967297", "at most 4000000000");
    const auto most = bytes.part(5, 4'000'000'000);
    alg.iota(most);
    CHECK(alg.reduce(most, cl_ulong{0}) == 4'000'000'000 / 256 * (255 * 256 / 2));
    alg.sort(most);
    CHECK(alg.max_element(most) == 4'000'000'000 / 256 * 255);
}

TEST_CASE_METHOD(with_large_device, "a thousand scans, selections and sorts are all right",
                 "[.][large][repeats]") {
    alg = choose_path();
    const clpp::buffer<cl_uint> keys{ctx, (1 << 22) + 77};
    const clpp::buffer<cl_uint> other{ctx, keys.size()};
    const clpp::buffer<cl_uint> firsts{ctx, keys.size()};
    const auto is_odd = [](auto x) { return x % 2U == 1U; };
    const auto run_of = [](auto x) { return x >> 12U; };
    std::map<std::string, int> right;
    for (cl_uint round = 0; round < 1000; ++round) {
        fill_at_random(keys, round << 22U);
        const cl_ulong before = fingerprint(keys);
        alg.inclusive_scan(keys, other);
        right["scan"] += is_scan_of(keys, other) ? 1 : 0;

        // The partition's front is what was copied.
        const std::size_t odd = alg.copy_if(keys, other, is_odd);
        const bool agree = alg.stable_partition(keys, is_odd) == odd;
        right["selections"] +=
            agree && count_differences(keys.part(0, odd), other.part(0, odd)) == 0 ? 1 : 0;

        // The two sorts agree, and a third brings the keys along as its values.
        q.copy(keys, other);
        q.copy(keys, firsts);
        alg.sort(other, [](auto a, auto b) { return !(a >= b); });
        alg.sort_by_key(q.clone(keys), firsts);
        alg.sort(keys);
        right["sorts"] += count_descents(keys) == 0 && fingerprint(keys) == before &&
                                  count_differences(keys, other) == 0 &&
                                  count_differences(keys, firsts) == 0
                              ? 1
                              : 0;

        const cl_uint total = alg.reduce(keys);
        const auto runs = keys | views::transform(run_of);
        const std::size_t count = alg.reduce_by_key(runs, keys, firsts, other);
        alg.copy(runs, keys);
        right["runs"] += alg.unique(keys) == count && alg.reduce(other.part(0, count)) == total &&
                                 count_differences(keys.part(0, count), firsts.part(0, count)) == 0
                             ? 1
                             : 0;
    }
    CHECK(right == std::map<std::string, int>{
                       {"scan", 1000}, {"selections", 1000}, {"sorts", 1000}, {"runs", 1000}});
}

TEST_CASE_METHOD(with_large_device, "segments, merges and searches reach the last index",
                 "[.][large][last-index]") {
    alg = choose_path();
    constexpr cl_uint n = 4'000'000'000;
    SKIP_IF(dev.get_info<CL_DEVICE_MAX_MEM_ALLOC_SIZE>() < n, "the device is too small");
    const auto indices = views::iota(0U, n);
    CHECK(alg.find_if(indices, [](auto i) { return i >= 3'999'999'998U; }) == n - 2);

    const clpp::buffer<cl_uint> two{ctx, 2};
    alg.top_k(indices, two);
    CHECK(q.read(two) == std::vector{n - 1, n - 2});
    const auto offsets = clpp::make_buffer(ctx, {1U, n - 5, n});
    alg.reduce_each(views::repeat(1U, n) | views::segments(offsets), two);
    CHECK(q.read(two) == std::vector{n - 6, 5U});

    const auto evens = indices | views::stride(2);
    const auto odds = indices | views::drop(1) | views::stride(2);
    const clpp::buffer<cl_uchar> bytes{ctx, n};
    const auto low_bytes = indices | views::transform([](auto i) { return i % 256U; });
    alg.merge(evens, odds, bytes);
    CHECK(alg.equal(bytes, low_bytes));
    CHECK(alg.set_union(odds, evens, bytes) == n);
    CHECK(alg.equal(bytes, low_bytes));

    alg.shuffle(bytes, 1);
    alg.sort_each(bytes | views::segments(offsets));
    CHECK(alg.is_sorted(bytes.part(1, n - 6)));
    CHECK(alg.reduce(bytes) == alg.reduce(low_bytes, cl_ulong{0}));
}

TEST_CASE_METHOD(with_large_device, "a thousand sums of segments and set operations are all right",
                 "[.][large][repeats]") {
    alg = choose_path();
    const clpp::buffer<cl_uint> keys{ctx, (1 << 22) + 77};
    const clpp::buffer<cl_uint> sums{ctx, keys.size()};
    const auto indices = views::iota(0U, keys.size());
    std::map<std::string, int> right;
    for (cl_uint round = 0; round < 1000; ++round) {
        fill_at_random(keys, round << 22U);
        const cl_uint length = 1 + (round * round);
        const auto rows = keys | views::chunk(length);
        const auto row_of = indices | views::transform([length](auto i) { return i / length; });
        const clpp::buffer<cl_uint> totals{ctx, rows.size()};
        alg.reduce_each(rows, totals);
        alg.inclusive_scan_by_key(row_of, keys, sums);
        const auto whole = keys.size() / length;
        right["sums"] +=
            alg.equal(totals.part(0, whole), sums | views::drop(length - 1) | views::stride(length))
                ? 1
                : 0;

        const cl_ulong before = fingerprint(keys);
        alg.sort_each(rows);
        right["sorts"] +=
            alg.is_sorted(views::zip(row_of, keys)) && fingerprint(keys) == before ? 1 : 0;

        const auto first = keys.part(0, length);
        const auto second = keys.part(length, length);
        right["sets"] +=
            alg.set_union(first, second, sums) + alg.set_intersection(first, second, sums) ==
                    std::size_t{2} * length
                ? 1
                : 0;
    }
    CHECK(right == std::map<std::string, int>{{"sums", 1000}, {"sorts", 1000}, {"sets", 1000}});
}
