// Callables that read other ranges.
#include "fixture.hpp"

#include <future>

TEST_CASE_METHOD(test::on_each_path, "a callable looks up a table, and may pad it") {
    const clpp::algorithms alg = choose_path();
    const auto table = upload(std::vector{10, 20, 30});
    const auto numbers = upload(std::vector{2, -1, 0, 3, INT_MAX, 1});
    const auto entry = [&](auto n) { return clpp::lookup(table, n, 0); };
    CHECK(alg.transform_reduce(numbers, 0, std::plus{}, entry) == 60);
    alg.sort(numbers, [&](auto a, auto b) { return entry(a) > entry(b); });
    CHECK(q.read(numbers) == std::vector{2, 1, 0, -1, 3, INT_MAX});
    alg.transform(numbers, numbers,
                  [&](auto n) { return entry(n) + clpp::lookup(room<int>(0), n, 0); });
    CHECK(q.read(numbers) == std::vector{30, 20, 10, 0, 0, 0});
}

TEST_CASE_METHOD(test::on_each_path, "a result on the device feeds the next call without a wait") {
    const clpp::algorithms alg{q};
    const auto values = upload(std::vector{2, 4, 6});
    const clpp::buffer<int> scalars{ctx, 2};
    const clpp::user_event go{ctx};
    q.after(go).barrier();
    alg.into(scalars.part(0, 1)).reduce(values);
    alg.into(scalars.part(1, 1)).reduce(values, 1, std::multiplies{});
    alg.transform(values, values,
                  [&](auto x) { return clpp::lookup(scalars, 1) / clpp::lookup(scalars, 0) * x; });
    go.complete();
    CHECK(q.read(values) == std::vector{8, 16, 24});
}

TEST_CASE_METHOD(test::on_each_path, "structs are looked up, also in a buffer that dies at once") {
    const clpp::algorithms alg{q};
    const std::vector<test::affine> steps{{3, 4}, {5, 6}};
    const auto picked = room<test::affine>(3);
    alg.transform(upload(std::vector{1U, 2U, 0U}), picked,
                  [&](auto index) { return clpp::lookup(upload(steps), index, test::affine{}); });
    CHECK(q.read(picked) == std::vector<test::affine>{{5, 6}, {0, 0}, {3, 4}});
}

TEST_CASE_METHOD(test::on_each_path, "a lookup that cannot be right is refused") {
    using clpp::argument_error;
    const clpp::algorithms alg{q};
    const auto numbers = upload(std::vector(48, 1));
    const auto from = [](const auto& table) {
        return [&](auto n) { return clpp::lookup(table, n); };
    };
    const auto sum_of_parts = [&](std::size_t parts) {
        return [&, parts](auto n) {
            for (std::size_t i = 0; i < 60; ++i) {
                n += clpp::lookup(numbers.whole().part(3 + (i % parts), 1), 0);
            }
            return n;
        };
    };
    CHECK(alg.transform_reduce(room<int>(1), 0, std::plus{}, sum_of_parts(47)) == 60);
    CHECK_ERROR(argument_error, alg.count_if(numbers, sum_of_parts(48)), "48 ranges at most");
    CHECK_ERROR(argument_error, alg.transform(numbers, numbers, from(numbers)), "overlaps");
    CHECK_ERROR(argument_error, alg.count_if(numbers, from(clpp::buffer<int>{})), "empty");
    const clpp::context other{dev};
    CHECK_ERROR(argument_error, alg.count_if(numbers, from(clpp::buffer<int>{other, 1})),
                "another context");
    CHECK_ERROR(argument_error, clpp::lookup(numbers, 0), "read_at");
    CHECK(q.read(numbers) == std::vector(48, 1));
}

