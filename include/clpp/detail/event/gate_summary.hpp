// What can be known of the gates (see gate.hpp) without a lock.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/opencl.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace clpp::detail {

enum class gate_kind : std::uint8_t { user_event, continuation };

/// The status of a gate that can no longer complete.
inline constexpr cl_int abandoned = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;

/// Tells what came first among gates, waits, callbacks and transfers.
using moment = std::uintptr_t;

using event_keeper = void(cl_command_queue queue, cl_event command) noexcept;

struct gate_summary {
    std::atomic<moment> clock{0};
    std::atomic<std::size_t> unset{0};
    std::atomic<std::size_t> unset_user_events{0};
    /// Set while every command needs an event, for quirk::failure_frees_events_in_use, and to be
    /// called with each. As a pointer, it keeps the wait graph out of a program without gates.
    std::atomic<event_keeper*> keep_event{nullptr};
};

CLPP_DETAIL_SHARED inline constinit gate_summary gates{};

} // namespace clpp::detail
