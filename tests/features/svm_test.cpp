#include "features/features.hpp"

#include <clpp/svm_allocator.hpp>

#include <algorithm>
#include <list>
#include <numeric>
#include <ranges>

using clpp::svm_grain;
using test::ints;

static_assert(std::ranges::contiguous_range<clpp::svm<int, svm_grain::fine>>);
static_assert(!std::ranges::range<clpp::svm<int>>);

namespace {

enum svm_capability : cl_bitfield { coarse = 1, fine = 2, whole_system = 4, atomics = 8 };

struct with_svm : test::on_device {
    [[nodiscard]] bool has(svm_capability wanted) const {
        return test::is_at_least(dev, 2, 0) &&
               (dev.get_info<clpp::device_info::svm_capabilities>() & wanted) != 0;
    }
};

struct node {
    const node* next;
    cl_long value;
};

constexpr const char* sum_code = R"(
typedef struct node { const global struct node* next; long value; } node;
kernel void sum(const global node* first, global long* total) {
    *total = 0;
    for (const global node* at = first; at != 0; at = at->next) {
        *total += at->value;
    }
})";

} // namespace

TEST_CASE_METHOD(with_svm, "each grain of shared virtual memory exists or is refused",
                 "[unsupported-feature]") {
    const auto check_grain = [&]<svm_grain Grain>(bool present, std::string_view feature) {
        using memory = clpp::svm<int, Grain>;
        if (present) {
            CHECK(memory{ctx, 4}.address() != nullptr);
        } else {
            CHECK_ERROR(clpp::unsupported_error, memory(ctx, 4), "clSVMAlloc", feature);
            CHECK_ERROR(clpp::unsupported_error, memory(ctx, 0), feature);
        }
    };
    check_grain.operator()<svm_grain::coarse>(has(coarse), "shared virtual memory");
    check_grain.operator()<svm_grain::fine>(has(fine), "shared virtual memory");
    check_grain.operator()<svm_grain::atomic>(has(atomics), "shared virtual memory");
    if (!has(fine)) {
        CHECK_ERROR(clpp::unsupported_error, clpp::svm_allocator<int>{ctx},
                    "shared virtual memory");
    }
    if (!has(coarse)) {
        int value = 0;
        CHECK_ERROR(clpp::unsupported_error, clpp::svm_pointer(ctx, &value),
                    "shared virtual memory");
        CHECK_ERROR(clpp::unsupported_error, compile(test::add_code).set_exec_info(0x11B7, false),
                    "shared virtual memory");
    }
}

TEST_CASE_METHOD(with_svm,
                 "coarse shared memory is mapped at its address and takes every command") {
    SKIP_IF(!has(coarse), "no shared virtual memory");
    const clpp::svm<int> values{ctx, 4};
    CHECK(values.get_info<clpp::mem_info::uses_svm_pointer>());
    {
        const auto host = q.map(values);
        CHECK(host.data() == values.address());
        std::iota(host.begin(), host.end(), 1);
    }
    q.migrate(values);
    q.launch(compile(test::add_code), clpp::range{4}, values, 10);
    q.fill(values.part(0, 1), 7);
    const clpp::svm<int> copied{ctx, 4};
    q.copy(values, copied);
    CHECK(q.read(copied) == ints{7, 12, 13, 14});
}

TEST_CASE_METHOD(with_svm, "fine shared memory is a range on the host") {
    SKIP_IF(!has(fine), "no fine-grained shared virtual memory");
    clpp::svm<int, svm_grain::fine> values{ctx, 4};
    std::iota(values.begin(), values.end(), 1);
    const clpp::typed_kernel<clpp::global<int>, int> add{compile(test::add_code)};
    q.async().launch(add, clpp::range{4}, values, 10).wait();
    CHECK(std::ranges::equal(values, ints{11, 12, 13, 14}));

    CHECK(q.read(values) == ints{11, 12, 13, 14});

    const auto moved = std::move(values);
    CHECK(moved[3] == 14);
    CHECK(values.address() == nullptr); // NOLINT(bugprone-use-after-move)
}

TEST_CASE_METHOD(with_svm, "shared memory is checked as an argument") {
    SKIP_IF(!has(coarse), "no shared virtual memory");
    const clpp::kernel add = compile(test::add_code);
    const clpp::svm<float> floats{ctx, 4};
    const clpp::range four{4};
    CHECK_ERROR(clpp::argument_error, q.launch(add, four, floats, 1), "int*", "buffer<float>");
    CHECK_ERROR(clpp::argument_error,
                q.launch(add, four, clpp::svm_pointer(ctx, floats.address()), 1),
                "svm_pointer<float>");
    CHECK_ERROR(clpp::argument_error, q.launch(add, four, clpp::svm<int>{}, 1), "empty");
    CHECK_ERROR(clpp::argument_error, clpp::svm<int>(ctx, SIZE_MAX / 8),
                "CL_DEVICE_MAX_MEM_ALLOC_SIZE");
    CHECK_NOTHROW(q.launch(add, clpp::range{0}, clpp::svm<int>{ctx, 0}, 1));
}