TEST_CASE_METHOD(with_callables, "a bad index is thrown once, by the next call that waits") {
    using clpp::argument_error;
    const auto table = upload(std::vector{5, 6, 7});
    const auto output = room<int>(3);
    const auto good = upload(std::vector{2, 1, 0});
    const auto gather_badly = [&] { alg.gather(upload(std::vector{1, -4, 0}), table, output); };

    gather_badly();
    alg.gather(good, table, output);
    CHECK_ERROR(argument_error, q.read(output), "gather", "index -4", "3 elements");
    CHECK(q.read(output) == std::vector{7, 6, 5});

    gather_badly();
    CHECK_ERROR(argument_error, q.finish(), "index -4");
    CHECK_NOTHROW(q.finish());

    gather_badly();
    CHECK_ERROR(argument_error, q.async().read(output).get(), "index -4");

    if (!test::bug::has_no_callbacks.affects(dev)) {
        gather_badly();
        CHECK_ERROR(argument_error, q.async().fill(output, 0).then([] {}).wait(), "index -4");
    }

    // A command that nobody waits for does not swallow it, nor does the end of the object.
    clpp::algorithms{q}.gather(upload(std::vector{3, 1, 0}), table, output);
    static_cast<void>(q.async().fill(output, 0));
    gather_badly();
    CHECK_ERROR(argument_error, alg.reduce(table), "index 3");
    CHECK(alg.reduce(table) == 18);
}

TEST_CASE_METHOD(with_callables, "a wait for an earlier command does not wait for a later check") {
    SKIP_ON(flush_blocks, dev);
    SKIP_ON(always_profiles, dev); // On rusticl, the commands of one flush complete together.
    const auto output = room<int>(1);
    const clpp::event earlier = q.async().fill(output, 1);
    const clpp::user_event go{ctx};
    q.after(go).barrier();
    alg.gather(upload(std::vector{1}), room<int>(1), output);
    const clpp::event later = q.async().fill(output, 2);
    CHECK_NOTHROW(earlier.wait());
    go.complete();
    CHECK_ERROR(clpp::argument_error, later.wait(), "index 1");
}

TEST_CASE_METHOD(with_callables, "threads that check their indices share a queue") {
    SKIP_ON(not_thread_safe, dev);
    const auto table = upload(std::vector{5, 6, 7});
    const auto indices = upload(std::vector{2, 2, 0});
    const auto work = [&] {
        int sum = 0;
        for (int round = 0; round < 20; ++round) {
            sum += alg.reduce(table | views::permute(indices));
        }
        return sum;
    };
    REQUIRE(work() == 380);
    auto other = std::async(std::launch::async, work);
    CHECK(work() == 380);
    CHECK(other.get() == 380);
}

TEST_CASE_METHOD(with_callables, "a bad index touches no memory, however it is used") {
    using clpp::argument_error;
    const auto whole = clpp::make_buffer(ctx, std::vector(6, 1));
    const auto middle = whole.part(2, 2);
    const auto outside = upload(std::vector{-1, 2});
    alg.scatter(views::repeat(9, 2), outside, middle);
    CHECK_ERROR(argument_error, q.finish(), "scatter", "2 elements");
    alg.for_each(outside, [&](auto i) {
        clpp::store(middle, i, 9);
        clpp::atomic_add(middle, i, 9);
    });
    CHECK_ERROR(argument_error, q.finish(), "for_each");
    CHECK(q.read(whole) == std::vector(6, 1));

    const auto sum_rows = [&](const std::vector<int>& offsets) {
        return alg.transform_reduce(middle | views::segments(upload(offsets)), 0, std::plus{},
                                    [](auto row) { return clpp::fold(row, 0, std::plus{}); });
    };
    CHECK(sum_rows({0, 0, 2}) == 2);
    CHECK_ERROR(argument_error, sum_rows({0, 3}), "offset 3", "from 0 to 2");
    CHECK_ERROR(argument_error, sum_rows({2, 1}), "offset 2");
    CHECK_ERROR(argument_error, sum_rows({-1, 1}), "offset -1");
}

TEST_CASE_METHOD(with_callables, "only an access that runs counts") {
    const auto table = upload(std::vector{5, 6, 7});
    const auto guarded = [&](auto i) {
        const auto entry = clpp::lookup(table, i);
        return std::tuple{clpp::select(i < 3, std::pair{entry, entry + 1}, std::pair{0, 0}),
                          i < 3 && clpp::lookup(table, i) > 0,
                          i >= 3 || clpp::lookup(table, i) > 9};
    };
    CHECK(apply(guarded, 3) == std::tuple{std::pair{0, 0}, false, true});
    CHECK(apply(guarded, 1) == std::tuple{std::pair{6, 7}, true, false});
}
