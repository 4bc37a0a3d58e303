// A kernel draws frames of 64 MiB straight into Vulkan's memory, and a semaphore tells Vulkan when
// each is done. Vulkan reads them back to check them. The program then times what sharing spares:
// the download of a frame to the host.
#include "common_gpu.hpp"
#include "headless_vulkan.hpp"

#include <clpp.hpp>
#include <clpp/external_memory.hpp>
#include <clpp/pinned.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <iostream>
#include <vector>

namespace {

constexpr cl_uint pixels = 4096 * 4096;
constexpr std::size_t bytes = pixels * sizeof(cl_uint);

constexpr const char* code = R"(kernel void draw(global uint* frame, uint number) {
    frame[get_global_id(0)] = get_global_id(0) + number;
})";

template <class Work>
double median_milliseconds(cl_uint runs, const Work& work) {
    std::vector<double> times;
    for (cl_uint run = 0; run < runs; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work(run);
        times.push_back(
            std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}
                .count());
    }
    std::ranges::sort(times);
    return times[runs / 2];
}

} // namespace

int main() {
    const vulkan::instance instance;
    const auto gpu = find_common_gpu(instance);
    if (!gpu) {
        std::cout << "No OpenCL device imports memory and semaphores from a device of Vulkan.\n";
        return 77;
    }
    vulkan::device renderer{gpu->in_vulkan, bytes};
    const vulkan::resource its_frame = renderer.shared_buffer(bytes);
    VkSemaphore its_semaphore = renderer.shared_semaphore();

    using clpp::external_handle;
    const clpp::context ctx{gpu->in_opencl};
    const clpp::queue q{ctx};
    const clpp::kernel draw{clpp::program{ctx, code}.build(), "draw"};
    const auto frame = clpp::import_buffer<cl_uint>(
        ctx, external_handle::opaque_fd(renderer.export_fd(its_frame)), pixels);
    const clpp::semaphore drawn{ctx, external_handle::opaque_fd(renderer.export_fd(its_semaphore))};

    // Vulkan reads the last `checked` pixels. The host waits for that, so the next frame needs no
    // second semaphore to wait for.
    std::size_t wrong = 0;
    const auto show = [&](cl_uint number, cl_uint checked) {
        {
            const clpp::acquisition turn = clpp::acquire(q, frame);
            q.launch(draw, clpp::range{pixels}, frame, number);
        }
        q.signal(drawn);
        renderer.download(its_frame, bytes - checked * sizeof(cl_uint), checked * sizeof(cl_uint),
                          its_semaphore);
        cl_uint expected = pixels - checked + number;
        for (const cl_uint seen : renderer.window<cl_uint>(checked)) {
            wrong += seen != expected++ ? 1U : 0U;
        }
    };
    show(1000, pixels);
    const double shared = median_milliseconds(201, [&](cl_uint number) { show(number, 1); });

    const clpp::buffer<cl_uint> unshared{ctx, pixels};
    std::vector<cl_uint> host(pixels);
    clpp::pinned_array<cl_uint> pinned{ctx, pixels};
    q.launch(draw, clpp::range{pixels}, unshared, 0U);
    const double download = median_milliseconds(21, [&](cl_uint) { q.read(unshared, host); });
    const double quickest = median_milliseconds(21, [&](cl_uint) { q.read(unshared, pinned); });

    std::cout << gpu->in_opencl.get_info<CL_DEVICE_NAME>() << ": " << wrong << " wrong pixels\n"
              << "Drawing a frame and handing it to Vulkan: " << shared << " ms\n"
              << "Its download alone: " << download << " ms, or " << download / shared
              << " times as long\n"
              << "The same into pinned memory: " << quickest << " ms\n";
    return wrong == 0 ? 0 : 1;
}
