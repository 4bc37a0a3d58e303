// Order, threads, errors and reuse.
#include "fixture.hpp"

#include <future>

namespace {

struct with_algorithms : test::on_each_path {
    clpp::algorithms alg{q};
};

} // namespace

TEST_CASE_METHOD(with_algorithms, "wrong sizes and overlaps are refused before anything changes") {
    const std::vector<int> before = test::iota<int>(2048);
    const auto b = clpp::make_buffer(ctx, before);
    const auto negate = [](auto x) { return -x; };
    const auto all = [](auto x) { return x >= 0; };
    using clpp::argument_error;

    CHECK_ERROR(argument_error, alg.transform(b.part(0, 5), b.part(10, 6), negate), "transform",
                "5 elements", "has 6");
    CHECK_ERROR(argument_error, alg.transform(b.part(0, 5), b.part(1, 5), negate), "overlaps",
                "in place");
    CHECK_ERROR(argument_error, alg.inclusive_scan(b.part(1000, 1024), b.slice(1024, 1024)),
                "overlaps");
    CHECK_ERROR(argument_error, alg.gather(b, b, b), "overlaps");
    CHECK_ERROR(argument_error, alg.sort_by_key(b, b), "overlaps");
    CHECK_ERROR(argument_error, alg.sort_by_key(b.part(0, 3), b.part(3, 4)), "4 elements");
    CHECK_ERROR(argument_error, alg.copy_if(b.part(0, 100), b.part(100, 99), all), "100 elements",
                "only 99");
    CHECK_ERROR(argument_error,
                alg.into(room<cl_uint>(1)).copy_if(b.part(0, 100), b.part(100, 99), all),
                "without waiting");
    CHECK_ERROR(argument_error, alg.reduce_each(b | views::chunk(1000), room<int>(2)),
                "reduce_each", "segments has 3", "has 2");
    CHECK_ERROR(argument_error, alg.reduce_each(b | views::chunk(1024), b.part(0, 2)), "overlaps");
    CHECK_ERROR(argument_error, alg.sort_each(b | views::segments(b.part(0, 2))), "overlaps");
    CHECK_ERROR(argument_error, alg.inclusive_scan_by_key(b, b, b), "overlaps");
    CHECK_ERROR(argument_error, alg.inclusive_scan_by_key(b.part(0, 3), b, b), "keys has 3");
    CHECK_ERROR(argument_error, alg.merge(b.part(0, 3), b.part(3, 4), b.part(10, 8)), "merge",
                "8 elements", "has 7");
    CHECK_ERROR(argument_error, alg.merge(b.part(0, 3), b.part(3, 4), b.part(0, 7)), "overlaps");
    CHECK_ERROR(argument_error, alg.set_union(b.part(0, 5), b.part(3, 5), b.part(10, 7)),
                "8 elements", "only 7");
    CHECK_ERROR(argument_error,
                alg.into(room<cl_uint>(1)).set_union(b.part(0, 5), b.part(3, 5), b.part(10, 9)),
                "without waiting", "all 10");
    CHECK_ERROR(argument_error, alg.top_k(b.part(0, 5), b.part(5, 6)), "top_k", "only 5");
    CHECK_ERROR(argument_error, alg.top_k(b, b.part(0, 5)), "overlaps");
    CHECK_ERROR(argument_error, alg.nth_element(b, 2049), "nth_element", "2049", "2048");
    CHECK_ERROR(argument_error, alg.reduce_by_index(b, b, b.part(0, 5)), "overlaps");
    CHECK_ERROR(argument_error, alg.reduce_by_index(b, b, room<int>(5), std::multiplies{}),
                "reduce_by_index", "+, min or max", "reduce_by_key");
    CHECK_ERROR(argument_error, alg.into(room<int>(2)).reduce(b), "2 elements, not 1");
    CHECK_ERROR(argument_error, alg.sort(clpp::buffer<int>{}), "empty");
    CHECK_ERROR(argument_error, alg.sort(clpp::buffer<int>{clpp::context{dev}, 1}),
                "another context");
    CHECK_ERROR(argument_error, clpp::algorithms{clpp::queue{}}, "empty");
    CHECK(q.read(b) == before);
}

TEST_CASE_METHOD(with_algorithms, "a result can stay on the device, without a wait") {
    const auto values = upload(std::vector{4, 7, 1});
    const auto total = room<int>(1);
    const clpp::buffer<cl_uint> counts{ctx, 2};
    const clpp::user_event go{ctx};
    q.after(go).barrier();
    alg.into(total).reduce(values, 100);
    alg.into(counts.part(0, 1)).max_element(values);
    alg.into(counts.part(1, 1)).max_element(room<int>(0));
    go.complete();
    CHECK(q.read(total) == std::vector{112});
    CHECK(q.read(counts) == std::vector{1U, 0U});
}

TEST_CASE_METHOD(with_algorithms, "searches, selections and segments need no wait either") {
    const auto values = upload(std::vector{4, 7, 1, 8});
    const auto offsets = upload(std::vector{0, 1, 4});
    const auto out = q.filled(8, 0);
    const auto numbers = q.filled(5, 9U);
    const auto truths = q.filled(2, cl_uchar{9});
    const auto is_odd = [](auto x) { return x % 2 == 1; };
    const clpp::user_event go{ctx};
    q.after(go).barrier();
    alg.into(numbers.part(0, 1)).find_if(values, is_odd);
    alg.into(views::zip(numbers.part(1, 1), numbers.part(2, 1))).minmax_element(values);
    alg.into(truths.part(0, 1)).any_of(values, is_odd);
    alg.into(truths.part(1, 1)).equal(values, offsets);
    alg.reduce_each(values | views::segments(offsets), out.part(0, 2));
    alg.top_k(values, out.part(2, 2));
    alg.sort_each(values | views::chunk(4));
    alg.into(numbers.part(3, 1)).set_intersection(values, offsets, out.part(4, 3));
    alg.into(numbers.part(4, 1)).remove_if(values, is_odd);
    go.complete();
    CHECK(q.read(numbers) == std::vector{1U, 2U, 3U, 2U, 2U});
    CHECK(q.read(truths) == std::vector<cl_uchar>{1, 0});
    CHECK(q.read(out) == std::vector{4, 16, 8, 7, 1, 4, 0, 0});
}

