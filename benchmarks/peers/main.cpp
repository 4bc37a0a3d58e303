// Runs the races on the default device, which CLPP_DEVICE selects. tools/bench prints the ratios.
#include "race.hpp"

#include <iostream>

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    const clpp::device dev = clpp::default_device();
    benchmark::AddCustomContext("device", dev.get_info<CL_DEVICE_NAME>());
    benchmark::AddCustomContext("driver", dev.get_info<CL_DRIVER_VERSION>());
    const bool is_cpu = (dev.get_info<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
    benchmark::AddCustomContext("kind", is_cpu ? "cpu" : "gpu");

    bench::enter_launches();
    bench::enter_transfers();
    bench::enter_pool();
    bench::enter_kernels();
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
