// Moves bodies under their own gravity: a typed kernel on float4, with two buffers that swap roles.
#include <clpp.hpp>

#include <cmath>
#include <iostream>
#include <utility>
#include <vector>

constexpr const char* gravity = R"(
kernel void advance(global const float4* now, global float4* next, // position in xyz, mass in w
                    global float4* velocity, float dt, uint n) {
    const size_t i = get_global_id(0);
    if (i >= n) return;
    float3 pull = 0;
    for (uint j = 0; j < n; ++j) {
        const float3 d = now[j].xyz - now[i].xyz;
        const float r2 = dot(d, d) + SOFTENING;
        pull += d * now[j].w / (r2 * sqrt(r2));
    }
    velocity[i] += (float4)(pull * dt, 0);
    next[i] = now[i] + velocity[i] * dt;
})";

constexpr cl_uint n = 50;
constexpr int steps = 5;
constexpr float dt = 0.05F;
constexpr float softening = 0.1F;

std::vector<cl_float4> simulate_on_host(std::vector<cl_float4> bodies) {
    std::vector<cl_float4> velocity(n);
    for (int step = 0; step < steps; ++step) {
        const std::vector<cl_float4> now = bodies;
        for (cl_uint i = 0; i < n; ++i) {
            for (const cl_float4& other : now) {
                const auto d = [&](int k) { return other.s[k] - now[i].s[k]; };
                const float r2 = d(0) * d(0) + d(1) * d(1) + d(2) * d(2) + softening;
                const float kick = dt * other.s[3] / (r2 * std::sqrt(r2));
                for (int k = 0; k < 3; ++k) {
                    velocity[i].s[k] += d(k) * kick;
                }
            }
            for (int k = 0; k < 3; ++k) {
                bodies[i].s[k] += velocity[i].s[k] * dt;
            }
        }
    }
    return bodies;
}

int main() try {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::queue q{ctx, dev};

    const auto options = clpp::build_options{}.define("SOFTENING", softening);
    using bodies = clpp::global<cl_float4>;
    const clpp::typed_kernel<clpp::global<const cl_float4>, bodies, bodies, float, cl_uint> advance{
        clpp::program{ctx, gravity}.build(options), "advance"};

    std::vector<cl_float4> start(n);
    for (cl_uint i = 0; i < n; ++i) {
        const auto t = static_cast<float>(i);
        start[i] = {{std::cos(t), std::sin(t), t / n, 1.0F / n}};
    }
    auto now = clpp::make_buffer(ctx, start);
    clpp::buffer<cl_float4> next{ctx, n};
    const clpp::buffer<cl_float4> velocity{ctx, n};
    q.fill(velocity, cl_float4{});

    for (int step = 0; step < steps; ++step) {
        q.launch(advance, clpp::at_least(n), now, next, velocity, dt, n);
        std::swap(now, next); // Swaps the handles, not the elements.
    }

    const std::vector<cl_float4> result = q.read(now);
    const std::vector<cl_float4> expected = simulate_on_host(start);
    bool right = true;
    for (cl_uint i = 0; i < n; ++i) {
        for (int k = 0; k < 4; ++k) {
            right &= std::abs(result[i].s[k] - expected[i].s[k]) < 1e-5F;
        }
    }
    std::cout << dev.get_info<CL_DEVICE_NAME>() << " moved " << n << " bodies by " << steps
              << " steps: " << (right ? "right" : "wrong") << '\n';
    return right ? 0 : 1;
} catch (const clpp::error& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
