// Adds two vectors with OpenCL, or says that there is no platform. Usage: vec_add
#include <cstddef>
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#ifdef IMPORT_CLPP
import clpp;
#else
#include <clpp.hpp>
#endif

#if __has_include("vec_add_kernels.hpp")
#include "vec_add_kernels.hpp"
static clpp::source code() { return vec_add_kernels::vec_add_cl; }
#else
static clpp::source code() { return clpp::load_source("vec_add.cl"); }
#endif

int main() try {
    std::printf("clpp %s\n", to_string(clpp::library_version).c_str());
#ifdef CLPP_COMPILED
    std::puts("with clpp::compiled");
#endif
    if (clpp::platforms().empty()) {
        std::puts("no platform");
        return 0;
    }
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::queue q{ctx};
    const clpp::kernel add{clpp::program{ctx, code()}.build(), "vecAdd"};

    constexpr unsigned n = 1009;
    std::vector<float> values(n);
    for (unsigned i = 0; i < n; ++i) {
        values[i] = static_cast<float>(i);
    }
    const auto a = clpp::make_buffer(ctx, values);
    const clpp::buffer<float> c{ctx, n};
    q.launch(add, clpp::at_least(n), a, a, c, n);

    const std::vector<float> sum = q.read(c);
    for (unsigned i = 0; i < n; ++i) {
        if (sum[i] != 2 * values[i]) {
            std::printf("wrong sum at %u\n", i);
            return 1;
        }
    }
    std::printf("the sums are right on %s\n", dev.get_info<clpp::device_info::name>().c_str());
} catch (const std::exception& failure) {
    std::puts(failure.what());
    return 1;
}
