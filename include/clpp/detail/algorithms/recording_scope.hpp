// Which recording a thread is adding to. A stand-in holds no pointer to it, so one that is kept for
// too long cannot dangle.
#pragma once

#include <clpp/detail/base/attributes.hpp>

#include <utility>

namespace clpp::detail {

/// The name under which a callable's faults are reported.
inline constexpr const char* algorithms_call = "clpp::algorithms";

class recording;

class recording_scope {
public:
    explicit recording_scope(recording& code) noexcept : outer_{std::exchange(innermost_, &code)} {}
    recording_scope(const recording_scope&) = delete;
    recording_scope& operator=(const recording_scope&) = delete;
    ~recording_scope() { innermost_ = outer_; }

    /// NULL outside the callable of an algorithm.
    static recording* innermost() noexcept { return innermost_; }

private:
    CLPP_DETAIL_SHARED static inline constinit thread_local recording* innermost_ = nullptr;

    recording* outer_;
};

} // namespace clpp::detail
