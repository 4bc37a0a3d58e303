// The minimal vecAdd with Khronos's opencl.hpp.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

#include <vector>

constexpr const char* source = R"(
    kernel void vecAdd(global const float* a, global const float* b, global float* c, uint n) {
        const size_t i = get_global_id(0);
        if (i < n) c[i] = a[i] + b[i];
    })";

int main() {
    constexpr cl_uint n = 1024;
    std::vector<float> host_a(n, 1);
    std::vector<float> host_b(n, 2);

    const cl::Context ctx{CL_DEVICE_TYPE_DEFAULT};
    cl::CommandQueue q{ctx};
    const cl::Program prog{ctx, source};
    prog.build();
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint> add{prog, "vecAdd"};

    const cl::Buffer a{ctx, host_a.begin(), host_a.end(), true};
    const cl::Buffer b{ctx, host_b.begin(), host_b.end(), true};
    const cl::Buffer c{ctx, CL_MEM_WRITE_ONLY, n * sizeof(float)};
    add(cl::EnqueueArgs{q, cl::NDRange{n}}, a, b, c, n);
    std::vector<float> sum(n);
    cl::copy(q, c, sum.begin(), sum.end());
    return sum.back() == 3 ? 0 : 1;
}
