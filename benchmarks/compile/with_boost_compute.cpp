// The minimal vecAdd with Boost.Compute, through its lightest header.
#define CL_TARGET_OPENCL_VERSION 300
#include <boost/compute/core.hpp>

#include <vector>

namespace compute = boost::compute;

constexpr const char* source = R"(
    kernel void vecAdd(global const float* a, global const float* b, global float* c, uint n) {
        const size_t i = get_global_id(0);
        if (i < n) c[i] = a[i] + b[i];
    })";

int main() {
    constexpr cl_uint n = 1024;
    constexpr std::size_t bytes = n * sizeof(float);
    std::vector<float> host_a(n, 1);
    std::vector<float> host_b(n, 2);

    const compute::device dev = compute::system::default_device();
    const compute::context ctx{dev};
    compute::command_queue q{ctx, dev};
    compute::kernel add{compute::program::build_with_source(source, ctx), "vecAdd"};

    const compute::buffer a{ctx, bytes, CL_MEM_COPY_HOST_PTR, host_a.data()};
    const compute::buffer b{ctx, bytes, CL_MEM_COPY_HOST_PTR, host_b.data()};
    const compute::buffer c{ctx, bytes};
    add.set_args(a, b, c, n);
    q.enqueue_1d_range_kernel(add, 0, n, 0);
    std::vector<float> sum(n);
    q.enqueue_read_buffer(c, 0, bytes, sum.data());
    return sum.back() == 3 ? 0 : 1;
}
