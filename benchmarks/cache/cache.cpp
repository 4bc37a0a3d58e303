// What program_cache costs and saves for a program of 20 kernels, on the default device.
#include "measure.hpp"

#include <clpp.hpp>

#include <cstddef>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

namespace {

/// A text that no cache has seen.
std::string new_program() {
    std::string text = "#define SEED " + std::to_string(std::random_device{}()) + "u\n";
    for (int i = 0; i < 20; ++i) {
        text += "kernel void k" + std::to_string(i) + R"((global float* x, uint n) {
            const size_t i = get_global_id(0);
            if (i < n) x[i] = sin(x[i]) * (float)SEED + sqrt(x[i] + )" +
                std::to_string(i) + ");\n}\n";
    }
    return text;
}

/// The least that any cache must do, with the binary already in memory.
void build_bare(const clpp::context& ctx, cl_device_id dev, const std::vector<std::byte>& binary) {
    const std::size_t size = binary.size();
    const auto* start = reinterpret_cast<const unsigned char*>(binary.data());
    cl_int status = CL_SUCCESS;
    cl_program prog =
        clCreateProgramWithBinary(ctx.get(), 1, &dev, &size, &start, nullptr, &status);
    clpp::check(status, "clCreateProgramWithBinary");
    status = clBuildProgram(prog, 0, nullptr, "-cl-kernel-arg-info", nullptr, nullptr);
    clReleaseProgram(prog);
    clpp::check(status, "clBuildProgram");
}

void report(const char* what, const std::vector<double>& times) {
    std::printf("%-44s %9.2f ms\n", what, bench::median(times));
}

void measure_misses(const clpp::context& ctx, const clpp::program_cache& cache) {
    std::vector<double> cold;
    std::vector<double> miss;
    std::vector<double> flush;
    for (int round = 0; round < 5; ++round) {
        clpp::program kept;
        cold.push_back(bench::milliseconds([&] { clpp::program{ctx, new_program()}.build(); }));
        miss.push_back(bench::milliseconds([&] { kept = cache.build(ctx, new_program()); }));
        flush.push_back(bench::milliseconds([&] { cache.flush(); }));
    }
    report("First build, without program_cache", cold);
    report("Miss", miss);
    report("Storing it later, in flush()", flush);
}

void measure_hits(const clpp::context& ctx, const clpp::program_cache& cache) {
    const clpp::device dev = ctx.devices().at(0);
    const std::string text = new_program();
    const auto binary = cache.build(ctx, text).get_info<CL_PROGRAM_BINARIES>().at(0);
    cache.flush();

    std::vector<double> warm;
    std::vector<double> bare;
    std::vector<double> hit;
    const auto time_bare = [&] {
        bare.push_back(bench::milliseconds([&] { build_bare(ctx, dev.get(), binary); }));
    };
    const auto time_hit = [&] {
        hit.push_back(bench::milliseconds([&] { static_cast<void>(cache.build(ctx, text)); }));
    };
    // Each follows the build from source, which empties the CPU's caches, equally often.
    for (int round = 0; round < 50; ++round) {
        warm.push_back(bench::milliseconds([&] { clpp::program{ctx, text}.build(); }));
        round % 2 == 0 ? (time_bare(), time_hit()) : (time_hit(), time_bare());
    }
    report("Build with the driver's own warm cache", warm);
    report("Bare build from a binary in memory", bare);
    report("Hit", hit);
    std::printf("The binary has %zu bytes. %zu of %zu were hits.\n", binary.size(),
                cache.stats().hits, hit.size());
    std::printf("A hit takes %.2f times the bare build, and is %.1f times as fast as the driver's "
                "cache.\n",
                bench::median(hit) / bench::median(bare), bench::median(warm) / bench::median(hit));
}

} // namespace

int main() try {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const bench::scratch_folder folder;
    const clpp::program_cache cache{folder.path};
    std::printf("%s\n", dev.get_info<CL_DEVICE_NAME>().c_str());
    measure_misses(ctx, cache);
    measure_hits(ctx, cache);
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