TEST_CASE_METHOD(with_algorithms, "what into returns keeps its object and its range alive") {
    const clpp::buffer<int> total{ctx, 1};
    const auto writer = clpp::algorithms{q}.into(total.slice(0, 1));
    writer.reduce(upload(std::vector{4, 7, 1}));
    CHECK(q.read(total) == std::vector{12});
}

TEST_CASE_METHOD(test::on_each_path, "segments, merges and ranks fit a device with little room") {
    SKIP_ON(reloads_after_barriers, dev);
    profile small = tiled({});
    small.largest_group = 24;
    small.local_bytes = 1024;
    const clpp::algorithms alg = clpp::detail::make_algorithms(q, small);
    const auto keys = alg.to_buffer(views::random(2000, 1, clpp::uniform{0, 99}));
    std::vector<int> expected = q.read(keys);
    std::ranges::sort(expected);
    const auto out = room<int>(2000);
    alg.top_k(keys, out, std::greater{});
    CHECK(q.read(out) == expected);
    alg.sort_each(keys | views::chunk(1000));
    alg.merge(keys.part(0, 1000), keys.part(1000, 1000), out);
    CHECK(q.read(out) == expected);
    CHECK(alg.set_difference(out, keys.part(0, 1000), room<int>(2000)) == 1000);

    const auto sums = q.filled(100, 0);
    alg.reduce_by_index(keys, keys, sums);
    alg.reduce_each(sums | views::chunk(100), keys.part(0, 1));
    CHECK(q.read_at(keys, 0) == std::accumulate(expected.begin(), expected.end(), 0));
}

TEST_CASE_METHOD(test::on_each_path, "calls keep their order on an out-of-order queue") {
    SKIP_ON(ignores_barriers, dev);
    SKIP_IF((dev.get_info<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) ==
                0,
            "the device has no out-of-order queues");
    const clpp::queue loose{ctx, dev, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};
    const clpp::algorithms alg{loose};
    const clpp::buffer<cl_uint> b{ctx, 100'000};
    for (cl_uint round = 1; round < 10; ++round) {
        loose.fill(b, round);
        alg.inclusive_scan(b, b);
        alg.sort(b, std::greater{});
        CHECK(loose.read(b.part(1, 1))[0] == round * 99'999);
    }
}

TEST_CASE_METHOD(with_algorithms, "threads share an object") {
    SKIP_ON(not_thread_safe, dev);
    const auto work = [&](cl_uint id) {
        const clpp::buffer<cl_uint> b{ctx, 20'000};
        bool right = true;
        for (int round = 0; round < 5; ++round) {
            q.fill(b, id);
            alg.inclusive_scan(b, b);
            right = alg.reduce(b) == id * (20'000U * 20'001U / 2) && right;
        }
        return right;
    };
    REQUIRE(work(1)); // Drivers do not all like two builds at once.
    std::array others{std::async(std::launch::async, work, 2),
                      std::async(std::launch::async, work, 3)};
    CHECK(work(4));
    CHECK(others[0].get());
    CHECK(others[1].get());
}

TEST_CASE_METHOD(with_algorithms, "other captured values and sizes build and allocate nothing",
                 "[no-rebuild]") {
    const clpp::program_cache counter{""}; // It keeps nothing, so each build is a miss.
    const clpp::algorithms counted{q, counter};
    const clpp::buffer<int> b{ctx, 9000};
    const auto run = [&](int size) {
        const auto some = b.part(9000 - size, size);
        counted.iota(some, -size);
        counted.sort(some);
        return counted.count_if(some, [size](auto x) { return x < -size / 2; });
    };
    CHECK(run(9000) == 4500);
    const std::size_t builds = counter.stats().misses;
    const std::size_t bytes = counted.scratch_bytes();
    CHECK(builds >= 3);
    CHECK(bytes >= b.size_bytes());
    for (const int size : {2, 100, 8998}) {
        CHECK(run(size) == static_cast<std::size_t>(size / 2));
    }
    CHECK(counter.stats().misses == builds);
    CHECK(counted.scratch_bytes() == bytes);
    counted.release_scratch();
    CHECK(counted.scratch_bytes() == 0);
    CHECK(run(10) == 5);
}

TEST_CASE_METHOD(test::on_device,
                 "an algorithm refuses mapped memory, and a queue that has failed") {
    SKIP_ON(inverts_own_locks, dev);
    const clpp::algorithms alg{q};
    const auto values = clpp::make_buffer(ctx, {3, 2, 1, 0});
    {
        const auto mapped = q.map(values.part(3, 1), CL_MAP_READ);
        CHECK_ERROR(clpp::argument_error, alg.sort(values), "sort", "is mapped");
        CHECK(alg.reduce(values) == 6);
        alg.sort(values.part(0, 3));
    }
    CHECK(q.read(values) == std::vector{1, 2, 3, 0});

    const clpp::user_event go{ctx};
    q.after(go).fill(values, 1);
    go.fail();
    CHECK_ERROR(clpp::error, alg.reduce(values), "make a new queue");
}
