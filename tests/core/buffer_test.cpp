#include "support/fixture.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace {

std::size_t aligned_ints(const clpp::device& dev) {
    return dev.get_info<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8 / sizeof(int);
}

} // namespace

TEST_CASE_METHOD(test::on_device, "a buffer counts elements") {
    const clpp::buffer<double> b{ctx, 10, CL_MEM_READ_ONLY};
    CHECK(b.size() == 10);
    CHECK(b.size_bytes() == 80);
    CHECK(b.get_info<CL_MEM_SIZE>() == 80);
    CHECK(b.get_info<CL_MEM_FLAGS>() == CL_MEM_READ_ONLY);
}

TEST_CASE_METHOD(test::on_device, "flags in place of the size are refused, whatever the size is") {
    using floats = clpp::buffer<float>;
    for (const std::size_t n : {0U, 1U, 2U, 16U, 256U, 1000U}) {
        CHECK_ERROR(clpp::argument_error, floats(ctx, CL_MEM_READ_WRITE, n), "std::size_t{1}");
        CHECK_ERROR(clpp::argument_error,
                    floats(ctx, CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR, static_cast<cl_uint>(n)),
                    "the size goes before the flags");
    }
    constexpr cl_mem_flags flags = CL_MEM_READ_ONLY;
    CHECK(floats(ctx, std::size_t{1}, flags).size() == 1);
    CHECK(floats(ctx, 3, flags).size() == 3);
    CHECK(floats(ctx, 2, CL_MEM_READ_ONLY).size() == 2);
}

TEST_CASE_METHOD(test::on_device, "make_buffer copies any contiguous range") {
    std::array values{1, 2, 3};
    const auto from_array = clpp::make_buffer(ctx, values);
    const auto from_span = clpp::make_buffer(ctx, std::span<const int>{values}.first(2));
    values[0] = 9;
    CHECK(q.read(from_array) == std::vector{1, 2, 3});
    CHECK(q.read(from_span) == std::vector{1, 2});
    CHECK(q.read(clpp::make_buffer(ctx, std::string{"ab"})) == std::vector{'a', 'b'});
}

TEST_CASE_METHOD(test::on_device, "use_host_memory works in place") {
    std::vector<int> host(64, 1);
    const auto shared = clpp::use_host_memory(ctx, host);
    q.fill(shared, 7);
    const auto mapped = q.map(shared, CL_MAP_READ);
    CHECK(host == std::vector(64, 7));
    CHECK(mapped[63] == 7);

    const std::vector fixed{4, 5};
    const clpp::buffer<const int> read_only = clpp::use_host_memory(ctx, fixed);
    CHECK(q.read(read_only) == fixed);
}

TEST_CASE_METHOD(test::on_device, "a size that cannot be is refused with its numbers") {
    using clpp::argument_error;
    CHECK_ERROR(argument_error, clpp::buffer<int>(ctx, -3), "-3");
    CHECK_ERROR(argument_error, clpp::buffer<int>(ctx, SIZE_MAX / 2), std::to_string(SIZE_MAX / 2),
                "4 bytes");
    const cl_ulong limit = dev.get_info<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    CHECK_ERROR(argument_error, clpp::buffer<char>(ctx, limit + 1), std::to_string(limit),
                std::to_string(limit + 1));
    CHECK_ERROR(clpp::error, clpp::buffer<int>(ctx, 1, CL_MEM_USE_HOST_PTR), "clCreateBuffer",
                "CL_INVALID_HOST_PTR");
}

TEST_CASE_METHOD(test::on_device, "a slice shares its elements and can be sliced again") {
    const std::size_t step = aligned_ints(dev);
    const auto whole = clpp::make_buffer(ctx, test::iota<int>(4 * step));
    const auto inner = whole.slice(step, 2 * step).slice(step, 2);
    CHECK(q.read(inner) == test::iota(2, static_cast<int>(2 * step)));
    q.fill(inner, -1);
    CHECK(q.read(whole.part(2 * step + 1, 2)) == std::vector{-1, static_cast<int>(2 * step + 2)});
    CHECK(inner.get_info<CL_MEM_ASSOCIATED_MEMOBJECT>().get() == whole.get());
}

TEST_CASE_METHOD(test::on_device, "a misaligned slice names the alignment", "[slice-alignment]") {
    const std::size_t step = aligned_ints(dev);
    const clpp::buffer<int> whole{ctx, 4 * step};
    const cl_int code = test::check_error<clpp::argument_error>(
        [&] { return whole.slice(1, 2); }, {std::to_string(step * sizeof(int)) + " bytes",
                                            std::to_string(step) + " elements", "byte 4"});
    CHECK(code == CL_MISALIGNED_SUB_BUFFER_OFFSET);
}

TEST_CASE_METHOD(test::on_device, "slices and parts stay within the buffer") {
    const clpp::buffer<int> b{ctx, 10};
    CHECK_ERROR(clpp::argument_error, b.slice(0, 11), "11 elements at offset 0", "10 elements");
    CHECK_ERROR(clpp::argument_error, b.part(11, 0), "offset 11");
    CHECK_ERROR(clpp::argument_error, b.part(2, SIZE_MAX), "offset 2");
    CHECK(b.slice(10, 0).empty());
}

TEST_CASE_METHOD(test::on_device, "a buffer can be seen as const or as another type") {
    const auto floats = clpp::make_buffer(ctx, test::iota<float>(8));
    const clpp::buffer<const float> view = floats;
    CHECK(q.map(view)[7] == 7.0F);
    CHECK(q.read(floats.as<cl_float4>()).at(1).s[2] == 6.0F);
    CHECK_ERROR(clpp::argument_error, floats.as<cl_float16>(), "32 bytes", "64 bytes");
}

TEST_CASE_METHOD(test::on_device, "an enumerator of C serves as a size") {
    enum { levels = 256, below_zero = -1 };
    CHECK(clpp::buffer<int>{ctx, levels}.part(1, levels - 1).size() == 255);
    CHECK_ERROR(clpp::argument_error, (clpp::buffer<int>{ctx, below_zero}), "but is -1");
}
