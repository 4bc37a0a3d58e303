#include "support/fixture.hpp"

#include <type_traits>
#include <unordered_set>

namespace {

template <class... Handles>
constexpr bool well_behaved =
    ((std::regular<Handles> && std::is_nothrow_move_constructible_v<Handles> &&
      std::is_nothrow_move_assignable_v<Handles> && std::is_nothrow_destructible_v<Handles> &&
      !std::is_constructible_v<Handles, typename Handles::raw_type> &&
      !std::is_convertible_v<Handles, typename Handles::raw_type> &&
      !std::is_convertible_v<Handles, bool>) &&
     ...);

template <class... Handles>
constexpr bool pointer_sized = ((sizeof(Handles) == sizeof(void*)) && ...);

static_assert(well_behaved<clpp::platform, clpp::device, clpp::context, clpp::queue, clpp::memory,
                           clpp::buffer<int>, clpp::program, clpp::kernel, clpp::event>);
static_assert(pointer_sized<clpp::platform, clpp::device, clpp::context>);

cl_uint references(const clpp::buffer<int>& b) { return b.get_info<CL_MEM_REFERENCE_COUNT>(); }

} // namespace

// NOLINTBEGIN(bugprone-use-after-move, performance-unnecessary-copy-initialization): under test.
TEST_CASE_METHOD(test::on_device, "a copy retains and a move steals") {
    const clpp::buffer<int> original{ctx, 4};
    const cl_uint alone = references(original);
    {
        clpp::buffer<int> copy = original;
        CHECK(references(original) == alone + 1);
        const clpp::buffer<int> moved = std::move(copy);
        CHECK(references(original) == alone + 1);
        CHECK(moved == original);
        CHECK(moved.size() == 4);
        CHECK_FALSE(copy);
        CHECK(copy.empty());
    }
    CHECK(references(original) == alone);
}

TEST_CASE_METHOD(test::on_device, "assignment releases the old object and survives itself") {
    const clpp::buffer<int> first{ctx, 4};
    const clpp::buffer<int> second{ctx, 8};
    const cl_uint alone = references(first);
    clpp::buffer<int> target = first;
    target = second;
    CHECK(references(first) == alone);
    CHECK(references(second) == alone + 1);

    clpp::buffer<int>& alias = target;
    target = alias;
    target = std::move(alias);
    CHECK(references(second) == alone + 1);
    CHECK(target.size() == 8);
    target = {};
    CHECK(references(second) == alone);
}

TEST_CASE_METHOD(test::on_device, "retain adds a reference while adopt and detach hand one over") {
    const clpp::buffer<int> original{ctx, 4};
    const cl_uint alone = references(original);
    auto retained = clpp::buffer<int>::retain(original.get());
    CHECK(retained.size() == 4);
    cl_mem raw = retained.detach();
    CHECK_FALSE(retained);
    CHECK(retained.empty());
    CHECK(references(original) == alone + 1);
    CHECK(clpp::buffer<int>::adopt(raw) == original);
    CHECK(references(original) == alone);
    CHECK_FALSE(clpp::kernel::retain(nullptr));
    CHECK_FALSE(clpp::buffer<int>::adopt(nullptr));
}

TEST_CASE_METHOD(test::on_device, "a refused adoption releases the reference") {
    const clpp::buffer<int> three{ctx, 3};
    const cl_uint alone = references(three);
    CHECK_ERROR(clpp::argument_error, clpp::buffer<double>::retain(three.get()), "12 bytes",
                "8 bytes");
    CHECK(references(three) == alone);
}

TEST_CASE_METHOD(test::on_device, "handles compare and hash by identity") {
    const clpp::queue other{ctx};
    const std::unordered_set<clpp::queue> queues{q, other, clpp::queue{q}};
    CHECK(queues.size() == 2);
    CHECK(q != other);
    CHECK(std::hash<clpp::device>{}(dev) == std::hash<clpp::device>{}(ctx.devices().at(0)));
}

TEST_CASE_METHOD(test::on_device, "an empty handle is refused by name") {
    using clpp::argument_error;
    CHECK_ERROR(argument_error, clpp::platform{}.devices(), "the platform is empty");
    CHECK_ERROR(argument_error, clpp::device{}.get_info<CL_DEVICE_NAME>(), "the device is empty");
    CHECK_ERROR(argument_error, clpp::device{}.try_get_info<CL_DEVICE_NAME>(),
                "the device is empty");
    CHECK_ERROR(argument_error, clpp::context{clpp::device{}}, "the device is empty");
    CHECK_ERROR(argument_error, clpp::queue{clpp::context{}}, "the context is empty");
    CHECK_ERROR(argument_error, clpp::buffer<int>(clpp::context{}, 0), "the context is empty");
    CHECK_ERROR(argument_error, clpp::queue{}.finish(), "the queue is empty");
    CHECK_ERROR(argument_error, clpp::kernel(clpp::program{}, "f"), "the program is empty");
    CHECK_ERROR(argument_error, q.launch(clpp::kernel{}, clpp::range{1}), "the kernel is empty");
    CHECK_ERROR(argument_error, clpp::event{}.wait(), "the event is empty");
    CHECK_ERROR(argument_error, q.after(clpp::event{}).marker(), "the event is empty");

    clpp::buffer<int> moved{ctx, 4};
    const clpp::buffer<int> heir = std::move(moved);
    CHECK_ERROR(argument_error, q.read(moved), "moved from");
    CHECK_ERROR(argument_error, moved.slice(0, 0), "moved from");
    CHECK_ERROR(argument_error, clpp::queue{}.read(heir), "the queue is empty");
}
// NOLINTEND(bugprone-use-after-move, performance-unnecessary-copy-initialization)
