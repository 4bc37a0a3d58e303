// A kernel that needs a temporary of 16 MiB: get one, launch, wait, and let it go.
#include "race.hpp"

#include <clpp/pool.hpp>

namespace bench {
namespace {

constexpr const char* through_scratch = R"(
    kernel void square(volatile global uint* scratch, global uint* samples) {
        const uint i = get_global_id(0);
        scratch[i] = i * i;
        if (i % 4096 == 0) samples[i / 4096] = scratch[i];
    })";

void temporary(benchmark::State& state, const track& on) {
    static constexpr std::size_t n = 16 * MiB / sizeof(cl_uint);
    constexpr int repeats = 10;
    const clpp::kernel square{clpp::program{on.ctx, through_scratch}.build(), "square"};
    const clpp::buffer<cl_uint> samples{on.ctx, n / 4096};
    const clpp::buffer<cl_uint> kept{on.ctx, n};
    const clpp::buffer_pool pool{on.q};

    const auto with = [&](auto get_scratch) {
        return [&, get_scratch] {
            for (int i = 0; i < repeats; ++i) {
                const clpp::buffer<cl_uint>& scratch = get_scratch();
                on.q.launch(square, clpp::at_least(n), scratch, samples);
                on.q.finish();
            }
        };
    };
    const auto is_right = [&] {
        cl_uint i = 0;
        return std::ranges::all_of(on.q.read(samples), [&](cl_uint sample) {
            const cl_uint index = 4096 * i++;
            return sample == index * index;
        });
    };
    race(state, on, {[&] { on.q.fill(samples, 1); }, is_right},
         {{"fresh", with([&] { return clpp::buffer<cl_uint>{on.ctx, n}; })},
          {"kept by hand", with([&]() -> const auto& { return kept; })},
          {"clpp pool", with([&] { return pool.allocate<cl_uint>(n); })}},
         repeats);
}

} // namespace

void enter_pool() { enter("temporary", 101, temporary); }

} // namespace bench
