// A destructor must not block inside a driver's callback, or on a user event that is not yet set.
// A release that would block there is deferred.
//
// clpp starts no thread for deferred releases. They are made when some thread, outside a callback,
// waits for a command, finishes a queue, or lets go of a queue or a user event.
#pragma once

namespace clpp::detail {

using blocking_release = void (*)(void* object) noexcept;

/// Has `release(object)` called later. It may then defer the object again.
void defer_release(blocking_release release, void* object) noexcept;

/// Makes the releases that were deferred, unless this is a callback.
void run_deferred_releases() noexcept;

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/base/deferred_release.ipp>
#endif
