// A race: several ways to do one piece of work, timed in turns.
//
// A device's speed drifts by more than the differences that matter here. So one iteration of a
// benchmark runs every contender once, in a random order, and a counter for each gives its median
// in seconds.
#pragma once

#include <clpp.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <exception>
#include <functional>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

inline constexpr std::size_t KiB = 1024;
inline constexpr std::size_t MiB = 1024 * KiB;
inline constexpr std::size_t GiB = 1024 * MiB;

/// The usual kernel, with one element for each work-item.
inline constexpr const char* scalar_vec_add = R"(
    kernel void vecAdd(global const float* a, global const float* b, global float* c, uint n) {
        const size_t i = get_global_id(0);
        if (i < n) c[i] = a[i] + b[i];
    })";

/// What all contenders share. The peers wrap these same OpenCL objects.
struct track {
    clpp::device dev = clpp::default_device();
    clpp::context ctx{dev};
    clpp::queue q{ctx};
};

struct contender {
    std::string name;
    std::function<void()> run;
    /// Replaces the judge's, for a contender whose result differs from the others'.
    std::function<bool()> is_right{};
    std::vector<double> seconds{};
};

/// Checks each contender once, before the timing.
struct judge {
    std::function<void()> spoil_result;
    std::function<bool()> is_right;
};

/// Times the contenders, whose `run` does the work `repeats` times over.
inline void race(benchmark::State& state, const track& on, const judge& referee,
                 std::vector<contender> contenders, int repeats = 1) {
    for (const contender& one : contenders) {
        referee.spoil_result();
        on.q.finish();
        one.run();
        if (!(one.is_right ? one.is_right() : referee.is_right())) {
            throw std::runtime_error{one.name + " gave a wrong result"};
        }
    }
    std::mt19937 order{std::random_device{}()};
    while (state.KeepRunning()) {
        std::ranges::shuffle(contenders, order);
        for (contender& one : contenders) {
            on.q.finish();
            const auto start = std::chrono::steady_clock::now();
            one.run();
            const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
            one.seconds.push_back(time.count() / repeats);
        }
    }
    for (contender& one : contenders) {
        std::ranges::sort(one.seconds);
        state.counters[one.name] = one.seconds[one.seconds.size() / 2];
    }
}

/// Registers `work(state, track)` for so many rounds. An exception becomes the benchmark's error.
inline void enter(const std::string& name, int rounds,
                  const std::function<void(benchmark::State&, const track&)>& work) {
    const auto guarded = [work](benchmark::State& state) {
        try {
            work(state, track{});
        } catch (const std::exception& failure) {
            state.SkipWithError(failure.what());
        }
    };
    benchmark::RegisterBenchmark(name.c_str(), guarded)->Iterations(rounds);
}

/// Whole numbers below 65536 in no order, so that sums are exact and a misplaced chunk shows.
inline std::vector<float> random_floats(std::size_t size, unsigned seed) {
    std::vector<float> values(size);
    std::minstd_rand next{seed};
    std::ranges::generate(values, [&] { return static_cast<float>(next() % 65536); });
    return values;
}

/// The inputs of vecAdd on the host.
struct addends {
    explicit addends(std::size_t size) : a{random_floats(size, 1)}, b{random_floats(size, 2)} {}

    /// Whether `sum` is right, as far as it goes.
    [[nodiscard]] bool add_up_to(const std::vector<float>& sum) const {
        std::size_t i = 0;
        return std::ranges::all_of(sum, [&](float value) {
            const float expected = a[i] + b[i];
            ++i;
            return value == expected;
        });
    }

    std::vector<float> a;
    std::vector<float> b;
};

/// The operands of vecAdd on the device.
struct operands {
    operands(const track& on, std::size_t size)
        : host{size}, a{clpp::make_buffer(on.ctx, host.a)}, b{clpp::make_buffer(on.ctx, host.b)},
          c{on.ctx, size},
          referee{[&] { on.q.fill(c, -1); }, [&] { return host.add_up_to(on.q.read(c)); }} {}

    addends host;
    clpp::buffer<float> a;
    clpp::buffer<float> b;
    clpp::buffer<float> c;
    judge referee;
};

/// A launch of vecAdd in plain C, with no event. `local` may be NULL.
inline void launch_in_c(cl_command_queue q, cl_kernel add, const operands& with, cl_uint n,
                        const std::size_t* local) {
    cl_mem a = with.a.get();
    cl_mem b = with.b.get();
    cl_mem c = with.c.get();
    const std::size_t global = n;
    cl_int status = clSetKernelArg(add, 0, sizeof(cl_mem), static_cast<const void*>(&a));
    status |= clSetKernelArg(add, 1, sizeof(cl_mem), static_cast<const void*>(&b));
    status |= clSetKernelArg(add, 2, sizeof(cl_mem), static_cast<const void*>(&c));
    status |= clSetKernelArg(add, 3, sizeof n, &n);
    status |= clEnqueueNDRangeKernel(q, add, 1, nullptr, &global, local, 0, nullptr, nullptr);
    clpp::check(status, "a launch in C");
}

void enter_launches();
void enter_transfers();
void enter_pool();
void enter_kernels();

} // namespace bench
