#include "support/eventually.hpp"
#include "support/fixture.hpp"

#include <atomic>
#include <memory>

namespace {

struct with_accumulator : test::on_device {
    clpp::kernel add =
        compile("kernel void add(global const int* in, global int* sum) { *sum += *in; }");
    clpp::buffer<int> sum = clpp::make_buffer(ctx, std::vector{0});
    clpp::range one{1};
};

} // namespace

TEST_CASE_METHOD(with_accumulator, "a temporary argument lives until the launch and not for ever",
                 "[argument-lifetime]") {
    const auto destroyed = std::make_shared<std::atomic<bool>>(false);
    {
        const auto temporary = clpp::make_buffer(ctx, std::vector{21});
        temporary.on_destroy([destroyed] { *destroyed = true; });
        add.set_arg(0, temporary);
    }
    add.set_arg(1, sum);
    CHECK_FALSE(*destroyed);
    q.launch(add, one);
    q.launch(add, one);
    CHECK(q.read(sum) == std::vector{42});

    SECTION("it is replaced") { add.set_arg(0, sum); }
    SECTION("a launch brings its own") { q.launch(add, one, sum, sum); }
    SECTION("the kernel dies") { add = {}; }
    q.finish();
    CHECK(test::eventually([&] { return destroyed->load(); }));
}

TEST_CASE_METHOD(with_accumulator, "a temporary passed to launch lives until the kernel has run",
                 "[argument-lifetime]") {
    const clpp::user_event gate{ctx};
    const clpp::event done =
        q.after(gate).launch(add, one, clpp::make_buffer(ctx, std::vector{5}), sum);
    const auto reuses_freed_memory = clpp::make_buffer(ctx, std::vector{-1});
    gate.complete();
    done.wait();
    CHECK(q.read(sum) == std::vector{5});
}

TEST_CASE_METHOD(with_accumulator, "set_arg is checked and a launch wants every argument") {
    CHECK_ERROR(clpp::argument_error, add.set_arg(0, 1.0F), "\"in\"", "float");
    CHECK_ERROR(clpp::argument_error, add.set_arg(2, sum), "2 parameters", "index 2");
    q.launch(add, one, sum, sum);
    add.set_arg(0, sum);
    CHECK_ERROR(clpp::argument_error, q.launch(add, one), "\"sum\"", "set_arg");
}

TEST_CASE_METHOD(with_accumulator, "a kernel from C code keeps the arguments set there") {
    const auto three = clpp::make_buffer(ctx, std::vector{3});
    add.set_arg(0, three);
    add.set_arg(1, sum);
    const auto foreign = clpp::kernel::retain(add.get());
    q.launch(foreign, one);
    CHECK(q.read(sum) == std::vector{3});
    CHECK_ERROR(clpp::argument_error, q.launch(foreign, one, 1, sum), "\"in\"");
}
