// What clpp does inside a driver's callbacks, on a driver that behaves as ROCm's source says.
#include "with_fake.hpp"

#include <clpp/pool.hpp>
#include <clpp/usm.hpp>

#include <functional>
#include <string_view>
#include <utility>

namespace {

struct as_rocm : fake::with_fake {
    as_rocm() { driver.is_rocm = true; }
};

/// The fixture's destructor fails the test if the driver was asked to block in a callback, or was
/// given an event whose queue had died.
struct on_rocm : as_rocm, test::on_device {
    /// Lets `owned` die in a callback of the driver.
    void drop_in_callback(auto owned) {
        const clpp::continuation done = q.async().marker().then([last = std::move(owned)] {});
        REQUIRE(done.status() > CL_COMPLETE);
        q.finish();
        CHECK(done.status() == CL_COMPLETE);
    }
};

} // namespace

TEST_CASE_METHOD(on_rocm, "an event keeps its queue where the driver goes through it") {
    const clpp::buffer<int> b{ctx, 4};
    const clpp::event filled = clpp::queue{ctx}.async().fill(b, 1);
    const clpp::continuation told = filled.then([] {});
    q.after(filled).fill(b, 2).wait();
    told.wait();
    CHECK(filled.get_info<CL_EVENT_CONTEXT>() == ctx);
    CHECK(driver.misuses.empty());
}

TEST_CASE_METHOD(on_rocm, "no destructor blocks inside a callback") {
    const long references = driver.references;
    SECTION("of a queue") { drop_in_callback(clpp::queue{ctx}); }
    SECTION("of an event") { drop_in_callback(clpp::queue{ctx}.async().marker()); }
    SECTION("of a mapping") { drop_in_callback(q.map(clpp::buffer<int>{ctx, 4})); }
    SECTION("of shared virtual memory") {
        clpp::svm<int> shared{ctx, 4};
        clpp::queue{ctx}.fill(shared, 1);
        drop_in_callback(std::move(shared));
    }
    SECTION("of a raw handle to shared virtual memory") {
        drop_in_callback([&] {
            const clpp::svm<int> shared{ctx, 4};
            clpp::queue{ctx}.fill(shared, 1);
            return clpp::memory{shared};
        }());
    }
    SECTION("of unified memory") {
        offer("cl_intel_unified_shared_memory", {1, 1, 0});
        driver.device_info[0x4192] = fake::bytes(cl_bitfield{1});
        drop_in_callback(clpp::usm<int>{ctx, dev, 4});
    }
    SECTION("of a pooled buffer that outlives its pool") {
        drop_in_callback(clpp::buffer_pool{clpp::queue{ctx}}.allocate<int>(4));
    }
    q.finish();
    CHECK(driver.references == references);
}

TEST_CASE_METHOD(on_rocm, "a pool lends inside a callback without waiting") {
    const clpp::buffer_pool pool{q};
    q.async().marker().then([&] { static_cast<void>(pool.allocate<int>(4)); });
    q.finish();
    CHECK(pool.stats().misses == 1);
    CHECK(pool.allocate<int>(4).size() == 4);
    CHECK(pool.stats().hits == 1);
}

TEST_CASE_METHOD(fake::with_fake,
                 "an error callback may launch the kernel whose launch it reports") {
    const clpp::device dev = clpp::default_device();
    std::function<void(std::string_view)> on_error;
    const clpp::context ctx{dev, &on_error};
    const clpp::queue q{ctx};
    const clpp::kernel any{clpp::program{ctx, "any text"}.build(), "opaque"};
    int reports = 0;
    on_error = [&](std::string_view /*message*/) {
        driver.launches_get = CL_SUCCESS;
        q.launch(any, clpp::range{1}, 2);
        ++reports;
    };
    driver.launches_get = CL_INVALID_OPERATION;
    CHECK_THROWS_AS(q.launch(any, clpp::range{1}, 1), clpp::error);
    CHECK(reports == 1);
}
