// Callbacks that own objects, call back into clpp, or are very many.
#include "support/eventually.hpp"
#include "support/fixture.hpp"

#include <clpp/pool.hpp>
#include <clpp/staging.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <memory>
#include <stdexcept>
#include <thread>
#include <vector>

TEST_CASE_METHOD(test::on_device, "a user event keeps its context alive") {
    const clpp::user_event go{clpp::context{dev}};
    std::atomic<cl_int> seen = CL_COMPLETE;
    const clpp::continuation done = go.then([&](cl_int status) { seen = status; });
    go.fail(CL_OUT_OF_RESOURCES);
    CHECK_THROWS_AS(done.wait(), clpp::error);
    CHECK(seen == CL_OUT_OF_RESOURCES);
}

TEST_CASE_METHOD(test::on_device, "a chain of callbacks is not as deep as it is long") {
    SKIP_ON(slow_with_many_user_events, dev);
    constexpr int length = 50'000;
    const clpp::user_event go{ctx};
    std::atomic<int> ran = 0;
    clpp::continuation last = go.then([&](cl_int /*status*/) { ++ran; });
    for (int i = 1; i < length; ++i) {
        last = last.then([&](cl_int /*status*/) { ++ran; });
    }
    SECTION("after success") {
        SKIP_ON(has_no_callbacks, dev);
        go.complete();
        last.wait();
    }
    SECTION("after a failure") {
        go.fail(CL_OUT_OF_RESOURCES);
        CHECK_THROWS_AS(last.wait(), clpp::error);
    }
    CHECK(ran == length);
}

