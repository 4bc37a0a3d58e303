// Finds clusters of points by k-means. No point's cluster is ever stored, and the kernels are the
// same for any number of centres, which the first argument gives.
#include <clpp.hpp>
#include <clpp/algorithms.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace views = clpp::views;
using clpp::float2;

/// The points that are nearest to one centre.
struct cluster {
    float sum_x, sum_y;
    cl_uint size;
};
CLPP_STRUCT(cluster, sum_x, sum_y, size);

/// Moves each centre to the mean of the points that are nearest to it.
void improve(const clpp::algorithms& alg, const clpp::buffer<float2>& points,
             const clpp::buffer<float2>& centres, const clpp::buffer<cluster>& clusters) {
    alg.copy(views::repeat(cluster{}, clusters.size()), clusters);
    alg.for_each(points, [&](auto point) {
        const auto keep_nearer = [&](auto best, auto candidate) {
            const auto [index, centre] = candidate;
            const auto square = dot(centre - point, centre - point);
            return clpp::select(square < best.first, std::pair{square, index}, best);
        };
        const auto nearest =
            clpp::fold(centres | views::enumerate, std::pair{INFINITY, 0U}, keep_nearer).second;
        clpp::atomic_add(clusters | views::transform(&cluster::sum_x), nearest, point.x);
        clpp::atomic_add(clusters | views::transform(&cluster::sum_y), nearest, point.y);
        clpp::atomic_add(clusters | views::transform(&cluster::size), nearest, 1U);
    });
    alg.transform(clusters, centres, centres, [](auto own, auto centre) {
        const auto sum = clpp::convert<float2>(own.sum_x, own.sum_y);
        return clpp::select(own.size != 0U, sum / clpp::convert<float>(own.size), centre);
    });
}

int main(int argc, char** argv) try {
    const std::size_t k = argc > 1 ? std::stoul(argv[1]) : 16;
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::queue q{ctx};
    const clpp::algorithms alg{q};

    // The points lie in turn around each of k places on a grid.
    const auto place = [](std::size_t i) { return float2{i % 16, i / 16}; };
    std::mt19937 generator{1};
    std::uniform_real_distribution noise{-0.2F, 0.2F};
    std::vector<float2> on_host(200 * k);
    for (std::size_t i = 0; i < on_host.size(); ++i) {
        on_host[i] = place(i % k) + float2{noise(generator), noise(generator)};
    }
    const auto points = clpp::make_buffer(ctx, on_host);
    const auto centres = alg.to_buffer(points | views::take(k));
    const clpp::buffer<cluster> clusters{ctx, k};

    const auto start = std::chrono::steady_clock::now();
    improve(alg, points, centres, clusters);
    q.finish();
    const std::chrono::duration<double> first_round = std::chrono::steady_clock::now() - start;
    for (int round = 1; round < 5; ++round) {
        improve(alg, points, centres, clusters);
    }

    float worst = 0;
    for (std::size_t i = 0; const float2& centre : q.read(centres)) {
        const float2 apart = centre - place(i++);
        worst = std::max(worst, std::hypot(apart.x, apart.y));
    }
    const bool right = worst < 0.05F;
    std::cout << dev.get_info<CL_DEVICE_NAME>() << ": " << k << " centres, each within " << worst
              << " of its place" << (right ? "" : ", which is WRONG") << "; the first round took "
              << first_round.count() << " s with its builds\n";
    return right ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
