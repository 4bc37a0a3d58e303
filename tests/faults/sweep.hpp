// Runs an operation again and again, failing one more of its calls or allocations each time.
#pragma once

#include "allocations.hpp"
#include "with_fake.hpp"

#include <concepts>
#include <functional>
#include <new>
#include <string>

namespace fake {

/// Whether an operation may succeed in spite of a fault: in a destructor, or through a fallback.
enum class faults { all_reported, some_absorbed };

/// The objects that operations work with. They are made anew for each fault.
struct stage : test::on_device {
    clpp::program prog = clpp::program{ctx, "any text"}.build();
    clpp::kernel scale{prog, "scale"};
    clpp::kernel opaque{prog, "opaque"};
    clpp::buffer<float> floats{ctx, 16};
    std::vector<float> host = std::vector<float>(16);
};

namespace detail {

enum class ending { success, injected_error, other_error, bad_alloc };

struct verdict {
    bool fault_happened = false;
    ending end = ending::success;
    long host_borrows = 0;
};

inline verdict run_with_fault(const std::function<void(stage&)>& operation, long call,
                              long allocation) {
    control& driver = *load().state;
    stage objects;
    verdict result;
    driver.failed.clear();
    allocations.failed = false;
    driver.fail_call = call;
    allocations.fail_at = allocation;
    try {
        operation(objects);
    } catch (const clpp::error& failure) {
        result.end =
            failure.code() == driver.fail_with ? ending::injected_error : ending::other_error;
    } catch (const std::bad_alloc&) {
        result.end = ending::bad_alloc;
    }
    driver.fail_call = allocations.fail_at = 0;
    result.fault_happened = !driver.failed.empty() || allocations.failed;
    result.host_borrows = driver.host_borrows;
    operation(objects); // The objects remain usable.
    return result;
}

/// A queue makes these calls for its own books, and for the wait of its last handle. It can do
/// without any one of them.
inline bool serves_a_queue_itself(const std::string& call) {
    return call == "clRetainEvent" || call == "clGetEventInfo" || call == "clFinish";
}

/// False once the operation has fewer calls, or allocations, than this.
inline bool try_fault(const std::function<void(stage&)>& operation, faults policy, long call,
                      long allocation) {
    control& driver = *load().state;
    driver.calls.clear();
    const long blocks_before = allocations.live;
    const verdict result = run_with_fault(operation, call, allocation);
    load().finish_all();
    const long leaked_blocks = allocations.live - blocks_before;

    CAPTURE(call, allocation, driver.failed);
    if (!result.fault_happened) {
        CHECK(result.end == ending::success);
    } else if (result.end != ending::success ||
               (policy == faults::all_reported && !serves_a_queue_itself(driver.failed))) {
        CHECK(result.end == (call != 0 ? ending::injected_error : ending::bad_alloc));
    }
    CHECK(result.host_borrows == 0);
    CHECK(leaked_blocks == 0);
    CHECK(std::exchange(driver.references, 0) == 0);
    CHECK(std::exchange(driver.mappings, 0) == 0);
    CHECK(std::exchange(driver.acquired, 0) == 0);
    const auto misuses = std::exchange(driver.misuses, {});
    CAPTURE(misuses);
    CHECK(misuses.empty());
    return result.fault_happened;
}

} // namespace detail

/// Fails the calls alone. That is for an operation that lists a folder, where libstdc++ ends the
/// process if an allocation fails.
inline void sweep_calls(const char* name, const std::function<void(stage&)>& operation,
                        faults policy) {
    INFO("operation: " << name);
    allocations.exempt = load().is_running;
    long call = 1;
    while (detail::try_fault(operation, policy, call, 0)) {
        ++call;
    }
    CHECK(call > 1);
    allocations.exempt = nullptr;
}

inline void sweep(const char* name, const std::function<void(stage&)>& operation,
                  faults policy = faults::all_reported) {
    sweep_calls(name, operation, policy);
    INFO("operation: " << name);
    allocations.exempt = load().is_running;
    for (long allocation = 1; detail::try_fault(operation, policy, 0, allocation); ++allocation) {
    }
    allocations.exempt = nullptr;
}

} // namespace fake

/// Sweeps an expression that uses the members of `s`, a `fake::stage`.
#define SWEEP(...)            \
    fake::sweep(#__VA_ARGS__, \
                []([[maybe_unused]] fake::stage& s) { static_cast<void>(__VA_ARGS__); })
#define SWEEP_ABSORBING(...)                                                                   \
    fake::sweep(                                                                               \
        #__VA_ARGS__, []([[maybe_unused]] fake::stage& s) { static_cast<void>(__VA_ARGS__); }, \
        fake::faults::some_absorbed)
