#include "support/fixture.hpp"

#include <array>
#include <cstdint>

namespace {

struct launch_shape {
    std::array<cl_uint, 3> global;
    std::array<cl_uint, 3> local;
    std::array<cl_uint, 3> offset;
};

struct shape_probe : test::on_device {
    static constexpr const char* text = R"(kernel ATTRIBUTE void probe(global uint* out) {
        for (int d = 0; d < 3; ++d) {
            if (get_global_id(d) != get_global_offset(d)) return;
        }
        for (int d = 0; d < 3; ++d) {
            out[d] = get_global_size(d);
            out[3 + d] = get_local_size(d);
            out[6 + d] = get_global_offset(d);
        }
    })";

    clpp::kernel probe = compile(text, "-DATTRIBUTE=");

    [[nodiscard]] launch_shape shape_of(const clpp::range& items) const {
        const clpp::buffer<launch_shape> out{ctx, 1};
        q.launch(probe, items, out);
        return q.read(out).at(0);
    }
};

using triple_of_sizes = std::array<cl_uint, 3>;

} // namespace

TEST_CASE_METHOD(shape_probe, "a range is exact") {
    CHECK(shape_of(clpp::range{std::uint8_t{7}}).global == triple_of_sizes{7, 1, 1});
    const launch_shape shape = shape_of(clpp::range{4, 6L, 2U}.local(2, 3, 1).offset(1, 0, 5));
    CHECK(shape.global == triple_of_sizes{4, 6, 2});
    CHECK(shape.local == triple_of_sizes{2, 3, 1});
    CHECK(shape.offset == triple_of_sizes{1, 0, 5});
}

TEST_CASE_METHOD(shape_probe, "at_least rounds up to whole work-groups") {
    for (const triple_of_sizes wanted :
         {triple_of_sizes{1009, 1, 1}, {101, 37, 1}, {1, 301, 1}, {9, 5, 11}}) {
        const launch_shape shape =
            shape_of(wanted[1] == 1 ? clpp::at_least(wanted[0])
                                    : clpp::at_least(wanted[0], wanted[1], wanted[2]));
        CHECK(shape.local[0] * shape.local[1] * shape.local[2] >= 16);
        for (std::size_t d = 0; d < 3; ++d) {
            CHECK(shape.global[d] % shape.local[d] == 0);
            CHECK(shape.global[d] >= wanted[d]);
            CHECK(shape.global[d] - wanted[d] < shape.local[d]);
        }
    }
    CHECK(shape_of(clpp::at_least(10).local(3)).global[0] == 12);
}

TEST_CASE_METHOD(shape_probe, "a required work-group size is used and enforced") {
    probe = compile("#define ATTRIBUTE __attribute__((reqd_work_group_size(6, 1, 1)))\n" +
                    std::string{text});
    CHECK(shape_of(clpp::at_least(7)).global[0] == 12);
    CHECK(shape_of(clpp::range{12}).local[0] == 6);
    CHECK_ERROR(clpp::argument_error, shape_of(clpp::range{12}.local(4)),
                "requires the local size 6 x 1 x 1");
}

TEST_CASE_METHOD(shape_probe, "a local size that does not divide names both sizes",
                 "[indivisible-range]") {
    const cl_int code = test::check_error<clpp::argument_error>(
        [&] { return shape_of(clpp::range{1000}.local(16)); },
        {"\"probe\"", "global size 1000", "local size 16", "multiple", "at_least"});
    CHECK(code == CL_INVALID_WORK_GROUP_SIZE);
}

TEST_CASE_METHOD(shape_probe, "a work-group that is too large names the limit") {
    SKIP_ON(accepts_huge_groups, dev);
    const auto longest = dev.get_info<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    const std::size_t too_long = 2 * longest[0];
    CHECK_ERROR(clpp::argument_error, shape_of(clpp::range{too_long}.local(too_long)),
                "at most " + std::to_string(longest[0]));
    CHECK_ERROR(clpp::argument_error,
                shape_of(clpp::range{longest[0], longest[1]}.local(longest[0], longest[1])),
                "holds at most");
}

TEST_CASE_METHOD(shape_probe, "a geometry that cannot be is refused") {
    using clpp::argument_error;
    CHECK_ERROR(argument_error, clpp::range{-1}, "-1");
    CHECK_ERROR(argument_error, clpp::at_least(4, -2), "-2");
    CHECK_ERROR(argument_error, clpp::range{4}.offset(-3), "-3");
    CHECK_ERROR(argument_error, clpp::range{4}.local(0), "size 0");
    CHECK_ERROR(argument_error, clpp::range(4, 4).local(2), "1 numbers", "2 dimensions");
    CHECK_ERROR(argument_error, shape_of(clpp::at_least(SIZE_MAX)), "overflow");
}
