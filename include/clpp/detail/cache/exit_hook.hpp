// Work that needs the driver's compiler, near the end of a process.
//
// A static cache dies after the driver's globals, and by then PoCL cannot compile
// (quirk::compiler_dies_at_exit). A destructor cannot ask whether `exit` has called it. But the
// thread-local objects of the exiting thread die before all static ones, so their destructors show
// that the exit has begun.
//
// On Windows none of this is needed: a program's globals die before those of its libraries.
#pragma once

namespace clpp::detail {

/// Whether this thread is known not to be in `exit`. One that was never watched may be.
class thread_watch {
public:
    static void begin() noexcept {
#ifndef _WIN32
        if (state() == phase::unknown) {
            thread_local const thread_watch watch;
            state() = phase::running;
        }
#endif
    }

    static bool is_running() noexcept {
#ifdef _WIN32
        return true;
#else
        return state() == phase::running;
#endif
    }

    ~thread_watch() { state() = phase::ending; }

private:
    enum class phase : unsigned char { unknown, running, ending };

    static phase& state() noexcept {
        thread_local phase current = phase::unknown; // Trivial, so it outlasts all destructors.
        return current;
    }
};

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
#ifndef _WIN32
        thread_watch::begin();
        thread_local const trigger at_thread_exit;
#endif
        return true;
    }

    static inline const bool is_armed = arm(); // Runs before main, and so on its thread.
};

} // namespace clpp::detail
