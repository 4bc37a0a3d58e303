// What ten times as many pending events, callbacks or pooled blocks cost, beside the same in plain
// C.
#include <clpp.hpp>
#include <clpp/pool.hpp>

#include <algorithm>
#include <cstddef>
#include <ctime>
#include <exception>
#include <functional>
#include <iomanip>
#include <iostream>
#include <string_view>
#include <vector>

namespace {

using work = std::function<void(std::size_t)>;

/// The least CPU time of three runs, in milliseconds.
double cost(const work& run, std::size_t size) {
    double least = 1e30;
    for (int attempt = 0; attempt < 3; ++attempt) {
        const std::clock_t start = std::clock();
        run(size);
        least = std::min(least, 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return least;
}

void compare(std::string_view name, const work& ours, const work& plain) {
    constexpr std::size_t few = 2000;
    std::cout << std::left << std::setw(28) << name << std::fixed << std::setprecision(1);
    for (const auto& [who, run] : {std::pair{"clpp", ours}, std::pair{"C", plain}}) {
        const double small = cost(run, few);
        const double large = cost(run, 10 * few);
        std::cout << "  " << who << ' ' << large << " ms, x " << large / small;
    }
    std::cout << '\n';
}

void CL_CALLBACK ignore(cl_event /*event*/, cl_int /*status*/, void* /*data*/) {}

void events_in_clpp(const clpp::context& ctx, std::size_t size, bool with_callbacks) {
    std::vector<clpp::user_event> events;
    while (events.size() < size) {
        const clpp::user_event& added = events.emplace_back(ctx);
        if (with_callbacks) {
            added.then([] {});
        }
    }
    std::for_each(events.rbegin(), events.rend(), [](const auto& one) { one.complete(); });
}

void events_in_c(cl_context ctx, std::size_t size, bool with_callbacks) {
    std::vector<cl_event> events(size);
    for (cl_event& added : events) {
        added = clCreateUserEvent(ctx, nullptr);
        if (with_callbacks) {
            clSetEventCallback(added, CL_COMPLETE, ignore, nullptr);
        }
    }
    std::for_each(events.rbegin(), events.rend(),
                  [](cl_event one) { clSetUserEventStatus(one, CL_COMPLETE); });
    std::ranges::for_each(events, clReleaseEvent);
}

void commands_in_clpp(const clpp::context& ctx, std::size_t size) {
    const clpp::queue q{ctx};
    const clpp::user_event go{ctx};
    clpp::continuation last = q.after(go).barrier().then([] {});
    for (std::size_t i = 1; i < size; ++i) {
        last = q.async().marker().then([] {});
    }
    go.complete();
    last.wait();
    q.finish();
}

void commands_in_c(const clpp::context& ctx, std::size_t size) {
    const clpp::queue q{ctx};
    cl_event go = clCreateUserEvent(ctx.get(), nullptr);
    clEnqueueBarrierWithWaitList(q.get(), 1, &go, nullptr);
    for (std::size_t i = 0; i < size; ++i) {
        cl_event done = nullptr;
        clEnqueueMarkerWithWaitList(q.get(), 0, nullptr, &done);
        clSetEventCallback(done, CL_COMPLETE, ignore, nullptr);
        clReleaseEvent(done);
    }
    clSetUserEventStatus(go, CL_COMPLETE);
    clFinish(q.get());
    clReleaseEvent(go);
}

constexpr std::size_t block_bytes = 256;

void blocks_in_clpp(const clpp::queue& q, std::size_t size) {
    const clpp::buffer_pool pool{q, size * block_bytes / 2};
    std::vector<clpp::buffer<char>> blocks;
    while (blocks.size() < size) {
        blocks.push_back(pool.allocate<char>(block_bytes));
    }
    blocks.clear();
    q.finish();
}

/// The calls that the pool makes: each block is moved to the device, and fenced by a marker.
void blocks_in_c(cl_context ctx, cl_command_queue q, std::size_t size) {
    std::vector<cl_mem> blocks(size);
    for (cl_mem& block : blocks) {
        block = clCreateBuffer(ctx, CL_MEM_READ_WRITE, block_bytes, nullptr, nullptr);
        clEnqueueMigrateMemObjects(q, 1, &block, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0,
                                   nullptr, nullptr);
        clFinish(q);
    }
    for (cl_mem block : blocks) {
        clEnqueueMarkerWithWaitList(q, 0, nullptr, nullptr);
        clReleaseMemObject(block);
    }
    clFinish(q);
}

} // namespace

int main() try {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::queue q{ctx};
    std::cout << dev.get_info<CL_DEVICE_NAME>()
              << ": CPU time for 20,000, and its ratio to that for 2,000\n";
    for (const bool with_callbacks : {false, true}) {
        compare(
            with_callbacks ? "user events with callbacks" : "user events",
            [&](std::size_t size) { events_in_clpp(ctx, size, with_callbacks); },
            [&](std::size_t size) { events_in_c(ctx.get(), size, with_callbacks); });
    }
    compare(
        "blocks into a full pool", [&](std::size_t size) { blocks_in_clpp(q, size); },
        [&](std::size_t size) { blocks_in_c(ctx.get(), q.get(), size); });
    compare(
        "commands with callbacks", [&](std::size_t size) { commands_in_clpp(ctx, size); },
        [&](std::size_t size) { commands_in_c(ctx, size); });
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
