// Squares 16 ints in place in host memory, prints what there is to know about the program, and
// shows the cache: from the second run on, both of its builds are hits.
#include <clpp.hpp>

#include <array>
#include <iostream>
#include <numeric>
#include <string>

namespace {

constexpr const char* code = R"(kernel void square(global int* values) {
    const int i = get_global_id(0);
    if (i < size) {
        printf("%d squared is %d\n", values[i], values[i] * values[i]);
        values[i] *= values[i];
    }
})";

void print_program(const clpp::program& prog) {
    using enum clpp::program_info;
    for (const auto& binary : prog.get_info<binaries>()) {
        std::cout << "Binary: " << binary.size() << " bytes\n";
    }
    for (const std::size_t size : prog.get_info<binary_sizes>()) {
        std::cout << "Binary size: " << size << '\n';
    }
    std::cout << "Context: " << prog.get_info<context>().get() << '\n';
    for (const clpp::device& dev : prog.get_info<devices>()) {
        std::cout << "Device: " << dev.get_info<CL_DEVICE_NAME>() << '\n';
    }
    std::cout << "Kernel names: " << prog.get_info<kernel_names>() << '\n'
              << "Number of devices: " << prog.get_info<num_devices>() << '\n'
              << "Number of kernels: " << prog.get_info<num_kernels>() << '\n'
              << "Reference count: " << prog.get_info<reference_count>() << '\n'
              << "Source:\n"
              << prog.get_info<source>() << '\n';
}

void print_build(const clpp::program& prog, const clpp::device& dev) {
    using enum clpp::program_build_info;
    std::cout << "Binary type: " << prog.get_build_info<binary_type>(dev) << '\n';
    if (const auto size = prog.try_get_build_info<global_variable_total_size>(dev)) {
        std::cout << "Global variable size: " << *size << '\n';
    }
    std::cout << "Build log: " << prog.get_build_info<log>(dev) << '\n'
              << "Build options: " << prog.get_build_info<options>(dev) << '\n'
              << "Build status: " << prog.get_build_info<status>(dev) << '\n';
}

void show_cache(const clpp::context& ctx) {
    const clpp::program_cache cache; // In the user's usual folder for caches.
    for (int run = 0; run < 2; ++run) {
        const clpp::program prog =
            cache.build(ctx, code, clpp::build_options{}.define("size", 256));
        const clpp::cache_stats stats = cache.stats();
        std::cout << "Through the cache: " << prog.kernel_names().at(0) << " (hits: " << stats.hits
                  << ", misses: " << stats.misses << ")\n";
    }
    const std::string problem = cache.stats().last_problem;
    std::cout << "Cache: " << (problem.empty() ? cache.folder() : problem) << '\n';
}

} // namespace

int main() try {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::queue q{ctx};
    const auto prog = clpp::program{ctx, code}.build("-Dsize=256");

    std::array<int, 16> values{};
    std::iota(values.begin(), values.end(), 0);
    const auto shared = clpp::use_host_memory(ctx, values);
    q.launch(clpp::kernel{prog, "square"}, clpp::range{values.size()}, shared);

    // A device may work on a copy; the mapping brings `values` up to date.
    const auto up_to_date = q.map(shared, CL_MAP_READ);
    for (int i = 0; const int value : values) {
        if (value != i * i) {
            std::cerr << "Wrong square of " << i << ": " << value << '\n';
            return 1;
        }
        ++i;
    }

    print_program(prog);
    print_build(prog, dev);
    show_cache(ctx);
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
