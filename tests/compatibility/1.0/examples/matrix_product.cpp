// Multiplies two matrices tile by tile through local memory. The launch is checked at compile time.
#include <clpp.hpp>

#include <cstddef>
#include <iostream>
#include <vector>

namespace {

constexpr const char* code = R"(
kernel void multiply(const global float* a, const global float* b, global float* c,
                     local float* a_tile, local float* b_tile, uint rows, uint inner, uint columns) {
    const uint side = get_local_size(0);
    const uint x = get_local_id(0), y = get_local_id(1);
    const uint column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (uint first = 0; first < inner; first += side) {
        // Work-items beyond the matrices load zeros, as all must reach the barriers.
        a_tile[y * side + x] = row < rows && first + x < inner ? a[row * inner + first + x] : 0;
        b_tile[y * side + x] =
            first + y < inner && column < columns ? b[(first + y) * columns + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint i = 0; i < side; ++i) {
            sum += a_tile[y * side + i] * b_tile[i * side + x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < rows && column < columns) {
        c[row * columns + column] = sum;
    }
})";

using input = clpp::global<const float>;
using tile = clpp::local<float>;
using multiply_kernel =
    clpp::typed_kernel<input, input, clpp::global<float>, tile, tile, cl_uint, cl_uint, cl_uint>;

// No multiples of a tile, on purpose.
constexpr cl_uint rows = 70;
constexpr cl_uint inner = 45;
constexpr cl_uint columns = 90;

/// Small whole numbers, so that every sum is exact.
std::vector<float> matrix(cl_uint size, cl_uint period) {
    std::vector<float> elements(size);
    for (cl_uint i = 0; i < size; ++i) {
        elements[i] = static_cast<float>(i % period) - 3;
    }
    return elements;
}

std::vector<float> multiply_on_host(const std::vector<float>& a, const std::vector<float>& b) {
    std::vector<float> c(std::size_t{rows} * columns);
    for (std::size_t cell = 0; cell < c.size(); ++cell) {
        for (std::size_t i = 0; i < inner; ++i) {
            c[cell] += a[cell / columns * inner + i] * b[i * columns + cell % columns];
        }
    }
    return c;
}

} // namespace

int main() try {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::queue q{ctx};
    const multiply_kernel multiply{clpp::program{ctx, code}.build(), "multiply"};

    std::size_t side = 16;
    while (side * side > multiply.untyped().get_work_group_info<CL_KERNEL_WORK_GROUP_SIZE>(dev)) {
        side /= 2;
    }

    const std::vector<float> a = matrix(rows * inner, 7);
    const std::vector<float> b = matrix(inner * columns, 11);
    const clpp::buffer<float> c{ctx, rows * columns};
    q.launch(multiply, clpp::at_least(columns, rows).local(side, side), clpp::make_buffer(ctx, a),
             clpp::make_buffer(ctx, b), c, tile{side * side}, tile{side * side}, rows, inner,
             columns);

    const bool right = q.read(c) == multiply_on_host(a, b);
    std::cout << "The " << rows << " x " << columns << " product, in tiles of " << side << " x "
              << side << ", is " << (right ? "right" : "wrong") << ".\n";
    return right ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
