#include "addons/faults.hpp"
#include "support/fixture.hpp"

#include <clpp/detail/pool/pool_block.ipp>
#include <clpp/pool.hpp>

#include <algorithm>
#include <chrono>
#include <functional>
#include <future>
#include <thread>

namespace {

struct with_pool : test::on_device {
    static constexpr std::size_t n = 4096;
    static constexpr std::size_t block = n * sizeof(int);

    clpp::queue other{ctx};
    clpp::buffer_pool pool{q};
    clpp::kernel stamp =
        compile("kernel void stamp(global int* out, int value) { out[get_global_id(0)] = value; }");

    /// Whether the pool comes to lend `storage` again. A driver may hold on to a buffer for a
    /// moment after its commands, rusticl until the queue's next one.
    [[nodiscard]] bool lends_again(cl_mem storage) const {
        std::vector<clpp::buffer<int>> others;
        for (int attempt = 0; attempt < 200; ++attempt) {
            for (const clpp::queue& each : {q, other}) {
                each.async().marker().wait();
            }
            const std::size_t hits = pool.stats().hits;
            if (others.emplace_back(pool.allocate<int>(n)).get() == storage) {
                return pool.stats().hits > hits;
            }
            std::this_thread::sleep_for(std::chrono::milliseconds{5});
        }
        return false;
    }

    /// Holds up `user`, lets `use` enqueue on it, and drops the buffer before the commands can run.
    void check_reuse_waits(const clpp::queue& user,
                           const std::function<void(const clpp::buffer<int>&)>& use) const {
        const clpp::queue writer{ctx};
        const clpp::user_event gate{ctx};
        user.after(gate).barrier();
        cl_mem busy = nullptr;
        {
            const auto first = pool.allocate<int>(n);
            busy = first.get();
            use(first);
        }
        stamp.set_arg(0, nullptr); // A kernel may hold on to its last argument.
        const auto second = pool.allocate<int>(n);
        CHECK(second.get() != busy);
        gate.complete();
        writer.fill(second, 2);
        writer.finish();
        user.finish();
        CHECK(writer.read(second) == std::vector<int>(n, 2));
        CHECK(lends_again(busy));
    }
};

} // namespace

TEST_CASE("the blocks of a pool waste less than an eighth") {
    using clpp::detail::block_size_for;
    CHECK(block_size_for(1, SIZE_MAX) == 256);
    CHECK(block_size_for(1U << 20U, SIZE_MAX) == 1U << 20U);
    CHECK(block_size_for((1U << 20U) + 1, SIZE_MAX) == 9U << 17U);
    CHECK(block_size_for(1'000'001, 1'000'002) == 1'000'001);
    CHECK(block_size_for(SIZE_MAX - 1, SIZE_MAX) == SIZE_MAX - 1);
}

