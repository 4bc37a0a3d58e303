#include "support/fixture.hpp"

#include <clpp/algorithms.hpp>
#include <clpp/coroutine.hpp>

#include <future>
#include <thread>

namespace {

/// The least that a coroutine needs: it starts at once and reports through a future.
template <class T>
struct task {
    struct promise_type {
        std::promise<T> result;

        task get_return_object() { return {result.get_future()}; }
        static std::suspend_never initial_suspend() noexcept { return {}; }
        static std::suspend_never final_suspend() noexcept { return {}; }
        void return_value(T value) { result.set_value(std::move(value)); }
        void unhandled_exception() { result.set_exception(std::current_exception()); }
    };

    std::future<T> result;
};

task<int> fill_and_read(const clpp::queue& q, const clpp::buffer<int>& b) {
    int total = 0;
    for (int value = 1; value <= 20; ++value) {
        co_await q.async().fill(b, value);
        auto values = q.async().read(b);
        co_await values;
        total += values.get().at(0);
    }
    co_return total;
}

task<bool> await_event(const clpp::event& awaited) {
    co_await awaited;
    co_return true;
}

task<std::thread::id> thread_after(const clpp::event& awaited,
                                   std::promise<std::coroutine_handle<>>& mailbox) {
    const auto post = [&mailbox](std::coroutine_handle<> ready) { mailbox.set_value(ready); };
    co_await clpp::resume_on(post, awaited);
    co_return std::this_thread::get_id();
}

} // namespace

TEST_CASE_METHOD(test::on_device, "a coroutine awaits events and pending results") {
    const clpp::buffer<int> b{ctx, 1000};
    CHECK(fill_and_read(q, b).result.get() == 210);
}

TEST_CASE_METHOD(test::on_device, "co_await throws for a failed event") {
    const clpp::user_event gate{ctx};
    auto waiting = await_event(gate);
    gate.fail(CL_OUT_OF_RESOURCES);
    CHECK_ERROR(clpp::error, waiting.result.get(), "co_await");
}

TEST_CASE_METHOD(test::on_device, "co_await throws for an algorithm's bad index") {
    SKIP_ON(has_no_callbacks, dev);
    const clpp::buffer<int> b{ctx, 1};
    clpp::algorithms{q}.gather(clpp::views::iota(1, 2), q.filled(1, 0), b);
    auto waiting = await_event(q.async().fill(b, 0));
    CHECK_ERROR(clpp::argument_error, waiting.result.get(), "index 1");
    CHECK_NOTHROW(q.finish());
}

TEST_CASE_METHOD(test::on_device, "resume_on lets an executor choose the thread") {
    SKIP_ON(has_no_callbacks, dev);
    std::promise<std::coroutine_handle<>> mailbox;
    auto ready = mailbox.get_future();
    auto waiting = thread_after(q.async().fill(clpp::buffer<int>{ctx, 1000}, 1), mailbox);
    ready.get().resume();
    CHECK(waiting.result.get() == std::this_thread::get_id());
}
