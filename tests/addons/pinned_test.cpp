#include "support/fixture.hpp"

#include <clpp/pinned.hpp>

#include <algorithm>
#include <numeric>

static_assert(std::ranges::contiguous_range<clpp::pinned_array<float>>);
static_assert(
    std::same_as<std::ranges::range_reference_t<const clpp::pinned_array<int>>, const int&>);
static_assert(std::movable<clpp::pinned_array<int>> && !std::copyable<clpp::pinned_array<int>>);

TEST_CASE_METHOD(test::on_device, "pinned memory starts as zeros and serves transfers") {
    clpp::pinned_array<int> source{ctx, 1001};
    CHECK(std::ranges::count(source, 0) == 1001);
    std::iota(source.begin(), source.end(), 5);

    const clpp::buffer<int> b{ctx, source.size()};
    q.write(b, source);
    clpp::pinned_array<int> copy{ctx, source.size()};
    q.async().read(b, copy).wait();
    CHECK(std::ranges::equal(copy, test::iota<int>(1001, 5)));
}

TEST_CASE_METHOD(test::on_device, "pinned memory moves and outlives its context's handle") {
    clpp::pinned_array<int> kept;
    CHECK(kept.empty());
    {
        clpp::pinned_array<int> first{clpp::context{dev}, 16};
        first[15] = 7;
        const int* address = first.data();
        kept = std::move(first);
        CHECK(kept.data() == address);
    }
    CHECK(kept[15] == 7);
}

TEST_CASE_METHOD(test::on_device, "pinned memory of no or impossible size") {
    const clpp::pinned_array<int> none{ctx, 0};
    CHECK(none.begin() == none.end());
    CHECK_ERROR(clpp::argument_error, (clpp::pinned_array<int>{ctx, -1}), "-1");
    CHECK_ERROR(clpp::argument_error, (clpp::pinned_array<int>{ctx, SIZE_MAX / 2}), "bytes");
    CHECK_ERROR(clpp::argument_error, (clpp::pinned_array<int>{clpp::context{}, 1}), "empty");
}
