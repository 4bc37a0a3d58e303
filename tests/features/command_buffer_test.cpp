#include "features/features.hpp"

#include <clpp/command_buffer.hpp>
#include <clpp/detail/command_buffer/native_commands.ipp>
#include <clpp/extension.hpp>

#include <set>

using test::ints;

static_assert(clpp::detail::is_known_revision({0, 9, 0}) &&
              clpp::detail::is_known_revision({1, 0, 3}));
static_assert(!clpp::detail::is_known_revision({0, 0, 0}) &&
              !clpp::detail::is_known_revision({0, 9, 9}) &&
              !clpp::detail::is_known_revision({2, 0, 0}));

namespace {

constexpr const char* khr_command_buffer = "cl_khr_command_buffer";

// Each replay adds 5 to the totals, through commands that go wrong in any other order.
struct with_recording : test::on_device {
    explicit with_recording(const clpp::device& its_device = clpp::default_device())
        : on_device{its_device} {}

    clpp::kernel add = compile(test::add_code);
    clpp::buffer<int> totals = clpp::make_buffer(ctx, ints{0, 10, 20, 30});

    [[nodiscard]] clpp::command_buffer record(const clpp::queue& on) const {
        return {on, [&](clpp::recorder& commands) {
                    const clpp::buffer<int> scratch{ctx, 4};
                    commands.fill(scratch, -2);
                    commands.copy(totals.part(0, 3), scratch.part(0, 3));
                    commands.launch(add, clpp::range{4}, scratch, 2);
                    commands.launch(clpp::typed_kernel<clpp::global<int>, int>{add},
                                    clpp::range{2}.offset(1), scratch, 3);
                    commands.copy(scratch, totals);
                }};
    }

    /// The totals after so many replays.
    static ints after(int replays) { return {2 * replays, 10 + 5 * replays, 20 + 5 * replays, 0}; }
};

} // namespace

TEST_CASE_METHOD(with_recording, "a command buffer runs when it is replayed and as often") {
    const clpp::command_buffer steps = record(q);
    CHECK(steps.is_native() == dev.has_extension(khr_command_buffer));
    CHECK(q.read(totals) == ints{0, 10, 20, 30});
    q.launch(add, clpp::range{4}, totals, 0); // Other arguments must not leak into the recording.
    for (int i = 0; i < 50; ++i) {
        q.replay(steps);
    }
    CHECK(q.read(totals) == after(50));
}

TEST_CASE_METHOD(with_recording, "a replay waits for events and has one") {
    SKIP_ON(flush_blocks, dev);
    const clpp::user_event go{ctx};
    const clpp::event done = q.after(go).replay(record(q));
    CHECK(done.status() != CL_COMPLETE);
    go.complete();
    done.wait();
    CHECK(clpp::queue{ctx}.read(totals) == after(1));
}

TEST_CASE_METHOD(with_recording, "another queue of the context replays a command buffer") {
    const clpp::command_buffer steps = record(q);
    const clpp::queue other{ctx};
    other.replay(steps);
    other.async().replay(steps).wait();
    CHECK(q.read(totals) == after(2));
    CHECK_ERROR(clpp::argument_error, clpp::queue{clpp::context{dev}}.replay(steps),
                "another context");
}

TEST_CASE_METHOD(with_recording, "a command buffer keeps its order on an out-of-order queue") {
    SKIP_IF((dev.get_info<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) ==
                0,
            "no out-of-order queues");
    const clpp::queue unordered{ctx, dev, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};
    const clpp::command_buffer steps = record(unordered);
    clpp::event last = unordered.async().replay(steps);
    for (int i = 1; i < 20; ++i) {
        last = unordered.after(last).replay(steps);
    }
    CHECK(unordered.after(last).read(totals).get() == after(20));
}

TEST_CASE_METHOD(with_recording, "what a driver cannot record is replayed all the same") {
    using triple = std::array<int, 3>;
    const clpp::buffer<triple> triples{ctx, 5};
    const clpp::command_buffer odd{q, [&](auto& commands) { commands.fill(triples, {1, 2, 3}); }};
    CHECK_FALSE(odd.is_native());
    q.replay(odd);
    CHECK(q.read(triples) == std::vector<triple>(5, {1, 2, 3}));

    const clpp::command_buffer nothing{q, [&](auto& commands) {
                                           commands.launch(add, clpp::range{0}, totals, 1);
                                           commands.fill(totals.part(0, 0), 1);
                                       }};
    q.async().replay(nothing).wait();
    CHECK(q.read(totals) == ints{0, 10, 20, 30});
}

TEST_CASE_METHOD(with_recording, "a wrong command in a command buffer is refused with the cause") {
    const clpp::kernel with_local = compile("kernel void k(local int* room) { *room = 0; }");
    const clpp::range four{4};
    const clpp::command_buffer steps{
        q, [&](clpp::recorder& commands) {
            CHECK_ERROR(clpp::argument_error, commands.launch(add, four, totals, 1.0F), "amount");
            CHECK_ERROR(clpp::argument_error, commands.launch(add, four, totals), "takes 2");
            commands.launch(add, four.local(3), totals, 1);
            CHECK_ERROR(clpp::argument_error,
                        commands.launch(with_local, four, clpp::local<int>{1 << 28}),
                        "local memory");
            CHECK_ERROR(clpp::argument_error, commands.copy(totals, totals.part(0, 1)),
                        "4 elements");
            CHECK_ERROR(clpp::argument_error, commands.fill(clpp::buffer<int>{}, 0), "empty");
        }};
    CHECK_ERROR(clpp::argument_error, q.replay(steps), "multiple");
    CHECK_ERROR(clpp::argument_error, q.replay(clpp::command_buffer{}), "empty");
}

TEST_CASE("each platform gets its own functions and signatures of an extension",
          "[extension-per-platform]") {
    std::vector<with_recording> platforms;
    std::set<void (*)()> addresses;
    for (const clpp::platform& driver : clpp::platforms()) {
        const auto devices = driver.devices();
        if (!devices.empty() && devices[0].has_extension(khr_command_buffer)) {
            platforms.emplace_back(devices[0]);
            addresses.insert(clpp::extension{devices[0], khr_command_buffer}.function<void()>(
                "clCommandFillBufferKHR"));
        }
    }
    SKIP_IF(platforms.size() < 2, "fewer than two platforms have cl_khr_command_buffer");
    CHECK(addresses.size() == platforms.size());
    for (int round = 1; round <= 2; ++round) {
        for (const with_recording& on : platforms) {
            const clpp::command_buffer steps = on.record(on.q);
            CHECK(steps.is_native());
            on.q.replay(steps);
            CHECK(on.q.read(on.totals) == with_recording::after(round));
        }
    }
}

TEST_CASE_METHOD(test::on_device, "an extension has a revision and functions or is refused") {
    CHECK_ERROR(clpp::unsupported_error, clpp::extension(dev, "cl_khr_no_such_thing"),
                "cl_khr_no_such_thing");
    SKIP_ON(hides_icd, dev);
    const clpp::extension icd{dev, "cl_khr_icd"};
    CHECK((icd.revision().major >= 1) == test::is_at_least(dev, 3, 0));
    CHECK_ERROR(clpp::unsupported_error, icd.function<void()>("clNoSuchThing"), "cl_khr_icd",
                "clNoSuchThing");
}
