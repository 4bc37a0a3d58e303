#include "support/fixture.hpp"

#include <algorithm>
#include <array>

TEST_CASE_METHOD(test::on_device, "what is written can be copied and read") {
    const auto values = test::iota<int>(1001);
    const clpp::buffer<int> first{ctx, values.size()};
    const clpp::buffer<int> second{ctx, values.size()};
    q.write(first, test::iota<int>(1001));
    q.copy(first, second);
    std::vector<int> back(values.size());
    q.read(second, back);
    CHECK(back == values);
}

TEST_CASE_METHOD(test::on_device, "sizes must agree") {
    const clpp::buffer<int> four{ctx, 4};
    std::vector<int> three(3);
    CHECK_ERROR(clpp::argument_error, q.read(four, three), "has 4 elements", "has 3");
    CHECK_ERROR(clpp::argument_error, q.write(four, three), "has 4 elements", "has 3");
    CHECK_ERROR(clpp::argument_error, q.copy(four, clpp::buffer<int>(ctx, 5)), "has 4 elements",
                "has 5");
    CHECK_ERROR(clpp::error, q.copy(four.part(0, 3), four.part(1, 3)), "CL_MEM_COPY_OVERLAP");
}

TEST_CASE_METHOD(test::on_device, "fill takes elements of any size") {
    using triple = std::array<int, 3>;
    const clpp::buffer<triple> b{ctx, 13};
    q.fill(b, triple{});
    q.fill(b.part(1, 11), triple{1, 2, 3});
    std::vector expected(13, triple{1, 2, 3});
    expected.front() = expected.back() = triple{};
    CHECK(q.read(b) == expected);

    using large = std::array<int, 64>;
    const clpp::buffer<large> wide{ctx, 3};
    q.async().fill(wide, large{5, 6}).wait();
    CHECK(q.read(wide) == std::vector(3, large{5, 6}));
}

TEST_CASE_METHOD(test::on_device, "a mapping is a range that unmaps itself") {
    const auto b = clpp::make_buffer(ctx, std::vector{3, 1, 2});
    {
        auto first = q.map(b);
        const auto mapped = std::move(first);
        STATIC_REQUIRE(std::ranges::contiguous_range<decltype(mapped)>);
        std::ranges::sort(mapped);
    }
    CHECK(q.read(b) == std::vector{1, 2, 3});

    auto tail = q.map(b.part(1, 2), CL_MAP_WRITE_INVALIDATE_REGION);
    std::ranges::fill(tail, 0);
    tail.unmap();
    CHECK(tail.empty());
    CHECK(q.read(b) == std::vector{1, 0, 0});
}

TEST_CASE_METHOD(test::on_device, "commands on no elements do nothing", "[zero-elements]") {
    std::vector<int> none;
    const auto empty = clpp::make_buffer(ctx, none);
    q.write(empty, none);
    q.fill(empty, 1);
    q.copy(empty, clpp::buffer<int>{ctx, 0});
    CHECK(q.read(empty).empty());
    CHECK(q.map(clpp::use_host_memory(ctx, none)).empty());

    const clpp::kernel mark = compile("kernel void mark(global int* seen) { *seen = 1; }");
    const auto seen = clpp::make_buffer(ctx, std::vector{0});
    q.launch(mark, clpp::range{0}, seen);
    q.launch(mark, clpp::at_least(4, 0), seen);
    q.launch(mark, clpp::at_least(0), empty);
    CHECK(q.read(seen) == std::vector{0});
}

TEST_CASE_METHOD(test::on_device, "commands on no elements still wait", "[zero-elements]") {
    const clpp::kernel nothing = compile("kernel void nothing() {}");
    const clpp::buffer<int> empty{ctx, 0};
    const clpp::user_event gate{ctx};
    const clpp::event filled = clpp::queue{q}.after(gate).fill(empty, 0);
    const clpp::queue second{ctx};
    const clpp::event launched = second.after(gate).launch(nothing, clpp::range{0});
    CHECK(filled.status() > CL_COMPLETE);
    CHECK(launched.status() > CL_COMPLETE);
    gate.complete();
    clpp::wait_all(filled, launched);
    CHECK(launched.status() == CL_COMPLETE);
}

TEST_CASE_METHOD(test::on_device, "a blocking write is seen by another queue",
                 "[cross-queue-visibility]") {
    const clpp::queue other{ctx};
    const clpp::buffer<int> b{ctx, 4096};
    for (int round = 0; round < 100; ++round) {
        const std::vector values(b.size(), round);
        q.write(b, values);
        REQUIRE(other.read(b) == values);
    }
}

TEST_CASE_METHOD(test::on_device, "objects of two contexts do not mix") {
    const test::on_device other;
    const clpp::buffer<int> foreign{other.ctx, 1};
    const char* const code = "kernel void f(global int* v) {}";
    CHECK_ERROR(clpp::argument_error, q.read(foreign), "buffer belongs to another context");
    CHECK_ERROR(clpp::argument_error, q.copy(clpp::buffer<int>(ctx, 1), foreign),
                "another context");
    CHECK_ERROR(clpp::argument_error, q.launch(compile(code), clpp::range{1}, foreign), "\"v\"",
                "another context");
    CHECK_ERROR(clpp::argument_error, q.launch(other.compile(code), clpp::range{1}, foreign),
                "kernel belongs to another context");
    CHECK_ERROR(clpp::argument_error, q.after(other.q.async().marker()).marker(),
                "event belongs to another context");
}
