// Multiplies two matrices in clpp buffers with CLBlast, which borrows the raw handles.
#include "expect.hpp"

#include <clpp.hpp>

#include <clblast_c.h>

#include <cstddef>
#include <iostream>
#include <vector>

namespace {

// A is m by k, B is k by n.
constexpr std::size_t m = 33;
constexpr std::size_t n = 17;
constexpr std::size_t k = 20;

/// Small integers, so that the product is exact in any order of summation.
std::vector<float> matrix(std::size_t size, std::size_t period) {
    std::vector<float> values(size);
    for (std::size_t i = 0; i < size; ++i) {
        values[i] = static_cast<float>(i % period);
    }
    return values;
}

std::vector<float> multiply_on_host(const std::vector<float>& a, const std::vector<float>& b) {
    std::vector<float> c(m * n);
    for (std::size_t cell = 0; cell < c.size(); ++cell) {
        for (std::size_t i = 0; i < k; ++i) {
            c[cell] += a[cell / n * k + i] * b[i * n + cell % n];
        }
    }
    return c;
}

clpp::event multiply(const clpp::queue& q, const clpp::buffer<float>& a,
                     const clpp::buffer<float>& b, const clpp::buffer<float>& c) {
    cl_command_queue raw_queue = q.get();
    cl_event done = nullptr;
    const CLBlastStatusCode status =
        CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, m, n, k, 1.0F,
                     a.get(), 0, k, b.get(), 0, n, 0.0F, c.get(), 0, n, &raw_queue, &done);
    clpp::check(status, "CLBlastSgemm");
    return clpp::event::adopt(done); // The event is ours to release.
}

} // namespace

int main() try {
    const clpp::context ctx{clpp::default_device()};
    const clpp::queue q{ctx};
    const std::vector<float> a = matrix(m * k, 7);
    const std::vector<float> b = matrix(k * n, 5);
    const clpp::buffer<float> c{ctx, m * n};
    q.fill(c, 0.0F);

    multiply(q, clpp::make_buffer(ctx, a), clpp::make_buffer(ctx, b), c).wait();
    CLBlastClearCache(); // It holds programs, and through them the context.

    expect(q.read(c) == multiply_on_host(a, b), "CLBlast's product is the host's");
    std::cout << "The " << m << " by " << n << " product is right.\n";
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
