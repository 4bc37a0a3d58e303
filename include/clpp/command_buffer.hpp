/// @file
/// Commands that are recorded once and replayed often, on any driver.
#pragma once

#include <clpp/queue.hpp>
#include <clpp/recorder.hpp>

#include <concepts>
#include <memory>
#include <utility>

namespace clpp {

/// Launches, copies and fills that `queue::replay` runs in order. The driver holds them where it
/// has a revision of cl_khr_command_buffer that clpp knows; elsewhere clpp enqueues them one by
/// one.
class command_buffer {
public:
    /// An empty handle.
    command_buffer() = default;

    /// The commands that `record(recorder&)` gives, none of which runs yet. Any queue of the
    /// context can replay them, but the driver's command buffer serves `q` alone.
    template <std::invocable<recorder&> Record>
    command_buffer(const queue& q, Record&& record) {
        recorder commands{q};
        std::forward<Record>(record)(commands);
        take(commands);
    }

    /// Whether the driver holds the commands.
    [[nodiscard]] bool is_native() const noexcept;

private:
    template <class Target>
    friend class detail::verbs;

    void take(recorder& commands);
    void replay(const detail::submission& to) const;

    std::shared_ptr<const detail::recording> recording_;
};

} // namespace clpp

#ifndef CLPP_COMPILED
#include <clpp/impl/command_buffer.ipp>
#endif