TEST_CASE_METHOD(with_pool, "a pooled buffer works wherever a buffer does") {
    const clpp::typed_kernel<clpp::global<int>, int> typed{stamp};
    for (const std::size_t size : {1U, 1001U, 70'001U}) {
        const clpp::buffer<int> b = pool.allocate<int>(size);
        REQUIRE(b.size() == size);
        std::vector<int> expected = test::iota<int>(size);
        q.write(b, expected);
        q.fill(b.part(size / 3, size / 2), -1);
        std::fill_n(expected.data() + size / 3, size / 2, -1);
        q.launch(typed, clpp::range{1}, b.slice(0, 1), 9);
        expected[0] = 9;
        CHECK(q.read(b) == expected);
        CHECK(std::ranges::equal(q.map(b), expected));
        CHECK(b.as<cl_uchar>().size() == size * sizeof(int));
    }
    CHECK(pool.allocate<int>(0).empty());
    CHECK(pool.stats().misses == 3);
    CHECK(pool.stats().lent_bytes == 0);
}

TEST_CASE_METHOD(with_pool, "a pool reuses a block for a similar size and counts") {
    SKIP_IF(test::driver_of(dev) == test::oclgrind, "its blocks have exact sizes");
    cl_mem storage = nullptr;
    {
        const auto first = pool.allocate<cl_uchar>(block - 5);
        storage = first.get();
        CHECK(pool.stats().lent_bytes == block);
        CHECK(pool.stats().cached_bytes == 0);
    }
    CHECK(pool.stats().lent_bytes == 0);
    CHECK(pool.stats().cached_bytes == block);
    CHECK(lends_again(storage));
    pool.clear();
    CHECK(pool.stats().cached_bytes == 0);
}

TEST_CASE_METHOD(with_pool, "a pool keeps within its limit and frees the oldest block first") {
    const clpp::buffer_pool small{q, 3 * block};
    static_cast<void>(small.allocate<int>(2 * n));
    static_cast<void>(small.allocate<int>(n));
    CHECK(small.stats().cached_bytes == 3 * block);
    static_cast<void>(small.allocate<int>(n / 2));
    CHECK(small.stats().cached_bytes == block + block / 2);
    static_cast<void>(small.allocate<int>(4 * n));
    CHECK(small.stats().cached_bytes == block + block / 2);
}

TEST_CASE_METHOD(with_pool, "pooled memory is not reused under a waiting command",
                 "[free-after-last-use]") {
    SKIP_ON(flush_blocks, dev);
    const clpp::range items{n / 2};
    SECTION("on the pool's queue") {
        check_reuse_waits(q, [&](const auto& b) { q.launch(stamp, items, b, 1); });
    }
    SECTION("on another queue") {
        check_reuse_waits(other, [&](const auto& b) { other.launch(stamp, items, b, 1); });
    }
    SECTION("through a slice") {
        check_reuse_waits(
            other, [&](const auto& b) { other.launch(stamp, items, b.slice(n / 2, n / 2), 1); });
    }
    SECTION("unchecked and as another type") {
        check_reuse_waits(other, [&](const clpp::buffer<int>& b) {
            other.launch(stamp, items, clpp::unchecked(b.as<float>()), 1);
        });
    }
    SECTION("through set_arg") {
        check_reuse_waits(other, [&](const auto& b) {
            stamp.set_arg(0, b);
            stamp.set_arg(1, 1);
            other.launch(stamp, items);
        });
    }
    SECTION("a fill of a part") {
        check_reuse_waits(other, [&](const auto& b) { other.fill(b.part(1, 7), 1); });
    }
}

TEST_CASE_METHOD(with_pool, "another queue's reuse follows a running kernel",
                 "[free-after-last-use]") {
    const clpp::kernel slow = compile(R"(
        kernel void slow(global uint* out, uint steps) {
            uint x = 1;
            for (uint i = 0; i < steps; ++i) x = x * 1664525u + (x >> 7) + i;
            out[0] = x | 1;
        })");
    const cl_uint steps = test::driver_of(dev) == test::oclgrind ? 1000 : 10'000'000;
    for (const clpp::queue& first_user : {q, other}) {
        const clpp::queue& second_user = first_user == q ? other : q;
        first_user.launch(slow, clpp::range{1}, pool.allocate<cl_uint>(n), steps);
        const auto second = pool.allocate<cl_uint>(n);
        second_user.fill(second, 2);
        second_user.finish();
        first_user.finish();
        CHECK(q.read(second.part(0, 1)).at(0) == 2);
    }
}

TEST_CASE_METHOD(with_pool, "a slice or a raw handle keeps its block from reuse") {
    auto whole = pool.allocate<int>(n);
    cl_mem storage = whole.get();
    {
        const clpp::buffer<int> slice = whole.slice(n / 2, 8);
        whole = {};
        CHECK(pool.stats().lent_bytes == block);
        CHECK(pool.allocate<int>(n).get() != storage);
    }
    pool.clear();
    whole = pool.allocate<int>(n);
    storage = whole.get();
    {
        const clpp::memory untyped = whole;
        whole = {};
        q.finish();
        CHECK(pool.allocate<int>(n).get() != storage);
    }
    CHECK(lends_again(storage));
}

TEST_CASE_METHOD(with_pool, "a mapping or a raw handle of a slice keeps its block from reuse") {
    const auto overwrite_next = [&] {
        q.finish();
        q.async().fill(pool.allocate<int>(n), 1).wait();
    };
    SECTION("a mapping") {
        const auto mapped = q.map(pool.allocate<int>(n).slice(n / 2, 8));
        mapped[0] = 7;
        overwrite_next();
        CHECK(mapped[0] == 7);
    }
    SECTION("a raw handle") {
        const auto foreign = clpp::buffer<int>::retain(pool.allocate<int>(n).slice(n / 2, 8).get());
        q.fill(foreign, 7);
        overwrite_next();
        CHECK(q.read(foreign)[0] == 7);
    }
    CHECK(pool.stats().hits == 0);
}

TEST_CASE_METHOD(with_pool, "a pool does not hide an overrun from a driver that looks for them") {
    const std::size_t bytes = pool.allocate<int>(n - 1).get_info<CL_MEM_SIZE>();
    CHECK(bytes == (test::driver_of(dev) == test::oclgrind ? block - sizeof(int) : block));
}

TEST_CASE_METHOD(test::on_device, "a pooled buffer outlives its pool") {
    const auto b = clpp::buffer_pool{q}.allocate<int>(100);
    q.fill(b, 3);
    CHECK(q.read(b) == std::vector<int>(100, 3));
}

TEST_CASE_METHOD(with_pool, "threads with queues of their own share a pool",
                 "[free-after-last-use]") {
    SKIP_ON(not_thread_safe, dev);
    constexpr int rounds = 50;
    const auto work = [&](const clpp::queue& mine, int id) {
        bool right = true;
        for (int i = 0; i < rounds; ++i) {
            mine.launch(stamp, clpp::range{n}, pool.allocate<int>(n), -1); // Dies in flight.
            const auto b = pool.allocate<int>(n);
            mine.launch(stamp, clpp::range{n}, b, id + i);
            right = mine.read(b) == std::vector<int>(n, id + i) && right;
        }
        return right;
    };
    std::vector<std::future<bool>> results;
    results.reserve(4);
    for (int i = 0; i < 4; ++i) {
        results.push_back(
            std::async(std::launch::async, work, i == 0 ? q : clpp::queue{ctx}, 1000 * i));
    }
    for (std::future<bool>& result : results) {
        CHECK(result.get());
    }
    const clpp::pool_stats stats = pool.stats();
    CHECK(stats.hits + stats.misses == results.size() * 2 * rounds);
    CHECK(stats.hits > 0);
    CHECK(stats.lent_bytes == 0);
}

TEST_CASE_METHOD(with_pool, "a pool refuses impossible sizes and foreign queues") {
    CHECK_ERROR(clpp::argument_error, pool.allocate<int>(-1), "-1");
    CHECK_ERROR(clpp::argument_error, pool.allocate<int>(SIZE_MAX / 2), "bytes");
    CHECK_ERROR(clpp::argument_error, pool.allocate<cl_uchar>(SIZE_MAX),
                "CL_DEVICE_MAX_MEM_ALLOC_SIZE");
    CHECK_ERROR(clpp::argument_error, clpp::buffer_pool{clpp::queue{}}, "empty");
    const clpp::queue foreign{clpp::context{dev}};
    CHECK_ERROR(clpp::argument_error,
                foreign.launch(stamp, clpp::range{n}, pool.allocate<int>(n), 1), "another context");
    CHECK(pool.stats().lent_bytes == 0);
}

// Hidden, as it would starve the tests that run beside it.
TEST_CASE_METHOD(with_pool, "a pool makes room on a GPU that it has filled", "[.][fills-device]") {
    SKIP_IF(test::driver_of(dev) != test::nvidia, "only NVIDIA's driver is known to fill safely");
    const clpp::buffer_pool greedy{q, SIZE_MAX};
    const auto largest = static_cast<std::size_t>(dev.get_info<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
    // Each size is new, so each block stays cached beside the earlier ones.
    for (std::size_t size = largest; greedy.stats().retries == 0 && size > largest / 8;
         size -= size / 8) {
        const auto b = greedy.allocate<cl_uchar>(size);
        q.write(b.part(size - 1, 1), std::vector<cl_uchar>{7});
        CHECK(q.read(b.part(size - 1, 1)).at(0) == 7);
    }
    CHECK(greedy.stats().retries == 1);
}

#ifdef CLPP_TEST_HAS_FAULTS
TEST_CASE_METHOD(with_pool, "a pool frees its blocks and retries when the device is full") {
    static_cast<void>(pool.allocate<int>(n));
    test::faults::migrations.arm(0);
    CHECK(pool.allocate<int>(2 * n).size() == 2 * n);
    CHECK(pool.stats().retries == 1);
    CHECK(pool.stats().cached_bytes == 2 * block);

    test::faults::migrations.arm(0, 2);
    CHECK_ERROR(clpp::error, pool.allocate<int>(n), "CL_MEM_OBJECT_ALLOCATION_FAILURE",
                "16384 bytes");
    CHECK(pool.stats().cached_bytes == 0);
    CHECK(pool.stats().lent_bytes == 0);
}

TEST_CASE_METHOD(with_pool, "a block that cannot be fenced goes back to the driver") {
    test::faults::markers.arm(0);
    static_cast<void>(pool.allocate<int>(n));
    CHECK(pool.stats().cached_bytes == 0);
    CHECK(pool.stats().lent_bytes == 0);
}
#endif
