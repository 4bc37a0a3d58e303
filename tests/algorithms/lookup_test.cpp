// Callables that read other ranges.
#include "fixture.hpp"

TEST_CASE_METHOD(test::on_each_path, "a callable looks up a table, and gets zero outside it") {
    const clpp::algorithms alg = choose_path();
    const auto table = upload(std::vector{10, 20, 30});
    const auto numbers = upload(std::vector{2, -1, 0, 3, INT_MAX, 1});
    const auto entry = [&](auto n) { return clpp::lookup(table, n); };
    CHECK(alg.transform_reduce(numbers, 0, std::plus{}, entry) == 60);
    alg.sort(numbers, [&](auto a, auto b) { return entry(a) > entry(b); });
    CHECK(q.read(numbers) == std::vector{2, 1, 0, -1, 3, INT_MAX});
    alg.transform(numbers, numbers,
                  [&](auto n) { return entry(n) + clpp::lookup(room<int>(0), n); });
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
                  [&](auto index) { return clpp::lookup(upload(steps), index); });
    CHECK(q.read(picked) == std::vector<test::affine>{{5, 6}, {0, 0}, {3, 4}});
}

TEST_CASE_METHOD(test::on_each_path, "a lookup that cannot be right is refused") {
    using clpp::argument_error;
    const clpp::algorithms alg{q};
    const auto numbers = upload(std::vector(9, 1));
    const auto from = [](const auto& table) {
        return [&](auto n) { return clpp::lookup(table, n); };
    };
    const auto sum_of_parts = [&](std::size_t parts) {
        return [&, parts](auto n) {
            for (std::size_t i = 0; i < 20; ++i) {
                n += clpp::lookup(numbers.whole().part(3 + (i % parts), 1), 0);
            }
            return n;
        };
    };
    CHECK(alg.transform_reduce(room<int>(1), 0, std::plus{}, sum_of_parts(8)) == 20);
    CHECK_ERROR(argument_error, alg.count_if(numbers, sum_of_parts(9)), "8 ranges at most");
    CHECK_ERROR(argument_error, alg.transform(numbers, numbers, from(numbers)), "overlaps");
    CHECK_ERROR(argument_error, alg.count_if(numbers, from(clpp::buffer<int>{})), "empty");
    const clpp::context other{dev};
    CHECK_ERROR(argument_error, alg.count_if(numbers, from(clpp::buffer<int>{other, 1})),
                "another context");
    CHECK_ERROR(argument_error, clpp::lookup(numbers, 0), "read_at");
    CHECK(q.read(numbers) == std::vector(9, 1));
}
