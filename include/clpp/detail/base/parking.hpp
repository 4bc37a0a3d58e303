// Releases that would block where a destructor must not: inside a driver's callback, or behind a
// user event that is not yet set.
//
// clpp starts no thread to take them over. They are parked until some thread, outside a callback,
// waits for a command, finishes a queue, or lets go of a queue or a user event.
#pragma once

namespace clpp::detail {

using blocking_release = void (*)(void* object) noexcept;

/// Has `release(object)` called later. It may then park the object again.
void park(blocking_release release, void* object) noexcept;

/// Calls `release(object)`: at once, or later if this is a driver's callback.
void release_or_park(blocking_release release, void* object) noexcept;

/// Makes the releases that were parked, unless this is a callback.
void release_parked() noexcept;

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/parking.ipp>
#endif
