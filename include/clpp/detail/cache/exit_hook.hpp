// Work that must be done at exit while the drivers are still whole.
//
// A cache that is a global object dies after the globals of a driver, which was loaded later, and
// by then the driver cannot compile (quirk::compiler_dies_at_exit). The thread-local objects of
// the thread that exits die before any global, so one of those does the work.
#pragma once

namespace clpp::detail {

/// In a program that makes one of these anywhere, `Work` is called when the main thread exits.
template <void (*Work)() noexcept>
class exit_hook {
public:
    exit_hook() noexcept { static_cast<void>(is_armed); }

private:
    struct trigger {
        ~trigger() { Work(); }
    };

    static bool arm() noexcept {
#ifndef _WIN32 // There, a program's globals die before those of any library that it has loaded.
        thread_local const trigger at_thread_exit;
#endif
        return true;
    }

    static inline const bool is_armed = arm(); // Runs before main, and so on its thread.
};

} // namespace clpp::detail
