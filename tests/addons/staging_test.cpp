#include "addons/faults.hpp"
#include "support/fixture.hpp"

#include <clpp/staging.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <future>
#include <random>
#include <span>
#include <thread>

namespace {

/// Stages every transfer, on any device.
clpp::staging_options forced(std::size_t chunk_bytes, unsigned threads = 3) {
    return {.chunk_bytes = chunk_bytes, .threads = threads, .min_bytes = 0, .force = true};
}

std::vector<cl_uchar> noise(std::size_t size, unsigned seed) {
    std::vector<cl_uchar> bytes(size);
    std::minstd_rand next{seed};
    std::ranges::generate(bytes, [&] { return static_cast<cl_uchar>(next() >> 8U); });
    return bytes;
}

/// Whether `size` bytes at `offset` arrive in each direction, and nothing around them changes.
bool round_trip(const clpp::queue& q, const clpp::staging& stage, std::size_t offset,
                std::size_t size) {
    const std::size_t total = offset + size + 70;
    const std::vector<cl_uchar> old_bytes = noise(total, 1);
    const std::vector<cl_uchar> new_bytes = noise(total, static_cast<unsigned>(total));
    std::vector<cl_uchar> expected = old_bytes;
    std::ranges::copy(std::span{new_bytes}.subspan(offset, size), expected.data() + offset);

    const auto b = clpp::make_buffer(q.get_info<CL_QUEUE_CONTEXT>(), old_bytes);
    stage.write(b.part(offset, size), std::span{new_bytes}.subspan(offset, size));
    const bool written = q.read(b) == expected;

    q.write(b, new_bytes);
    std::vector<cl_uchar> host = old_bytes;
    stage.read(b.part(offset, size), std::span{host}.subspan(offset, size));
    return written && host == expected;
}

} // namespace

TEST_CASE_METHOD(test::on_device, "staging moves odd sizes at odd offsets") {
    for (const std::size_t chunk : {1000U, 4096U}) {
        const clpp::staging stage{q, forced(chunk)};
        REQUIRE(stage.would_stage(1));
        for (const std::size_t size :
             {0U, 1U, 63U, 4095U, 4096U, 4097U, 16384U, 20480U, 20481U, 50021U}) {
            for (const std::size_t offset : {0U, 1U, 61U}) {
                CAPTURE(chunk, size, offset);
                CHECK(round_trip(q, stage, offset, size));
            }
        }
    }
}

