// Sums and sorts of segments, and scans by key.
#include "fixture.hpp"

#include <cmath>
#include <limits>
#include <span>

namespace {

struct with_segments : test::on_each_path {
    /// Offsets that start at `first` and end at or before `end`, with lengths from `next_length`.
    static std::vector<int> offsets_within(int first, int end, const auto& next_length) {
        std::vector<int> offsets{first};
        for (int next = first + next_length(); next <= end; next += next_length()) {
            offsets.push_back(next);
        }
        return offsets;
    }

    /// Ways to cut a range of `size` elements.
    std::vector<std::vector<int>> cuts() {
        const auto below = [&](int limit) {
            return static_cast<int>(generator() % static_cast<unsigned>(limit));
        };
        const auto skewed = [&] { return below(1 << below(below(9) == 0 ? 15 : 4)); };
        std::vector<int> mostly_empty(20'000, 5000);
        mostly_empty.front() = 0;
        mostly_empty.insert(mostly_empty.end(), {5001, size, size, size});
        return {{},
                {7},
                {7, 7},
                {0, size},
                {1, 2, size - 1},
                mostly_empty,
                offsets_within(0, size, [] { return 1; }),
                offsets_within(3, size, [&] { return below(16); }),
                offsets_within(0, size, [] { return 4096; }),
                offsets_within(0, size, [] { return 4864; }),
                offsets_within(size / 3, size / 2, [&] { return below(300); }),
                offsets_within(0, size, skewed),
                offsets_within(11, size, [&] { return below(size / 3); })};
    }

    template <class T>
    static auto segment(std::vector<T>& all, const std::vector<int>& offsets, std::size_t index) {
        return std::ranges::subrange{all.begin() + offsets[index],
                                     all.begin() + offsets[index + 1]};
    }

    static std::size_t count_of(const std::vector<int>& offsets) {
        return offsets.empty() ? 0 : offsets.size() - 1;
    }

    clpp::algorithms alg = choose_path();
    int size = test::bug::is_slow.affects(dev)        ? 9001
               : test::driver_of(dev) == test::nvidia ? 600'001
                                                      : 100'003;
};

} // namespace

TEST_CASE_METHOD(with_segments, "reduce_each combines each segment in its order") {
    std::vector<test::affine> values = random_affines(static_cast<std::size_t>(size));
    const auto uploaded = upload(values);
    const test::affine initial{3, 5};
    for (const std::vector<int>& offsets : cuts()) {
        CAPTURE(offsets.size());
        std::vector<test::affine> expected(count_of(offsets));
        for (std::size_t i = 0; i < expected.size(); ++i) {
            const auto part = segment(values, offsets, i);
            expected[i] = std::accumulate(part.begin(), part.end(), initial, test::compose);
        }
        const auto sums = room<test::affine>(expected.size());
        alg.reduce_each(uploaded | views::segments(upload(offsets)), sums, initial,
                        test::composition());
        CHECK_SAME(q.read(sums), expected);
    }
}

TEST_CASE_METHOD(with_segments,
                 "reduce_each sums chunks of tuples, and small integers do not wrap") {
    for (const std::size_t n : sizes()) {
        for (const std::size_t length : {7U, 5888U}) {
            CAPTURE(n, length);
            const auto bytes = random<cl_uchar>(n);
            std::vector<float> expected((n + length - 1) / length);
            std::vector<cl_uint> lengths(expected.size());
            for (std::size_t i = 0; i < n; ++i) {
                expected[i / length] += static_cast<float>(bytes[i]);
                ++lengths[i / length];
            }
            const auto sums = room<float>(expected.size());
            const auto counts = room<cl_uint>(expected.size());
            alg.reduce_each(views::zip(upload(bytes), views::repeat(1.0F, n)) |
                                views::chunk(length),
                            views::zip(sums, counts));
            CHECK_SAME(q.read(sums), expected);
            CHECK_SAME(q.read(counts), lengths);
        }
    }
}

TEST_CASE_METHOD(test::on_device, "reduce_each does not round small floats away") {
    SKIP_ON(is_slow, dev);
    const clpp::buffer<float> sums{ctx, 2};
    constexpr std::size_t length = 10'000'000;
    clpp::algorithms{q}.reduce_each(views::repeat(0.1F, 2 * length) | views::chunk(length), sums);
    for (const float sum : q.read(sums)) {
        CHECK(std::abs(sum - 1e6F) < 10);
    }
}

TEST_CASE_METHOD(with_segments, "sort_each is stable, and leaves alone what is in no segment") {
    const auto coarsely = [](auto x) { return x >> 20U; };
    for (const std::vector<int>& offsets : cuts()) {
        CAPTURE(offsets.size());
        auto keys = random<cl_uint>(static_cast<std::size_t>(size));
        const auto sorted = upload(keys);
        alg.sort_each(sorted | views::segments(upload(offsets)), std::greater{}, coarsely);
        for (std::size_t i = 0; i < count_of(offsets); ++i) {
            std::ranges::stable_sort(segment(keys, offsets, i), std::greater{}, coarsely);
        }
        CHECK_SAME(q.read(sorted), keys);
    }
}

TEST_CASE_METHOD(with_segments, "sort_each takes values along in a zip, and puts NaNs last") {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const auto keys = upload(std::vector{nan, 2.0F, 1.0F, 0.0F, nan, -0.0F, 4.0F});
    const auto values = upload(test::iota<int>(7));
    alg.sort_each(views::zip(keys, values) | views::chunk(3), {},
                  [](auto row) { return std::get<0>(row); });
    CHECK(q.read(values) == std::vector{2, 1, 0, 3, 5, 4, 6});
    alg.sort_each(views::zip(room<float>(0), room<int>(0)) | views::chunk(3), {},
                  [](auto row) { return std::get<0>(row); });
}

TEST_CASE_METHOD(with_segments, "sort_each loses no key to a comparison that is no order") {
    const auto by_chance = [](auto a, auto b) { return ((a * 31U) ^ b) % 3U == 0U; };
    const auto nearly_less = [](auto a, auto b) { return a + (b & 0xFFFFFU) < b; };
    for (const std::vector<int>& offsets : cuts()) {
        CAPTURE(offsets.size());
        auto keys = random<cl_uint>(static_cast<std::size_t>(size));
        const auto mixed = upload(keys);
        alg.sort_each(mixed | views::segments(upload(offsets)), by_chance);
        alg.sort_each(mixed | views::segments(upload(offsets)), nearly_less);
        std::vector<cl_uint> left = q.read(mixed);
        for (std::size_t i = 0; i < count_of(offsets); ++i) {
            std::ranges::sort(segment(keys, offsets, i));
            std::ranges::sort(segment(left, offsets, i));
        }
        CHECK_SAME(left, keys);
    }
}

TEST_CASE_METHOD(with_segments, "bad offsets are reported, and touch nothing outside") {
    const auto values = random<int>(9000, 100);
    const auto all = upload(values);
    const auto middle = all.whole().part(103, 8800);
    const auto sums = q.filled(5, -1);
    using bad_case = std::pair<std::vector<int>, const char*>;
    for (const auto& [offsets, message] :
         {bad_case{{0, 10, 20, 8801}, "offset 8801 where one from 0 to 8800"},
          bad_case{{0, 8000, 20, 8800}, "offset 8000 where one from 0 to 20"},
          bad_case{{-5, 10, 20, 30}, "offset -5"}, bad_case{{8800, 0, 0, 0}, "offset 8800"}}) {
        const auto parts = middle | views::segments(upload(offsets));
        CHECK_ERROR(clpp::argument_error, (alg.reduce_each(parts, sums.part(1, 3)), q.finish()),
                    "reduce_each", message, "must not decrease");
        CHECK_ERROR(clpp::argument_error, (alg.sort_each(parts), q.finish()), "sort_each", message);
        CHECK(q.read(sums).front() == -1);
        CHECK(q.read(sums).back() == -1);
        CHECK_SAME(q.read(all), values);
    }
}

TEST_CASE_METHOD(with_segments, "scans by key start anew with each run") {
    const test::affine initial{3, 5};
    const auto goes_on = [](auto /*previous*/, auto mark) { return mark != 0U; };
    std::size_t next = 0;
    for (const std::size_t n : sizes()) {
        const cl_ulong mean_length = std::array{1U, 4U, 5000U}.at(next++ % 3);
        CAPTURE(n, mean_length);
        const std::vector<cl_uint> keys = random<cl_uint>(n, mean_length);
        const std::vector<test::affine> values = random_affines(n);
        std::vector<test::affine> through = values;
        std::vector<test::affine> before(n, initial);
        for (std::size_t i = 1; i < n; ++i) {
            if (goes_on(keys[i - 1], keys[i])) {
                through[i] = test::compose(through[i - 1], values[i]);
                before[i] = test::compose(initial, through[i - 1]);
            }
        }
        const auto uploaded = upload(values);
        const auto sums = room<test::affine>(n);
        alg.inclusive_scan_by_key(upload(keys), uploaded, sums, goes_on, test::composition());
        alg.exclusive_scan_by_key(upload(keys), uploaded, uploaded, initial, goes_on,
                                  test::composition());
        CHECK_SAME(q.read(sums), through);
        CHECK_SAME(q.read(uploaded), before);
    }
}

TEST_CASE_METHOD(with_segments, "segments, merges and ranks take large structs",
                 "[large-elements]") {
    SKIP_ON(is_slow, dev);
    struct entry {
        cl_uint key;
        std::array<cl_uint, 30> rest;
    };
    const auto keys = random<cl_uint>(2000, 500);
    std::vector<entry> entries(keys.size());
    std::ranges::transform(keys, entries.begin(),
                           [&, i = 0U](cl_uint key) mutable { return entry{key, {++i, key}}; });
    const auto all = upload(entries);
    const auto merged = room<entry>(entries.size());
    alg.sort_each(all | views::chunk(1000), {}, &entry::key);
    alg.merge(all | views::take(1000), all | views::drop(1000), merged, {}, &entry::key);
    std::ranges::stable_sort(entries, {}, &entry::key);
    CHECK_SAME(q.read(merged), entries);
    CHECK(alg.set_intersection(merged, merged | views::take(700), all, {}, &entry::key) == 700);

    const auto few = room<entry>(2);
    alg.reduce_each(merged | views::chunk(1000), few, entry{},
                    [](auto /*a*/, auto b) { return b; });
    CHECK_SAME(q.read(few), (std::vector{entries[999], entries[1999]}));
    alg.top_k(merged, few, std::greater{}, &entry::key);
    CHECK_SAME(q.read(few), (std::vector{entries[0], entries[1]}));
}