TEST_CASE_METHOD(with_svm, "a kernel takes a pointer into shared memory") {
    SKIP_IF(!has(coarse), "no shared virtual memory");
    const clpp::svm<int> values{ctx, 4};
    q.write(values, ints{1, 2, 3, 4});
    q.launch(compile(test::add_code), clpp::range{2}, clpp::svm_pointer{ctx, values.address() + 2},
             10);
    CHECK(q.read(values) == ints{1, 2, 13, 14});
}

TEST_CASE_METHOD(with_svm, "a kernel takes a pointer into any host memory") {
    SKIP_IF(!has(whole_system), "no system-wide shared virtual memory");
    ints values{1, 2};
    const clpp::kernel add = compile(test::add_code);
    add.set_exec_info(0x11B7 /* CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM */, true);
    q.async().launch(add, clpp::range{2}, clpp::svm_pointer{ctx, values.data()}, 10).wait();
    CHECK(values == ints{11, 12});
}

TEST_CASE_METHOD(with_svm, "shared memory outlasts a kernel on another queue",
                 "[free-after-last-use]") {
    SKIP_IF(!has(coarse), "no shared virtual memory");
    const clpp::kernel sum = compile(sum_code);
    const clpp::buffer<cl_long> total{ctx, 1};
    const clpp::queue other{ctx};
    const clpp::user_event go{ctx};
    {
        const clpp::svm<node> head{ctx, 2};
        const clpp::svm<node> tail{ctx, 1};

        q.write(tail, std::array{node{nullptr, 300}});
        q.write(head, std::array{node{head.address() + 1, 1}, node{tail.address(), 20}});
        other.after(go).launch(sum, clpp::range{1}, clpp::linked(head, tail), total);
    }
    // Had they been freed, these would take their place.
    const std::array reused{clpp::svm<node>{ctx, 2}, clpp::svm<node>{ctx, 1}};
    for (const auto& nodes : reused) {
        q.write(nodes, std::vector<node>(nodes.size()));
    }

    go.complete();
    CHECK(other.read(total)[0] == 321);

    // The memory that the first launch named is freed, and must not trouble the next.
    other.finish();
    q.launch(sum, clpp::range{1}, reused[1], total);
    CHECK(q.read(total)[0] == 0);
}

TEST_CASE_METHOD(with_svm,
                 "shared memory is replaced after use on two queues but outlasts its mapping",
                 "[free-after-last-use]") {
    SKIP_IF(!has(coarse), "no shared virtual memory");
    const clpp::queue other{ctx};
    clpp::svm<int> values;

    for (int round = 0; round < 50; ++round) {
        values = {ctx, 1024};
        q.async().fill(values, round).wait();
        CHECK(other.read(values).back() == round);
    }
    const clpp::mapping<int> outliving = q.map(values);

    values = {};
    CHECK(outliving[1023] == 49);
}

TEST_CASE_METHOD(with_svm, "a vector in shared memory may die before its kernel runs",
                 "[free-after-last-use]") {
    SKIP_IF(!has(fine), "no fine-grained shared virtual memory");
    const clpp::kernel twice = compile(R"(kernel void twice(const global int* in, global int* out) {
        out[get_global_id(0)] = 2 * in[get_global_id(0)];
    })");
    using vector = std::vector<int, clpp::svm_allocator<int>>;
    const clpp::svm_allocator<int> allocator{ctx};
    vector out{allocator};
    out.reserve(100);
    out.resize(3);
    const clpp::user_event go{ctx};
    const auto done = q.after(go).launch(
        twice, clpp::range{3}, clpp::as_buffer(vector{{1, 2, 3}, allocator}), clpp::as_buffer(out));
    const vector reused{{0, 0, 0}, allocator};
    go.complete();
    done.wait();
    CHECK(std::ranges::equal(out, ints{2, 4, 6}));
    CHECK(clpp::as_buffer(out).size() == 3);
    CHECK(clpp::as_buffer(vector{allocator}).empty());
}

TEST_CASE_METHOD(with_svm, "the allocator of shared memory serves any container") {
    SKIP_IF(!has(fine), "no fine-grained shared virtual memory");
    const clpp::svm_allocator<int> allocator{ctx};
    std::list<int, clpp::svm_allocator<int>> numbers{{3, 1, 2}, allocator};
    auto moved = std::move(numbers);
    moved.sort();
    numbers.assign(2, 9); // NOLINT(bugprone-use-after-move): its allocator must still work.
    CHECK(std::ranges::equal(moved, ints{1, 2, 3}));
    CHECK(numbers.get_allocator() == allocator);
    CHECK(clpp::svm_allocator<char>{ctx} != allocator);
}