TEST_CASE_METHOD(test::on_device, "callbacks that set the next user event do not pile up either") {
    SKIP_ON(has_no_callbacks, dev);
    SKIP_ON(slow_with_many_user_events, dev);
    std::vector<clpp::user_event> relay;
    relay.reserve(20'000);
    while (relay.size() < relay.capacity()) {
        relay.emplace_back(ctx);
    }
    clpp::continuation last;
    for (std::size_t i = 1; i < relay.size(); ++i) {
        last = relay[i - 1].then([&next = relay[i]] { next.complete(); });
    }
    relay.front().complete();
    last.wait();
    CHECK(relay.back().status() == CL_COMPLETE);
}

TEST_CASE_METHOD(test::on_device, "a callback may add the next and wait for it, at any depth") {
    const clpp::user_event over{ctx};
    over.complete();
    int depth = 0;
    const auto descend = [&](const auto& self) -> void {
        if (++depth < 100) {
            over.then([&] { self(self); }).wait();
        }
    };
    descend(descend);
    CHECK(depth == 100);
}

TEST_CASE_METHOD(test::on_device, "every way to wait keeps a callback's message") {
    const clpp::continuation threw =
        q.async().marker().then([] { throw std::domain_error{"mine"}; });
    const clpp::continuation later = threw.then([] {});
    const std::vector<clpp::event> sliced{threw};

    CHECK_ERROR(clpp::error, clpp::wait_all(threw), "a callback threw: mine");
    CHECK_ERROR(clpp::error, clpp::wait_all(sliced), "mine");
    CHECK_ERROR(clpp::error, later.wait(), "mine");
    CHECK_ERROR(clpp::error, q.after(threw).marker(), "mine");
    CHECK_ERROR(clpp::error, clpp::wait_all(q.async().marker().then([] { throw 7; })),
                "a callback threw");
    const auto unwrap = [&] {
        try {
            clpp::wait_all(later);
        } catch (const clpp::error& failure) {
            std::rethrow_if_nested(failure);
        }
    };
    CHECK_THROWS_AS(unwrap(), std::domain_error);
}

TEST_CASE_METHOD(test::on_device,
                 "a buffer's destructor callback may launch the kernel that held it") {
    SKIP_ON(has_no_callbacks, dev);
    const clpp::kernel count = compile("kernel void count(global int* n) { atomic_inc(n); }");
    const auto counter = clpp::make_buffer(ctx, std::vector{0});
    std::atomic<bool> launched = false;
    {
        const clpp::buffer<int> doomed{ctx, 1};
        doomed.on_destroy([&] {
            q.launch(count, clpp::range{1}, counter);
            launched = true;
        });
        count.set_arg(0, doomed);
    }
    SECTION("when a launch replaces it") { q.launch(count, clpp::range{1}, counter); }
    SECTION("when set_arg replaces it") {
        count.set_arg(0, counter);
        q.async().fill(counter.part(0, 0), 0).wait();
        q.launch(count, clpp::range{1}, counter);
    }
    REQUIRE(test::eventually([&] { return launched.load(); }));
    CHECK(q.read(counter) == std::vector{2});
}

TEST_CASE_METHOD(test::on_device,
                 "a callback may hold the last handles of a queue and a pooled buffer") {
    SKIP_ON(has_no_callbacks, dev);
    const clpp::buffer_pool pool{q};
    for (int round = 0; round < 50; ++round) {
        const clpp::user_event go{ctx};
        auto lent = pool.allocate<int>(1 << 16);
        const clpp::event filled = q.after(go).fill(lent, round);
        const clpp::continuation done =
            filled.then([kept = std::move(lent), mine = q, last = clpp::queue{ctx}] {});
        go.complete();
        q.finish();
        done.wait();
    }
    CHECK(pool.stats().lent_bytes == 0);
    CHECK(pool.stats().hits > 0);
}

TEST_CASE_METHOD(test::on_device,
                 "a callback can be added to a command behind an unset user event") {
    SKIP_ON(has_no_callbacks, dev);
    const clpp::queue other{ctx};
    const clpp::buffer<int> b{ctx, 2};
    const clpp::user_event first{ctx};
    const clpp::user_event second{ctx};
    const clpp::event filled = q.after(first, second).fill(b, 1);
    std::atomic<int> ran = 0;
    const clpp::continuation told = filled.then([&] { ++ran; });
    const clpp::continuation all = other.after(told).fill(b.part(1, 1), 2).then([&] { ++ran; });
    second.complete();
    CHECK(ran == 0);
    first.complete();
    all.wait();
    CHECK(ran == 2);
    CHECK(q.read(b) == std::vector{1, 2});
}

TEST_CASE_METHOD(test::on_device, "commands without events survive the failure of a user event") {
    SKIP_ON(inverts_own_locks, dev);
    const clpp::kernel one = compile("kernel void one(global int* out) { *out = 1; }");
    const bool has_svm = dev.try_get_info<clpp::device_info::svm_capabilities>().value_or(0) != 0;
    int failed = 0;
    for (int round = 0; round < 100; ++round) {
        const clpp::queue doomed{ctx};
        const clpp::buffer_pool pool{doomed};
        const clpp::buffer<std::array<int, 3>> triples{ctx, 16};
        const clpp::user_event go{ctx};
        // A callback that throws fails its continuation as surely as `fail` does a user event.
        const clpp::event gate =
            round % 2 == 0 ? clpp::event{go} : go.then([] { throw std::logic_error{"no"}; });
        const clpp::event first = doomed.after(gate).barrier();
        doomed.launch(one, clpp::range{1}, pool.allocate<int>(16));
        doomed.fill(triples, {1, 2, 3});
        if (has_svm) {
            doomed.launch(one, clpp::range{1}, clpp::svm<int>{ctx, 16});
        }
        std::thread{[&] { round % 2 == 0 ? go.fail() : go.complete(); }}.join();
        try {
            first.wait();
        } catch (const clpp::error&) {
            ++failed;
        }
    }
    CHECK(failed == 100);
}

TEST_CASE_METHOD(test::on_device, "unwinding fails a user event that is ahead through a callback") {
    SKIP_ON(inverts_own_locks, dev);
    const clpp::buffer<int> b{ctx, 4};
    const clpp::user_event ahead{ctx};
    const clpp::user_event behind{ctx};
    const clpp::queue other{ctx};
    const auto unwind = [&] {
        std::vector<int> host(4);
        const clpp::event filled = other.after(ahead.then([] {})).fill(b, 0);
        const clpp::transfer reading = q.after(filled).read(b, host);
        other.after(behind).barrier();
        throw std::runtime_error{"unwind"};
    };
    CHECK_THROWS_WITH(unwind(), "unwind");
    CHECK(ahead.status() < 0);
    CHECK(behind.status() == CL_SUBMITTED);
}

TEST_CASE_METHOD(test::on_device, "a staged transfer does not wait for the ring") {
    SKIP_ON(not_thread_safe, dev);
    const clpp::staging shared{q,
                               {.chunk_bytes = 4096, .threads = 1, .min_bytes = 1, .force = true}};
    const std::vector<int> values = test::iota<int>(10'000);
    const auto b = clpp::make_buffer(ctx, values);
    std::array<std::vector<int>, 3> results;
    std::vector<std::thread> readers;
    readers.reserve(results.size());
    for (std::vector<int>& result : results) {
        readers.emplace_back([&] { result = shared.read(b); });
    }
    for (std::thread& reader : readers) {
        reader.join();
    }
    CHECK(std::ranges::count(results, values) == 3);
}
