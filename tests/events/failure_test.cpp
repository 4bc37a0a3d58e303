// A command that has failed or was dropped is never forgotten.
#include "support/eventually.hpp"
#include "support/fixture.hpp"

#include <clpp/staging.hpp>

#include <atomic>
#include <stdexcept>
#include <thread>
#include <vector>

namespace {

struct behind_a_user_event : test::on_device {
    clpp::buffer<int> b = clpp::make_buffer(ctx, {3});
    clpp::user_event go{ctx};

    void check_has_failed(const clpp::queue& failed, std::string_view cause = "") const {
        std::vector<int> host(1);
        for (int again = 0; again < 2; ++again) {
            CHECK_ERROR(clpp::error, failed.read(b), "make a new queue", cause);
            CHECK_ERROR(clpp::error, failed.finish(), "make a new queue", cause);
        }
        CHECK_ERROR(clpp::error, failed.read(b.part(0, 0)), "make a new queue");
        CHECK_ERROR(clpp::error, failed.read_at(b, 0), "make a new queue");
        CHECK_ERROR(clpp::error, failed.write(b, host), "make a new queue");
        CHECK_ERROR(clpp::error, failed.write_at(b, 0, 1), "make a new queue");
        CHECK_ERROR(clpp::error, failed.map(b), "make a new queue");
        CHECK_ERROR(clpp::error, failed.read(clpp::as_grid(b, 1, 1)), "make a new queue");
        CHECK_ERROR(clpp::error, failed.async().read(b).get(), "failed", cause);
        CHECK_ERROR(clpp::error, failed.async().read(b, host).wait(), "failed");
        CHECK_ERROR(clpp::error, failed.async().marker().wait(), "failed");
    }
};

} // namespace

TEST_CASE_METHOD(behind_a_user_event, "a queue stays failed once a command was dropped") {
    SKIP_ON(inverts_own_locks, dev);
    const clpp::queue copy = q; // NOLINT(performance-unnecessary-copy-initialization)
    q.after(go).fill(b, 1);
    SECTION("by fail()") { go.fail(CL_OUT_OF_HOST_MEMORY); }
    SECTION("by the end of the user event") { go = {}; }
    SECTION("by the C API") { clpp::check(clSetUserEventStatus(go.get(), -6), "set"); }
    check_has_failed(q);
    check_has_failed(copy);
    const clpp::staging staged{q, {.chunk_bytes = 4096, .min_bytes = 1, .force = true}};
    CHECK_ERROR(clpp::error, staged.read(b), "make a new queue");
    CHECK(clpp::queue{ctx}.read(b) == std::vector{3});
}

TEST_CASE_METHOD(behind_a_user_event, "a failed queue tells of the callback that threw") {
    SKIP_ON(has_no_callbacks, dev);
    SKIP_ON(inverts_own_locks, dev);
    const clpp::continuation parsed = go.then([] { throw std::runtime_error{"no such file"}; });
    q.after(parsed).fill(b, 1);
    go.complete();
    CHECK_THROWS_AS(parsed.wait(), std::runtime_error);
    check_has_failed(q, "a callback threw: no such file");
}

TEST_CASE_METHOD(behind_a_user_event, "what is in flight behind a dropped command fails too") {
    SKIP_ON(has_no_callbacks, dev);
    SKIP_ON(inverts_own_locks, dev);
    const clpp::queue other{ctx};
    const clpp::queue unaffected{ctx};
    std::vector<int> host(1);
    std::atomic<cl_int> told = CL_COMPLETE;
    std::atomic<bool> had_result = false;

    auto before = q.async().read(b);
    q.after(go).fill(b, 1);
    unaffected.after(before).barrier();
    auto result = q.async().read(b);
    const clpp::transfer borrowing = q.async().read(b, host);
    auto mapped = q.async().map(clpp::buffer<int>{ctx, 1});
    const clpp::continuation always = q.async().marker().then([&](cl_int code) { told = code; });
    const clpp::continuation given =
        q.async().read(b).then([&](const std::vector<int>&) { had_result = true; });
    other.after(borrowing).barrier();
    go.fail(CL_OUT_OF_HOST_MEMORY);

    CHECK(before.get() == std::vector{3});
    CHECK_ERROR(clpp::error, result.get(), "CL_OUT_OF_HOST_MEMORY");
    CHECK_ERROR(clpp::error, borrowing.wait(), "failed");
    CHECK_ERROR(clpp::error, mapped.get(), "failed");
    CHECK_ERROR(clpp::error, always.wait(), "failed");
    CHECK_ERROR(clpp::error, given.wait(), "failed");
    CHECK(borrowing.event().status() == CL_OUT_OF_HOST_MEMORY);
    CHECK(told == CL_OUT_OF_HOST_MEMORY);
    CHECK_FALSE(had_result);
    check_has_failed(other);
    CHECK(unaffected.read(b) == std::vector{3});
}

TEST_CASE_METHOD(behind_a_user_event, "a user event of the C API fails a queue as well") {
    SKIP_ON(inverts_own_locks, dev);
    const auto foreign = clpp::event::adopt(clCreateUserEvent(ctx.get(), nullptr));
    const clpp::queue other{ctx};
    q.after(foreign).fill(b, 1);
    other.after(q.async().marker()).barrier();
    clpp::check(clSetUserEventStatus(foreign.get(), CL_OUT_OF_HOST_MEMORY), "set");
    check_has_failed(other);
    check_has_failed(q);
}

TEST_CASE_METHOD(behind_a_user_event, "a thread that is blocked already hears of the failure") {
    SKIP_ON(not_thread_safe, dev);
    SKIP_ON(inverts_own_locks, dev);
    q.after(go).fill(b, 1);
    const bool reads = GENERATE(false, true);
    std::atomic<bool> has_thrown = false;
    std::thread waiter{[&] {
        try {
            reads ? static_cast<void>(q.read(b)) : q.finish();
        } catch (const clpp::error&) {
            has_thrown = true;
        }
    }};
    std::this_thread::sleep_for(std::chrono::milliseconds{100}); // Either order must work.
    go.fail();
    waiter.join();
    CHECK(has_thrown);
}

TEST_CASE_METHOD(behind_a_user_event, "a command that is refused fails no queue") {
    std::vector<int> too_long(2);
    CHECK_ERROR(clpp::argument_error, q.after(go).read(b, too_long), "sizes must be equal");
    go.fail();
    CHECK_ERROR(clpp::error, q.after(go).fill(b, 1), "has failed");
    CHECK(q.read(b) == std::vector{3});
}

TEST_CASE_METHOD(behind_a_user_event, "a callback behind a failure runs though nothing waits") {
    SKIP_ON(has_no_callbacks, dev);
    SKIP_ON(inverts_own_locks, dev);
    std::atomic<int> told = 0;
    const clpp::event dropped = q.after(go).fill(b, 1);
    dropped.then([&](cl_int code) { told += code < 0 ? 1 : 0; });
    go.fail();
    dropped.then([&](cl_int code) { told += code < 0 ? 1 : 0; });
    CHECK(test::eventually([&] { return told == 2; }));
    q = {};
}
