// Releases that would block inside a driver's callback, which a destructor there cannot avoid.
//
// clpp starts no thread to take them over. They are parked until some thread, outside a callback,
// waits for a command, finishes a queue or lets go of one.
#pragma once

namespace clpp::detail {

using blocking_release = void (*)(void* object) noexcept;

/// Calls `release(object)`: at once, or later if this is a driver's callback.
void release_or_park(blocking_release release, void* object) noexcept;

/// Makes the releases that were parked, unless this is a driver's callback.
void release_parked() noexcept;

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/parking.ipp>
#endif
