// The minimal vecAdd with clpp.
#include <clpp.hpp>

#include <vector>

constexpr const char* source = R"(
    kernel void vecAdd(global const float* a, global const float* b, global float* c, uint n) {
        const size_t i = get_global_id(0);
        if (i < n) c[i] = a[i] + b[i];
    })";

int main() {
    constexpr cl_uint n = 1024;
    const std::vector<float> host_a(n, 1);
    const std::vector<float> host_b(n, 2);

    const clpp::context ctx{clpp::default_device()};
    const clpp::queue q{ctx};
    const clpp::kernel add{clpp::program{ctx, source}.build(), "vecAdd"};

    const auto a = clpp::make_buffer(ctx, host_a);
    const auto b = clpp::make_buffer(ctx, host_b);
    const clpp::buffer<float> c{ctx, n};
    q.launch(add, clpp::at_least(n), a, b, c, n);
    const std::vector<float> sum = q.read(c);
    return sum.back() == 3 ? 0 : 1;
}
