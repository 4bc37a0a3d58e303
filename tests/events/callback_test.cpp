#include "support/eventually.hpp"
#include "support/fixture.hpp"

#include <atomic>
#include <memory>
#include <stdexcept>

TEST_CASE_METHOD(test::on_device, "a callback fires on a queue that nobody flushes",
                 "[callback-delivery]") {
    const auto fired = std::make_shared<std::atomic<bool>>(false);
    q.async().fill(clpp::buffer<int>{ctx, 16}, 1).then([fired] { *fired = true; });
    CHECK(test::eventually([&] { return fired->load(); }));
    CHECK(test::eventually([&] { return fired.use_count() == 1; }));
}

TEST_CASE_METHOD(test::on_device, "a callback's exception reaches its waiter and not the driver",
                 "[callback-delivery]") {
    const clpp::buffer<int> b{ctx, 1};
    const clpp::continuation done =
        q.async().fill(b, 1).then([] { throw std::logic_error{"mine"}; });
    CHECK_THROWS_AS(done.wait(), std::logic_error);
    CHECK(done.status() < 0);
    CHECK(q.read(b) == std::vector{1});
}

TEST_CASE_METHOD(test::on_device, "a callback is told of a failed command", "[callback-delivery]") {
    const clpp::user_event gate{ctx};
    const clpp::event doomed = q.after(gate).fill(clpp::buffer<int>{ctx, 1}, 1);
    cl_int told = CL_COMPLETE;
    bool success_ran = false;
    const clpp::continuation always = doomed.then([&](cl_int status) { told = status; });
    const clpp::continuation on_success = doomed.then([&] { success_ran = true; });
    gate.fail(CL_OUT_OF_RESOURCES);

    CHECK_THROWS_AS(always.wait(), clpp::error);
    CHECK_THROWS_AS(on_success.wait(), clpp::error);
    CHECK_THROWS_AS(doomed.wait(), clpp::error);
    CHECK(doomed.status() < 0);
    CHECK(told < 0);
    CHECK_FALSE(success_ran);
}

TEST_CASE_METHOD(test::on_device, "a user event's failure passes along a chain of callbacks",
                 "[callback-delivery]") {
    const clpp::user_event gate{ctx};
    const auto told = std::make_shared<std::atomic<cl_int>>(CL_COMPLETE);
    gate.then([] {}).then([told](cl_int status) { *told = status; });
    gate.fail(CL_OUT_OF_RESOURCES);
    CHECK(test::eventually([&] { return *told < 0; }));
}

TEST_CASE_METHOD(test::on_device, "callbacks chain and commands can follow them") {
    std::vector<int> host(1);
    const clpp::buffer<int> b{ctx, 1};
    const clpp::user_event gate{ctx};
    const auto prepared =
        gate.then([&, value = std::make_unique<int>(20)] { host[0] = *value; }).then([&] {
            ++host[0];
        });
    const clpp::transfer written = q.after(prepared).write(b, host);
    gate.complete();
    prepared.wait();
    written.wait();
    CHECK(host[0] == 21);
    CHECK(written.event().status() == CL_COMPLETE);
}
