// Repeats one operation over the idle driver, and prints the repeats and their allocations.
// Usage: valgrind --tool=callgrind --toggle-collect='*measured_loop*' overhead_WAY OPERATION
#include "idle_driver.hpp"

#include <clpp.hpp>
#include <clpp/generated.hpp>

#include <iostream>
#include <string_view>
#include <thread>

namespace {

constexpr cl_uint repeats = 100000;

/// `operation(n)` returns whether it worked.
[[gnu::noinline]] bool measured_loop(const auto& operation) {
    bool right = true;
    for (cl_uint n = 1; n <= repeats; ++n) {
        right &= operation(n);
    }
    return right;
}

int measure(const auto& operation, std::size_t launches_each) {
    operation(1); // The first launch checks the types, and asks for the device's limits.
    const std::size_t before = idle::allocations();
    const bool right = measured_loop(operation);
    std::cout << repeats << ' ' << idle::allocations() - before << '\n';
    return right && idle::launches() == launches_each * (repeats + 1) ? 0 : 1;
}

int launch_in_c() {
    return measure(
        [q = idle::queue(), add = idle::kernel(), memory = idle::buffer()](cl_uint n) {
            const auto* const buffer = static_cast<const void*>(&memory);
            const std::size_t local = 256;
            const std::size_t global = (n + local - 1) / local * local;
            return clSetKernelArg(add, 0, sizeof(cl_mem), buffer) == CL_SUCCESS &&
                   clSetKernelArg(add, 1, sizeof(cl_mem), buffer) == CL_SUCCESS &&
                   clSetKernelArg(add, 2, sizeof(cl_mem), buffer) == CL_SUCCESS &&
                   clSetKernelArg(add, 3, sizeof n, &n) == CL_SUCCESS &&
                   clEnqueueNDRangeKernel(q, add, 1, nullptr, &global, &local, 0, nullptr,
                                          nullptr) == CL_SUCCESS;
        },
        1);
}

using input = clpp::global<const float>;
using typed_add = clpp::typed_kernel<input, input, clpp::global<float>, cl_uint>;

// As clpp_bind_kernels declares it.
enum class add_parameters { a, b, c, n };
using bound_add =
    clpp::generated::kernel<add_parameters, input, input, clpp::global<float>, cl_uint>;

template <class Kernel>
int launch_in_clpp() {
    const auto q = clpp::queue::adopt(idle::queue());
    const Kernel add{clpp::kernel::adopt(idle::kernel())};
    const auto a = clpp::buffer<float>::adopt(idle::buffer());
    const auto b = clpp::buffer<float>::adopt(idle::buffer());
    const auto c = clpp::buffer<float>::adopt(idle::buffer());
    return measure(
        [&](cl_uint n) {
            q.launch(add, clpp::at_least(n), a, b, c, n);
            return true;
        },
        1);
}

int query_in_c() {
    return measure(
        [dev = idle::device()](cl_uint /*n*/) {
            cl_uint units = 0;
            return clGetDeviceInfo(dev, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units,
                                   nullptr) == CL_SUCCESS &&
                   units == 4;
        },
        0);
}

int query_in_clpp() {
    const auto dev = clpp::device::adopt(idle::device());
    return measure([&](cl_uint /*n*/) { return dev.get_info<CL_DEVICE_MAX_COMPUTE_UNITS>() == 4; },
                   0);
}

} // namespace

int main(int argc, char** argv) {
    std::thread{[] {
    }}.join(); // Every real driver starts threads, and until then locks are cheaper.
    const std::string_view operation = argc == 2 ? argv[1] : "";
    if (operation == "launch/C") {
        return launch_in_c();
    }
    if (operation == "launch/clpp") {
        return launch_in_clpp<clpp::kernel>();
    }
    if (operation == "launch/typed") {
        return launch_in_clpp<typed_add>();
    }
    if (operation == "launch/bound") {
        return launch_in_clpp<bound_add>();
    }
    if (operation == "query/C") {
        return query_in_c();
    }
    if (operation == "query/clpp") {
        return query_in_clpp();
    }
    std::cerr << "Usage: overhead_WAY launch/{C,clpp,typed,bound} | query/{C,clpp}\n";
    return 2;
}
