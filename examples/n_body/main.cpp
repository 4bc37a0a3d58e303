// Moves bodies under their own gravity. The struct and the kernel's parameters are written once, in
// n_body.cl, from which clpp_bind_kernels makes the header.
#include "n_body.cl.hpp"

#include <clpp.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <utility>
#include <vector>

using n_body_cl::body;

constexpr cl_uint n = 50;
constexpr int steps = 5;
constexpr float dt = 0.05F;
constexpr float softening = 0.1F;

float squared(const clpp::float3& v) { return (v.x * v.x) + (v.y * v.y) + (v.z * v.z); }

std::vector<body> simulate_on_host(std::vector<body> bodies) {
    for (int step = 0; step < steps; ++step) {
        const std::vector<body> now = bodies;
        for (body& moved : bodies) {
            for (const body& other : now) {
                const clpp::float3 d = other.position - moved.position;
                const float r2 = squared(d) + softening;
                moved.velocity += d * (dt * other.mass / (r2 * std::sqrt(r2)));
            }
            moved.position += moved.velocity * dt;
        }
    }
    return bodies;
}

int main() try {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::queue q{ctx, dev};
    const n_body_cl::kernels k{ctx};

    std::vector<body> start;
    for (cl_uint i = 0; i < n; ++i) {
        const auto t = static_cast<float>(i);
        start.push_back(
            {.position{std::cos(t), std::sin(t), t / n}, .velocity{}, .mass = 1.0F / n});
    }
    auto now = clpp::make_buffer(ctx, start);
    clpp::buffer<body> next{ctx, n};

    for (int step = 0; step < steps; ++step) {
        q.launch(k.advance, clpp::at_least(n), now, next, dt, softening, n);
        std::swap(now, next); // Swaps the handles, not the elements.
    }

    const bool right =
        std::ranges::equal(q.read(now), simulate_on_host(start), [](const body& a, const body& b) {
            return squared(a.position - b.position) < 1e-10F && a.mass == b.mass;
        });
    std::cout << dev.get_info<CL_DEVICE_NAME>() << " moved " << n << " bodies by " << steps
              << " steps: " << (right ? "right" : "wrong") << '\n';
    return right ? 0 : 1;
} catch (const clpp::error& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
