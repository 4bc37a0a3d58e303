#include "support/fixture.hpp"

TEST_CASE_METHOD(test::on_device, "a constant argument over the limit runs or is named") {
    const cl_ulong limit = dev.get_info<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>();
    SKIP_IF(limit > 1U << 24U, "the device takes very large constant arguments");
    const clpp::kernel first =
        compile("kernel void first(global int* out, constant int* table) { *out = *table; }");
    const clpp::buffer<int> out{ctx, 1};
    const auto table = clpp::make_buffer(ctx, test::iota(limit / sizeof(int) + 1, 7));
    try {
        q.launch(first, clpp::range{1}, out, table);
        CHECK(q.read(out)[0] == 7);
    } catch (const clpp::argument_error&) {
        CHECK_ERROR(clpp::argument_error, q.launch(first, clpp::range{1}, out, table),
                    "parameter 1 (\"table\")", std::to_string(limit + 4), std::to_string(limit));
    }
}
