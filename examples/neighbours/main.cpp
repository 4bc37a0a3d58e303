// Finds the neighbours of particles by sorting them into cells. The one kernel is the search
// itself.
#include "neighbours.cl.hpp"

#include <clpp.hpp>
#include <clpp/algorithms.hpp>

#include <algorithm>
#include <iostream>
#include <random>
#include <vector>

using neighbours_cl::particle;

constexpr cl_uint n = 2000;
constexpr int side = 16;

/// On a grid of 1024 steps, where distances are exact, so that host and device cannot round apart.
std::vector<particle> scatter_particles() {
    std::mt19937 generator{1};
    const auto coordinate = [&] { return static_cast<float>(generator() % 1024) / 1024; };
    std::vector<particle> all(n);
    for (cl_uint i = 0; i < n; ++i) {
        all[i] = {.position{coordinate(), coordinate()}, .id = i};
    }
    return all;
}

std::vector<cl_uint> compare_all_pairs(const std::vector<particle>& all) {
    std::vector<cl_uint> counts(n);
    for (const particle& own : all) {
        counts[own.id] =
            static_cast<cl_uint>(std::ranges::count_if(all, [&](const particle& other) {
                const clpp::float2 apart = (other.position - own.position) * side;
                return other.id != own.id && (apart.x * apart.x) + (apart.y * apart.y) < 1;
            }));
    }
    return counts;
}

int main() try {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::queue q{ctx};
    const clpp::algorithms alg{q};
    const neighbours_cl::kernels k{ctx};

    const std::vector<particle> on_host = scatter_particles();
    const auto particles = clpp::make_buffer(ctx, on_host);
    const clpp::buffer<cl_uint> cells{ctx, n};
    const clpp::buffer<cl_uint> starts{ctx, (side * side) + 1};
    const clpp::buffer<cl_uint> counts{ctx, n};

    alg.transform(particles, cells, [&](auto one) {
        const auto cell = clpp::convert<clpp::int2>(one.position * side);
        return (cell.y * side) + cell.x;
    });
    alg.sort_by_key(cells, particles);
    alg.histogram(cells, starts);
    alg.exclusive_scan(starts, starts);
    q.launch(k.count_neighbours, clpp::at_least(n), particles, starts, side, counts, n);

    const bool right = q.read(counts) == compare_all_pairs(on_host);
    std::cout << dev.get_info<CL_DEVICE_NAME>() << ": " << alg.reduce(counts) / 2
              << " pairs of neighbours, the most around particle " << alg.max_element(counts)
              << (right ? "\n" : ", which is WRONG\n");
    return right ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
