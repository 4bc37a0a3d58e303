// The cost of a launch: four arguments set, and one work-group enqueued.
#include "race.hpp"

#include <CL/opencl.hpp>
#include <boost/compute/core.hpp>

namespace bench {
namespace {

void launch(benchmark::State& state, const track& on) {
    constexpr int launches = 100;
    static constexpr cl_uint n = 256;
    static constexpr std::size_t group = n;
    const operands with{on, n};
    const clpp::kernel add{clpp::program{on.ctx, scalar_vec_add}.build(), "vecAdd"};

    cl::CommandQueue hpp_queue{on.q.get(), true};
    cl::Kernel hpp_kernel{add.get(), true};
    cl::KernelFunctor<const cl::Buffer&, const cl::Buffer&, const cl::Buffer&, cl_uint> functor{
        hpp_kernel};
    const cl::Buffer hpp_a{with.a.get(), true};
    const cl::Buffer hpp_b{with.b.get(), true};
    const cl::Buffer hpp_c{with.c.get(), true};

    boost::compute::command_queue boost_queue{on.q.get()};
    boost::compute::kernel boost_kernel{add.get()};
    const boost::compute::buffer boost_a{with.a.get()};
    const boost::compute::buffer boost_b{with.b.get()};
    const boost::compute::buffer boost_c{with.c.get()};

    const auto batch = [&](auto once) {
        return [&on, once] {
            for (int i = 0; i < launches; ++i) {
                once();
            }
            on.q.finish();
        };
    };
    const auto in_c = [&] { launch_in_c(on.q.get(), add.get(), with, n, &group); };
    const auto by_functor = [&] {
        functor(cl::EnqueueArgs{hpp_queue, cl::NDRange{n}, cl::NDRange{group}}, hpp_a, hpp_b, hpp_c,
                n);
    };
    const auto by_set_arg = [&] {
        hpp_kernel.setArg(0, hpp_a);
        hpp_kernel.setArg(1, hpp_b);
        hpp_kernel.setArg(2, hpp_c);
        hpp_kernel.setArg(3, n);
        hpp_queue.enqueueNDRangeKernel(hpp_kernel, cl::NullRange, cl::NDRange{n},
                                       cl::NDRange{group});
    };
    const auto in_boost = [&] {
        boost_kernel.set_args(boost_a, boost_b, boost_c, n);
        boost_queue.enqueue_1d_range_kernel(boost_kernel, 0, n, group);
    };
    const auto in_clpp = [&] { on.q.launch(add, clpp::at_least(n), with.a, with.b, with.c, n); };
    race(state, on, with.referee,
         {{"C", batch(in_c)},
          {"opencl.hpp functor", batch(by_functor)},
          {"opencl.hpp setArg", batch(by_set_arg)},
          {"Boost.Compute", batch(in_boost)},
          {"clpp", batch(in_clpp)}},
         launches);
}

} // namespace

void enter_launches() { enter("launch", 1001, launch); }

} // namespace bench
