// vecAdd: its geometry, its bandwidth, and the whole way from host to host.
#include "race.hpp"

#include <clpp/staging.hpp>

#include <CL/opencl.hpp>

namespace bench {
namespace {

clpp::kernel example_kernel(const track& on) {
    return {clpp::program{on.ctx, clpp::load_source(EXAMPLES_DIR "/vec_add.cl")}.build(), "vecAdd"};
}

auto finished(const track& on, std::invocable auto enqueue) {
    return [&on, enqueue] {
        enqueue();
        on.q.finish();
    };
}

/// Over a prime count, a driver that must divide it evenly is left with groups of one work-item.
void prime_count(benchmark::State& state, const track& on) {
    static constexpr cl_uint power_of_two = 1U << 26U;
    static constexpr cl_uint prime = power_of_two - 5;
    const operands with{on, power_of_two};
    const clpp::kernel add{clpp::program{on.ctx, scalar_vec_add}.build(), "vecAdd"};
    const auto in_c = [&](cl_uint n) {
        return finished(on, [&, n] { launch_in_c(on.q.get(), add.get(), with, n, nullptr); });
    };
    const auto padded = [&] {
        on.q.launch(add, clpp::at_least(prime), with.a, with.b, with.c, prime);
    };
    const auto is_right = [&] { return with.host.add_up_to(on.q.read(with.c.part(0, prime))); };
    race(state, on, with.referee,
         {{"C power of two", in_c(power_of_two)},
          {"C prime", in_c(prime), is_right},
          {"clpp prime", finished(on, padded), is_right}});
}

/// vecAdd moves three vectors and a copy two, so the copy takes two thirds of the time at par.
void bandwidth(benchmark::State& state, const track& on) {
    static constexpr cl_uint n = GiB / sizeof(float);
    const operands with{on, n};
    const clpp::kernel add = example_kernel(on);
    const auto launch = [&] {
        on.q.launch(add, clpp::at_least(n / 4 + 1), with.a, with.b, with.c, n);
    };
    race(state, on, with.referee,
         {{"copy", finished(on, [&] { on.q.copy(with.a, with.c); }),
           [&] { return on.q.read(with.c) == with.host.a; }},
          {"vec_add", finished(on, launch)}});
}

/// Allocates, uploads, adds, downloads and frees. The programs are built beforehand.
void host_to_host(benchmark::State& state, const track& on) {
    static constexpr cl_uint n = GiB / sizeof(float);
    const addends host{n};
    std::vector<float> sum(n);

    const cl::Context hpp_context{on.ctx.get(), true};
    cl::CommandQueue hpp_queue{on.q.get(), true};
    const cl::Program hpp_program{hpp_context, scalar_vec_add};
    hpp_program.build();
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint> hpp_add{hpp_program, "vecAdd"};
    const auto usual = [&] {
        const cl::Buffer a{hpp_context, CL_MEM_READ_ONLY, GiB};
        const cl::Buffer b{hpp_context, CL_MEM_READ_ONLY, GiB};
        const cl::Buffer c{hpp_context, CL_MEM_WRITE_ONLY, GiB};
        hpp_queue.enqueueWriteBuffer(a, CL_TRUE, 0, GiB, host.a.data());
        hpp_queue.enqueueWriteBuffer(b, CL_TRUE, 0, GiB, host.b.data());
        hpp_add(cl::EnqueueArgs{hpp_queue, cl::NDRange{n}}, a, b, c, n);
        hpp_queue.enqueueReadBuffer(c, CL_TRUE, 0, GiB, sum.data());
    };

    const clpp::kernel add = example_kernel(on);
    const auto staged = [&](const clpp::staging& stage) {
        const clpp::buffer<float> a{on.ctx, n};
        const clpp::buffer<float> b{on.ctx, n};
        const clpp::buffer<float> c{on.ctx, n};
        stage.write(a, host.a);
        stage.write(b, host.b);
        on.q.launch(add, clpp::at_least(n / 4 + 1), a, b, c, n);
        stage.read(c, sum);
    };
    const clpp::staging ready{on.q};
    race(state, on, {[&] { std::ranges::fill(sum, -1.0F); }, [&] { return host.add_up_to(sum); }},
         {{"opencl.hpp", usual}, {"clpp", [&] { staged(ready); }}, {"clpp with set-up", [&] {
                                                                        staged(clpp::staging{on.q});
                                                                    }}});
}

} // namespace

void enter_kernels() {
    enter("prime", 51, prime_count);
    enter("bandwidth", 21, bandwidth);
    enter("host_to_host", 7, host_to_host);
}

} // namespace bench
