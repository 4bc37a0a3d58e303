// Passes handles from clpp to Khronos's opencl.hpp and back, and checks the reference counts.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120

#include "expect.hpp"

#include <clpp.hpp>

#include <CL/opencl.hpp>

#include <iostream>
#include <utility>
#include <vector>

namespace {

cl_uint owners(const cl::Buffer& memory) { return memory.getInfo<CL_MEM_REFERENCE_COUNT>(); }

void count_references(const cl::Context& their_context) {
    const cl::Buffer theirs{their_context, CL_MEM_READ_WRITE, 4 * sizeof(int)};
    {
        auto ours = clpp::buffer<int>::retain(theirs());
        expect(ours.size() == 4 && owners(theirs) == 2, "retain shares the buffer");

        cl::Buffer moved{ours.detach(), /*retainObject=*/false};
        expect(!ours && owners(theirs) == 2, "detach gives our reference away");

        ours = clpp::buffer<int>::adopt(std::exchange(moved(), nullptr));
        expect(ours.get() == theirs() && owners(theirs) == 2, "adopt takes theirs");
    }
    expect(owners(theirs) == 1, "each reference was released once");
}

/// Their kernel runs on our queue and our buffer.
void compute(const cl::Context& their_context, const clpp::queue& q,
             const clpp::buffer<int>& data) {
    const cl::Program program{their_context,
                              "kernel void negate(global int* a) { a[get_global_id(0)] *= -1; }"};
    program.build();
    cl::CommandQueue their_queue{q.get(), /*retainObject=*/true};
    cl::KernelFunctor<cl::Buffer> negate{program, "negate"};
    const cl::Event done = negate(cl::EnqueueArgs{their_queue, cl::NDRange{data.size()}},
                                  cl::Buffer{data.get(), /*retainObject=*/true});
    clpp::event::retain(done()).wait();
}

} // namespace

int main() try {
    const clpp::context ctx{clpp::default_device()};
    const clpp::queue q{ctx};
    const cl::Context their_context{ctx.get(), /*retainObject=*/true};
    count_references(their_context);

    const auto data = clpp::make_buffer(ctx, std::vector{1, 2, 3});
    compute(their_context, q, data);
    expect(q.read(data) == std::vector{-1, -2, -3}, "their kernel changed our buffer");
    std::cout << "The results and the reference counts are right.\n";
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
