// What the algorithms' templates know of the engine, which does the work without their types.
#pragma once

#include <clpp/detail/algorithms/recording.hpp>
#include <clpp/detail/queue/dispatch.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace clpp::detail {

class engine;

/// One call of an algorithm by the user.
struct call_description {
    engine& shared;
    const char* name;
    std::size_t size;
    /// Records the functions that the algorithm's kernels name.
    any_recorder record;
};

/// For the one value that an algorithm gives, the addresses on the host of its numbers and structs.
/// Without any, the value stays on the device, and the recording has the function "deliver".
using result_addresses = std::vector<void*>;

/// A `traced_queue`, without its type, as it is an add-on.
struct command_tracer {
    std::shared_ptr<const void> target{};
    void (*submit)(const void* target, const command_label& label, any_enqueuer enqueue) = nullptr;
};

const context& context_of(const engine& shared) noexcept;

/// The algorithms' families reach the engine of their class through this.
struct engine_access {
    template <class Target, template <class> class Family>
    static engine& of(const Family<Target>& family) noexcept {
        return *static_cast<const Target&>(family).engine_;
    }
};

} // namespace clpp::detail
