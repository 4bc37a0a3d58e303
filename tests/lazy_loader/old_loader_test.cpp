// clpp::lazy_loader on the system's loader, from which some newer functions are hidden.
#include "support/drivers.hpp"
#include "support/fixture.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <string_view>
#include <thread>
#include <vector>

namespace {

constexpr std::array<std::string_view, 4> hidden{"clCloneKernel", "clGetPipeInfo", "clSVMAlloc",
                                                 "clSetContextDestructorCallback"};
std::atomic<int> marker_lookups = 0;

} // namespace

extern "C" void* __real_dlsym(void* library, const char* name);

extern "C" void* __wrap_dlsym(void* library, const char* name) {
    marker_lookups += std::string_view{name} == "clEnqueueMarkerWithWaitList" ? 1 : 0;
    return std::ranges::find(hidden, name) != hidden.end() ? nullptr : __real_dlsym(library, name);
}

TEST_CASE_METHOD(test::on_device, "a kernel runs through the lazy loader") {
    const clpp::kernel twice =
        compile("kernel void k(global int* a) { a[get_global_id(0)] *= 2; }");
    const auto values = clpp::make_buffer(ctx, test::iota<int>(4));
    q.launch(twice, clpp::range{4}, values);
    CHECK(q.read(values) == std::vector{0, 2, 4, 6});
}

TEST_CASE_METHOD(test::on_device, "a function is looked up once by many threads") {
    SKIP_ON(not_thread_safe, dev);
    std::atomic<int> successes = 0;
    std::array<std::thread, 4> threads;
    for (std::thread& thread : threads) {
        thread = std::thread{[&, own = clpp::queue{ctx}] {
            const cl_int status = clEnqueueMarkerWithWaitList(own.get(), 0, nullptr, nullptr);
            successes += status == CL_SUCCESS ? 1 : 0;
            own.finish();
        }};
    }
    std::ranges::for_each(threads, &std::thread::join);
    CHECK(successes == 4);
    CHECK(marker_lookups == 1);
}

TEST_CASE_METHOD(test::on_device, "a function that the loader lacks gives unsupported_error") {
    const clpp::kernel original = compile("kernel void k() {}");
    CHECK_ERROR(clpp::unsupported_error, clCloneKernel(original.get(), nullptr), "clCloneKernel",
                "libOpenCL.so.1", "too old");
}

TEST_CASE_METHOD(test::on_device, "a feature of the driver that the loader lacks is unsupported") {
    const clpp::version driver = dev.get_info<CL_DEVICE_PLATFORM>().opencl_version();
    SKIP_IF(driver.major < 3, "the driver lacks these features too");
    CHECK_ERROR(clpp::unsupported_error, ctx.on_destroy([] {}), "clSetContextDestructorCallback",
                "too old");
    if (dev.get_info<CL_DEVICE_SVM_CAPABILITIES>() != 0) {
        CHECK_ERROR(clpp::unsupported_error, clpp::svm<int>(ctx, 4), "clSVMAlloc", "too old");
    }
}

TEST_CASE("a query that the loader lacks is an unsupported query") {
    // The loader's own function would refuse the null handle.
    CHECK(clpp::detail::means_unsupported(clGetPipeInfo(nullptr, 0, 0, nullptr, nullptr)));
}

TEST_CASE("the forwarding functions do not replace the loader's in other libraries") {
    CHECK(dlsym(RTLD_DEFAULT, "clFinish") != reinterpret_cast<void*>(&clFinish));
}
