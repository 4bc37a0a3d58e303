// Commands that fail on the device, which no real driver here can be made to do.
#include "with_fake.hpp"

#include <vector>

using fake::on_fake_device;

TEST_CASE_METHOD(on_fake_device, "a queue stays failed when the driver has forgotten") {
    const clpp::buffer<int> b{ctx, 4};
    q.fill(b, 1);
    driver.commands_end_with = CL_OUT_OF_RESOURCES;
    SECTION("finish") { CHECK_ERROR(clpp::error, q.finish(), "(-5)"); }
    SECTION("a read") { CHECK_ERROR(clpp::error, q.read(b), "(-5)"); }
    SECTION("a wait") { CHECK_ERROR(clpp::error, q.async().marker().wait(), "(-5)"); }
    SECTION("a transfer that nobody asks") {
        std::vector<int> host(4);
        static_cast<void>(q.async().read(b, host));
    }
    SECTION("an event that nobody has kept") {
        q.async().fill(b, 2);
        fake::load().finish_all();
    }
    driver.commands_end_with = CL_COMPLETE;
    CHECK_ERROR(clpp::error, q.read(b), "(-5)", "make a new queue");
    CHECK_ERROR(clpp::error, q.finish(), "(-5)", "make a new queue");
    CHECK_ERROR(clpp::error, q.async().read(b).get(), "(-5)");
    CHECK_NOTHROW(clpp::queue{ctx}.read(b));
}

TEST_CASE_METHOD(on_fake_device, "a call that the driver refuses is reported, and fails no queue") {
    driver.fail_with = CL_OUT_OF_HOST_MEMORY;
    driver.fail_call = 1;
    CHECK_ERROR(clpp::error, q.finish(), "clFinish", "(-6)");
    CHECK_NOTHROW(q.finish());
}

TEST_CASE_METHOD(on_fake_device, "a queue that is never waited for does not pile up events") {
    const long before = driver.references;
    for (int i = 0; i < 1000; ++i) {
        static_cast<void>(q.async().marker());
        fake::load().finish_all();
    }
    CHECK(driver.references <= before + 64);
}

TEST_CASE_METHOD(on_fake_device, "only the last handle of a queue that clpp has made waits") {
    static_cast<void>(clpp::queue{q});
    static_cast<void>(clpp::queue::retain(q.get()));
    static_cast<void>(q.async());
    CHECK(calls_of("clFinish") == 0);
    q = {};
    CHECK(calls_of("clFinish") == 1);
}
