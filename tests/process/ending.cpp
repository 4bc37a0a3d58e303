// Programs that end without finish(), or in a child of fork. The argument says which.
#include "support/drivers.hpp"

#include <clpp.hpp>
#include <clpp/staging.hpp>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include <sys/wait.h>
#include <unistd.h>

namespace {

/// No driver has this kernel in a cache, so its thread is still compiling when `main` is through.
clpp::kernel unseen_kernel(const clpp::context& ctx) {
    const std::string text = R"(kernel void k(global int* out) {
        *out = 42 + (get_global_id(0) == RUN);
        printf("the kernel has run\n");
    })";
    return {clpp::program{ctx, text}.build(clpp::build_options{}.define("RUN", getpid())), "k"};
}

void start_work(const clpp::queue& q) {
    const clpp::context ctx = q.get_info<CL_QUEUE_CONTEXT>();
    const clpp::buffer<int> out{ctx, 1};
    q.launch(unseen_kernel(ctx), clpp::range{1}, out);
    q.async().read_at(out, 0).then([](int result) { std::printf("the result is %d\n", result); });
}

bool is_refused(auto work) {
    try {
        work();
    } catch (const clpp::error& refusal) {
        return std::string_view{refusal.what()}.find("forked") != std::string_view::npos;
    }
    return false;
}

int use_after_fork(const clpp::device& dev) {
    const clpp::context ctx{dev};
    const clpp::queue q{ctx};
    const auto b = q.filled(4, 7);
    const clpp::staging with_threads{q, {.threads = 3, .force = true}};
    const auto unfinished = q.async().read(b);
    const pid_t child = fork();
    if (child == 0) { // It returns through all destructors.
        return is_refused([&] { q.fill(b, 8); }) && is_refused([&] { q.finish(); }) &&
                       is_refused([&] { unfinished.event().wait(); }) &&
                       is_refused([&] { static_cast<void>(q.async().marker()); }) &&
                       is_refused([&] { static_cast<void>(clpp::context{dev}); })
                   ? 0
                   : 1;
    }
    int status = 1;
    waitpid(child, &status, 0);
    std::printf("the child's status is %d, and the parent reads %d\n", status, q.read_at(b, 0));
    std::fflush(stdout);
    return -1;
}

} // namespace

int main(int argc, char** argv) {
    const std::string_view way = argc == 2 ? argv[1] : "";
    const clpp::device dev = clpp::default_device();
    if (way == "fork") {
        // A driver's own exit handlers are no business of clpp's.
        if (const int status = use_after_fork(dev); status >= 0) {
            std::_Exit(status);
        }
    } else if (way == "local") {
        start_work(clpp::queue{clpp::context{dev}});
    } else if (way == "static") {
        if (test::bug::unusable_at_exit.affects(dev)) {
            std::printf("skipped: %s\n", test::bug::unusable_at_exit.reason);
            return test::skip_status;
        }
        static const clpp::queue q{clpp::context{dev}};
        start_work(q);
    } else if (way == "exit") {
        const clpp::queue q{clpp::context{dev}};
        start_work(q);
        std::exit(0); // No destructor waits here, so only a crash is a failure.
    }
}
