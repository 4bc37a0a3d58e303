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
    friend class queue_commands;

    void take(recorder& commands);
    void replay(const detail::submission& to) const;

    std::shared_ptr<const detail::command_list> recording_;
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/command_buffer/command_buffer.ipp>
#endif
