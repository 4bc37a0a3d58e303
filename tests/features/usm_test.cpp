#include "features/features.hpp"
#include "support/drivers.hpp"

#include <clpp/usm.hpp>

#include <algorithm>
#include <numeric>
#include <ranges>

using clpp::usm_kind;
using test::ints;

static_assert(std::ranges::contiguous_range<clpp::usm<int>>);
static_assert(!std::ranges::range<clpp::usm<int, usm_kind::device>>);

namespace {

struct with_usm : test::on_device {
    bool has_usm = dev.has_extension("cl_intel_unified_shared_memory");
};

} // namespace

TEST_CASE_METHOD(with_usm, "unified memory exists or is refused", "[unsupported-feature]") {
    if (has_usm) {
        CHECK(clpp::usm<int>{ctx, dev, 4}.address() != nullptr);
    } else {
        CHECK_ERROR(clpp::unsupported_error, clpp::usm<int>(ctx, dev, 4),
                    "cl_intel_unified_shared_memory");
    }
}

TEST_CASE_METHOD(with_usm, "unified memory of each kind takes commands and kernels") {
    SKIP_IF(!has_usm, "no unified shared memory");
    const clpp::kernel add = compile(test::add_code);
    const clpp::usm<int, usm_kind::host> on_host{ctx, dev, 3};
    const clpp::usm<int, usm_kind::device> in_device{ctx, dev, 3};
    const clpp::usm<int> shared{ctx, dev, 3};
    const clpp::range three{3};

    std::iota(on_host.begin(), on_host.end(), 1);
    q.launch(add, three, on_host, 10);
    q.copy(on_host, in_device);
    q.launch(add, three, in_device, 100);
    CHECK(q.read(in_device) == ints{111, 112, 113});

    q.fill(shared, 5);

    q.async().launch(clpp::typed_kernel<clpp::global<int>, int>{add}, three, shared, 1).wait();
    CHECK(std::ranges::equal(shared, ints{6, 6, 6}));

    ints host{7, 8, 9};
    q.after(q.async().write(in_device, host)).read(in_device, shared).wait();
    CHECK(shared[2] == 9);
}

TEST_CASE_METHOD(with_usm, "a migration keeps the elements of unified memory") {
    SKIP_IF(!has_usm, "no unified shared memory");
    SKIP_ON(usm_migration_leaks, dev);
    const clpp::usm<int> shared{ctx, dev, 2};
    q.fill(shared, 5);
    q.migrate(shared);
    q.async().migrate(shared, CL_MIGRATE_MEM_OBJECT_HOST).wait();
    CHECK(std::ranges::equal(shared, ints{5, 5}));
}

TEST_CASE_METHOD(with_usm, "misused unified memory is refused with the cause") {
    SKIP_IF(!has_usm, "no unified shared memory");
    const clpp::kernel add = compile(test::add_code);
    const clpp::usm<float> floats{ctx, dev, 3};
    using triple = std::array<int, 3>;
    CHECK_ERROR(clpp::argument_error, q.launch(add, clpp::range{3}, floats, 1), "usm<float>");
    CHECK_ERROR(clpp::argument_error, q.launch(add, clpp::range{3}, clpp::usm<int>{}, 1), "empty");
    CHECK_ERROR(clpp::argument_error, q.write(floats, std::vector<float>(4)), "3 elements", "4");
    CHECK_ERROR(clpp::argument_error, q.read(clpp::usm<int>{}), "empty");
    CHECK_ERROR(clpp::argument_error, q.fill(clpp::usm<triple>(ctx, dev, 2), {1, 2, 3}), "not 12");
    CHECK_ERROR(clpp::argument_error, clpp::queue{clpp::context{dev}}.read(floats),
                "another context");
    const clpp::usm<int> none{ctx, dev, 0};
    CHECK(q.read(none).empty());
    CHECK_NOTHROW(q.launch(add, clpp::range{0}, none, 1));
}

TEST_CASE_METHOD(with_usm, "unified memory is freed only after its kernel",
                 "[free-after-last-use]") {
    SKIP_IF(!has_usm, "no unified shared memory");
    const clpp::kernel add = compile(test::add_code);
    const clpp::usm<int> result{ctx, dev, 1 << 20};
    {
        const clpp::usm<int> values{ctx, dev, result.size()};
        q.fill(values, 1);
        for (int round = 0; round < 20; ++round) {
            q.launch(add, clpp::range{values.size()}, values, 1);
        }
        q.copy(values, result);
    }
    CHECK(result[result.size() - 1] == 21); // Nothing but the destructor has waited.
}

TEST_CASE_METHOD(with_usm, "unified memory may die behind a user event that is not yet set",
                 "[free-after-last-use]") {
    SKIP_IF(!has_usm, "no unified shared memory");
    const clpp::kernel add = compile(test::add_code);
    const clpp::usm<int> result{ctx, dev, 3};
    const clpp::user_event start{ctx};
    static_cast<void>(q.after(start).barrier());
    {
        const clpp::usm<int, usm_kind::device> temporary{ctx, dev, 3};
        q.fill(temporary, 5);
        q.launch(add, clpp::range{3}, temporary, 2);
        q.copy(temporary, result);
    }
    start.complete();
    CHECK(q.read(result) == ints{7, 7, 7});
}
