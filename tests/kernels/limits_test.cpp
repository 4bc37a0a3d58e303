// Launches that some driver would not survive.
#include "support/fixture.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace {

struct holds_a_reference {
    const int& value;
};

struct holds_a_constant {
    const int value;
};

} // namespace

static_assert(clpp::argument<std::reference_wrapper<const clpp::buffer<int>>> &&
              clpp::argument<holds_a_constant> && clpp::argument<std::array<float, 3>>);
static_assert(!clpp::argument<std::reference_wrapper<std::vector<int>>> &&
              !clpp::argument<std::reference_wrapper<bool>> &&
              !clpp::argument<std::array<std::reference_wrapper<int>, 1>> &&
              !clpp::argument<std::initializer_list<int>> &&
              !clpp::argument<std::variant<int, float>> && !clpp::argument<holds_a_reference>);
#ifdef __cpp_lib_atomic_ref
static_assert(!clpp::argument<std::atomic_ref<int>>);
#endif

TEST_CASE_METHOD(test::on_device, "a wrapped reference stands for what it refers to") {
    const clpp::kernel store =
        compile("kernel void store(global ulong* out, ulong n) { *out = n; }");
    const clpp::buffer<cl_ulong> out{ctx, 1};
    cl_ulong n = 5;
    q.launch(store, clpp::range{1}, std::cref(out), std::cref(n));
    CHECK(q.read(out)[0] == 5);

    store.set_arg(0, out);
    store.set_arg(1, std::ref(++n));
    q.launch(store, clpp::range{1});
    CHECK(q.read(out)[0] == 6);

    q.launch(clpp::typed_kernel<clpp::global<cl_ulong>, cl_ulong>{store}, clpp::range{1},
             std::cref(out), std::cref(++n));
    CHECK(q.read(out)[0] == 7);
    const double wrong = 1;
    CHECK_ERROR(clpp::argument_error, q.launch(store, clpp::range{1}, out, std::cref(wrong)),
                "double");
}

TEST_CASE_METHOD(test::on_device,
                 "a kernel's own local memory counts beside that of its arguments") {
    const auto all = static_cast<std::size_t>(dev.get_info<CL_DEVICE_LOCAL_MEM_SIZE>());
    const clpp::kernel both = compile(R"(
        kernel void both(global int* out, local char* given) {
            local char own[OWN];
            const size_t i = get_local_id(0);
            own[OWN - 1 - i] = 1;
            given[i] = 2;
            barrier(CLK_LOCAL_MEM_FENCE);
            out[i] = own[OWN - 1 - (out[0] & 1)] + given[1 - i];
        })",
                                      "-DOWN=" + std::to_string(all / 4 * 3));
    const auto out = clpp::make_buffer(ctx, std::vector{0, 0});
    const clpp::range items = clpp::range{2}.local(2);

    q.launch(both, items, out, clpp::local<char>{all / 8});
    CHECK(q.read(out) == std::vector{3, 3});
    SKIP_ON(has_spare_local_memory, dev);
    const clpp::local<char> too_much{all / 2};
    CHECK_ERROR(clpp::argument_error, q.launch(both, items, out, too_much), "local memory",
                std::to_string(all), std::to_string(all / 2));
    both.set_arg(0, out);
    both.set_arg(1, too_much);
    CHECK_ERROR(clpp::argument_error, q.launch(both, items), "local memory");
}

TEST_CASE_METHOD(test::on_device, "sizes of local memory do not wrap around") {
    const clpp::kernel two = compile("kernel void two(local char* a, local char* b, global int* "
                                     "out) { a[0] = b[0] = 1; *out = a[*out]; }");
    const clpp::local<char> half{SIZE_MAX / 2 + 1};
    CHECK_ERROR(clpp::argument_error,
                q.launch(two, clpp::range{1}, half, half, clpp::buffer<int>{ctx, 1}),
                "local memory");
}

TEST_CASE_METHOD(test::on_device,
                 "host memory that is not aligned for vectors is right or refused") {
    alignas(128) std::array<float, 72> host{};
    host.fill(1);
    const clpp::kernel vectors =
        compile("typedef float8 wide; kernel void f(global wide* v) { v[get_global_id(0)] *= 2; }");
    const clpp::kernel plain =
        compile("kernel void f(global float8* v) { v[get_global_id(0)] *= 2; }");
    const clpp::kernel scalars =
        compile("kernel void f(global float* v) { v[get_global_id(0)] *= 2; }");
    const auto odd = clpp::use_host_memory(ctx, std::span{host}.subspan(1, 64));
    const clpp::range eight{8};

    q.launch(scalars, clpp::range{64}, odd);
    CHECK(q.read(odd) == std::vector(64, 2.0F));
    if (test::bug::works_in_host_memory.affects(dev)) {
        CHECK_ERROR(clpp::argument_error, q.launch(vectors, eight, odd.as<cl_float8>()),
                    "aligned to 32", "aligned to 4");
        CHECK_ERROR(clpp::argument_error, q.launch(plain, eight, clpp::unchecked(odd)),
                    "aligned to 32");
        CHECK_ERROR(clpp::argument_error,
                    plain.set_arg(0, clpp::buffer<cl_float8>::retain(odd.get())), "aligned to 32");
    } else {
        q.launch(vectors, eight, odd.as<cl_float8>());
        CHECK(q.read(odd) == std::vector(64, 4.0F));
    }
}

TEST_CASE_METHOD(test::on_device, "a range that the device cannot number is refused") {
    SKIP_IF(sizeof(std::size_t) < 8, "the host cannot number it either");
    const clpp::kernel last =
        compile("kernel void last(global ulong* out) { *out = get_global_id(0); }");
    const clpp::buffer<cl_ulong> out{ctx, 1};
    constexpr std::uint64_t giga = std::uint64_t{1} << 30U;

    CHECK_ERROR(clpp::argument_error, q.launch(last, clpp::range{giga, giga, giga}, out),
                "1073741824 x", "work-items");
    CHECK_ERROR(clpp::argument_error, q.launch(last, clpp::range{4}.offset(SIZE_MAX - 1), out),
                "ids end at");
    if (test::bug::counts_groups_in_32_bits.affects(dev)) {
        CHECK_ERROR(clpp::argument_error, q.launch(last, clpp::range{giga, 8}.local(1, 1), out),
                    "8589934592 work-groups");
        CHECK_ERROR(clpp::argument_error, q.launch(last, clpp::range{4'294'967'311}, out),
                    "at most 4294967295"); // A prime.
    }
    q.launch(last, clpp::range{1}.offset((2 * giga) - 1), out);
    CHECK(q.read(out)[0] == (2 * giga) - 1);
    if (test::bug::cuts_offsets.affects(dev)) {
        CHECK_ERROR(clpp::argument_error, q.launch(last, clpp::range{1}.offset(2 * giga), out),
                    "offsets up to");
        return;
    }
    q.launch(last, clpp::range{1}.offset(8 * giga), out);
    CHECK(q.read(out)[0] == 8 * giga);
}
