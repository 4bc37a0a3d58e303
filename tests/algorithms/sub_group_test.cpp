// The choice of sub-groups, and one run of each kernel that uses them.
#include "fixture.hpp"

#include <string>

namespace {

using clpp::detail::back_end;

struct with_claims : test::on_each_path {
    /// Scans with sub-groups that are in doubt. Returns whether they were replaced.
    bool falls_back_from(const clpp::detail::sub_group_facts& claimed) {
        profile doubtful = tiled(claimed);
        doubtful.doubts_sub_groups = true;
        const clpp::algorithms alg = clpp::detail::make_algorithms(q, doubtful);
        const auto sums = room<int>(5000);

        // The check must not wait for the user's queue.
        const clpp::user_event go{ctx};
        if (!test::bug::flush_blocks.affects(dev)) {
            q.after(go).barrier();
        }
        alg.exclusive_scan(views::repeat(1, sums.size()), sums);
        go.complete();
        CHECK_SAME(q.read(sums), test::iota<int>(sums.size()));
        REQUIRE(alg.sources().size() == 1);
        return alg.sources().front().find("#define EMULATED 1") != std::string::npos;
    }
};

/// So few elements that Oclgrind can look for races, but more than one work-group takes.
struct with_tiles : test::on_each_path {
    static constexpr std::size_t n = 8300;

    with_tiles() { std::ranges::sort(sorted); }

    clpp::algorithms alg = choose_path();
    std::vector<cl_ushort> values = random<cl_ushort>(n, 700);
    std::vector<cl_ushort> sorted = values;
};

} // namespace

TEST_CASE_METHOD(with_claims, "a CPU gets the serial kernels, and so does a simulator") {
    SKIP_IF(dev.get_info<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_GPU, "the device is only a GPU");
    SKIP_ON(ends_long_loops, dev);
    CHECK(clpp::detail::profile_of(dev).is_serial);
}

TEST_CASE_METHOD(with_claims, "sub-groups that work are used") {
    SKIP_ON(reloads_after_barriers, dev);
    const clpp::detail::sub_group_facts claimed = clpp::detail::claimed_sub_groups(dev);
    SKIP_IF(claimed.source == back_end::emulated, "the device has no sub-groups");
    CHECK(!falls_back_from(claimed));
}

TEST_CASE_METHOD(with_claims, "sub-groups that the compiler lacks are replaced") {
    SKIP_ON(reloads_after_barriers, dev);
    SKIP_IF(clpp::detail::claimed_sub_groups(dev).source == back_end::amdgcn, "this one has them");
    CHECK(falls_back_from({.source = back_end::amdgcn, .has_shuffle = true, .has_ballot = true}));
}

TEST_CASE_METHOD(with_claims, "sub-groups that give wrong results are replaced") {
    SKIP_ON(reloads_after_barriers, dev);
    clpp::detail::sub_group_facts claimed = clpp::detail::claimed_sub_groups(dev);
    SKIP_IF(claimed.source == back_end::emulated || dev.has_extension("cl_intel_subgroups"),
            "the device has no sub-groups of one width");
    // The compiler passes over the request for this width.
    claimed.width = 64;
    claimed.requires_width = true;
    CHECK(falls_back_from(claimed));
}

TEST_CASE_METHOD(with_tiles, "selections are right over several tiles", "[races]") {
    const auto is_odd = [](auto x) { return x % 2 == 1; };
    std::vector<cl_ushort> expected = values;
    const auto kept = n - std::ranges::stable_partition(expected, is_odd).size();
    const auto split = upload(values);
    const auto odd = room<cl_ushort>(n);
    CHECK(alg.copy_if(split, odd, is_odd) == kept);
    CHECK(alg.stable_partition(split, is_odd) == kept);
    CHECK_SAME(q.read(split), expected);
    CHECK(alg.count_if(odd, is_odd) == kept);
}

TEST_CASE_METHOD(with_tiles, "a sort of keys is right over several tiles", "[races]") {
    const auto keys = upload(values);
    alg.sort(keys.whole().part(3, 900));
    alg.sort(keys);
    CHECK_SAME(q.read(keys), sorted);
}

TEST_CASE_METHOD(with_tiles, "sorts with values are right over several tiles", "[races]") {
    const auto carried = upload(values);
    alg.sort_by_key(upload(values), carried);
    CHECK_SAME(q.read(carried), sorted);
    q.write(carried, values);
    alg.sort_by_key(upload(values), carried, [](auto a, auto b) { return a - b < 0; });
    CHECK_SAME(q.read(carried), sorted);
}

TEST_CASE_METHOD(with_tiles, "the ways to count each key agree over several tiles", "[races]") {
    const auto keys = upload(sorted);
    const auto counts = room<cl_uint>(700);
    const auto among_many = room<cl_uint>(9000);
    alg.histogram(keys, counts);
    alg.histogram(keys, among_many);
    CHECK_SAME(q.read(among_many.whole().part(3, 700)), q.read(counts));

    std::vector<cl_uint> present = q.read(counts);
    std::erase(present, 0U);
    const auto lengths = room<cl_uint>(present.size());
    CHECK(alg.reduce_by_key(keys, views::repeat(1U, n), clpp::discard, lengths) == present.size());
    CHECK_SAME(q.read(lengths), present);

    const auto firsts = room<cl_uint>(700);
    alg.lower_bound(keys, views::iota(0, 700), firsts);
    alg.exclusive_scan(counts, counts);
    CHECK_SAME(q.read(counts), q.read(firsts));

    CHECK(alg.reduce(keys, 0.0F) == std::accumulate(values.begin(), values.end(), 0.0F));
    CHECK(alg.unique(keys) == present.size());
}