TEST_CASE_METHOD(test::on_device, "staging shares large chunks among its threads") {
    for (const unsigned threads : {1U, 4U}) {
        const clpp::staging stage{q, forced(400'009, threads)};
        CHECK(round_trip(q, stage, 3, 2'500'001));
        std::this_thread::sleep_for(std::chrono::milliseconds{5}); // The helpers fall asleep.
        CHECK(round_trip(q, stage, 64, 1'200'007));
    }
}

TEST_CASE_METHOD(test::on_device, "staging steps aside for small transfers and shared memory") {
    const clpp::staging stage{q};
    const bool discrete = !dev.get_info<clpp::device_info::host_unified_memory>() &&
                          (dev.get_info<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) == 0;
    CHECK(stage.would_stage(1U << 30U) == discrete);
    CHECK_FALSE(stage.would_stage(4096));
    CHECK(round_trip(q, stage, 1, 100));
    CHECK(round_trip(q, stage, 5, discrete ? 100'000'007 : 2'000'003));
}

TEST_CASE_METHOD(test::on_device, "staging cuts chunks through elements and takes any range") {
    using triple = std::array<cl_int, 3>;
    std::vector<triple> values(3001);
    std::ranges::generate(values, [i = 0]() mutable { return ++i, triple{i, -i, 3 * i}; });
    const clpp::staging stage{q, forced(1000)};
    const clpp::buffer<triple> b{ctx, values.size()};
    stage.write(b, std::vector<triple>{values});
    CHECK(stage.read(clpp::buffer<const triple>{b}) == values);

    clpp::pinned_array<triple> pinned{ctx, values.size()};
    stage.read(b, pinned);
    CHECK(std::ranges::equal(pinned, values));
}

TEST_CASE_METHOD(test::on_device, "staging keeps the order of the queue") {
    SKIP_ON(flush_blocks, dev);
    const clpp::staging stage{q, forced(4096)};
    const std::vector<int> values = test::iota<int>(20'000);
    const auto source = clpp::make_buffer(ctx, values);
    const clpp::buffer<int> target{ctx, values.size()};
    std::vector<int> host(values.size(), -1);

    const clpp::user_event gate{ctx};
    const auto opener = std::async(std::launch::async, [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
        gate.complete();
    });
    SECTION("a write sees what an earlier read puts into its host memory") {
        const clpp::transfer earlier = q.after(gate).read(source, host);
        stage.write(target, host);
        CHECK(clpp::queue{ctx}.read(target) == values);
    }
    SECTION("a read sees what an earlier command puts into its buffer") {
        q.after(gate).copy(source, target);
        CHECK(stage.read(target) == values);
    }
    opener.wait();
}

TEST_CASE_METHOD(test::on_device, "staging works on an out-of-order queue") {
    constexpr auto out_of_order = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    SKIP_IF((dev.get_info<CL_DEVICE_QUEUE_PROPERTIES>() & out_of_order) == 0, "no such queues");
    const clpp::queue loose{ctx, dev, out_of_order};
    CHECK(round_trip(loose, clpp::staging{loose, forced(5000)}, 7, 200'003));
}

TEST_CASE_METHOD(test::on_device, "threads share a staging") {
    SKIP_ON(not_thread_safe, dev);
    const clpp::staging stage{q, forced(150'000)};
    std::vector<std::future<bool>> results;
    results.reserve(4);
    for (std::size_t i = 0; i < 4; ++i) {
        results.push_back(
            std::async(std::launch::async, round_trip, q, std::cref(stage), i, 900'000 + i));
    }
    for (std::future<bool>& result : results) {
        CHECK(result.get());
    }
}

TEST_CASE_METHOD(test::on_device, "staging refuses what the queue refuses") {
    const clpp::staging stage{q, forced(4096)};
    std::vector<int> host(5000);
    CHECK_ERROR(clpp::argument_error, stage.write(clpp::buffer<int>{ctx, 4999}, host), "4999",
                "5000");
    CHECK_ERROR(clpp::argument_error, stage.read(clpp::buffer<int>{ctx, 5001}, host), "5001",
                "5000");
    CHECK_ERROR(clpp::argument_error, stage.write(clpp::buffer<int>{}, host), "empty");
    const clpp::buffer<int> foreign{clpp::context{dev}, host.size()};
    CHECK_ERROR(clpp::argument_error, stage.write(foreign, host), "another context");
    CHECK_ERROR(clpp::argument_error, stage.read(foreign, host), "another context");
    CHECK_ERROR(clpp::argument_error, clpp::staging{clpp::queue{}}, "empty");
    CHECK_ERROR(clpp::argument_error, clpp::staging(q, forced(0)), "chunk_bytes");
    CHECK_ERROR(clpp::argument_error, clpp::staging(q, forced(SIZE_MAX)), "bytes");
    CHECK(round_trip(q, stage, 1, 30'000));
}

#ifdef CLPP_TEST_HAS_FAULTS
TEST_CASE_METHOD(test::on_device, "staging reports the failure of any chunk and recovers") {
    const clpp::staging stage{q, forced(4096)};
    std::vector<int> host = test::iota<int>(std::size_t{9} * 1024);
    const clpp::buffer<int> b{ctx, host.size()};
    for (int chunk = 0; chunk < 9; ++chunk) {
        CAPTURE(chunk);
        test::faults::writes.arm(chunk);
        CHECK_ERROR(clpp::error, stage.write(b, host), "CL_OUT_OF_HOST_MEMORY",
                    "offset " + std::to_string(chunk * 4096));
        stage.write(b, host);
        test::faults::reads.arm(chunk);
        CHECK_ERROR(clpp::error, stage.read(b), "clEnqueueReadBuffer", "CL_OUT_OF_HOST_MEMORY");
        CHECK(stage.read(b) == host);
    }
}
#endif
