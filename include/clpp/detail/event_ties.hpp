// What a few events need kept for as long as they have handles.
//
// An `event` is no larger than a pointer, and OpenCL does not tell when an event dies. So these
// events are listed by address, with a count of clpp's handles to them. The count goes wrong if the
// C API takes a reference over. An entry then ends early, or lingers until its address is reused.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/opencl.hpp>

#include <atomic>
#include <cstddef>
#include <memory>

namespace clpp::detail {

class outcome;

struct event_tie {
    std::shared_ptr<const void> queue{}; ///< For quirk::events_need_their_queue.
    std::shared_ptr<outcome> result{};   ///< Of a continuation, which may be sliced to an `event`.
};

/// While this is 0, handles need not be counted.
CLPP_DETAIL_SHARED inline constinit std::atomic<std::size_t> tied_events{0};

/// For a new event, which has one handle.
void tie_to(cl_event event, event_tie tie);

/// NULL unless the event is a continuation.
std::shared_ptr<outcome> outcome_of(cl_event event) noexcept;

/// Notes that the event has one handle more, or with `change` -1, one less.
void count_handles(cl_event event, int change) noexcept;

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/event_ties.ipp>
#endif
