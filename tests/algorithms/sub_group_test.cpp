// Which kernels and sub-groups a device gets.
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
