// Work that must be done while the drivers are still whole.
//
// A cache that is a global object dies after the globals of a driver, which was loaded later, and
// PoCL crashes if it must compile then. But the main thread's thread-local objects die first.
#pragma once

#include <clpp/detail/mutex.hpp>

namespace clpp::detail {

/// Calls `flush()` of its owner when the main thread exits, unless it is destroyed before.
template <class Owner>
class exit_hook {
public:
    explicit exit_hook(Owner& owner) : owner_{owner} {
        static_cast<void>(is_armed);
        const lock held{list_mutex};
        next_ = first;
        first = this;
    }
    exit_hook(const exit_hook&) = delete;
    exit_hook& operator=(const exit_hook&) = delete;
    ~exit_hook() {
        const lock held{list_mutex};
        exit_hook** link = &first;
        while (*link != this) {
            link = &(*link)->next_;
        }
        *link = next_;
    }

private:
    struct trigger {
        ~trigger() {
            const lock held{list_mutex};
            for (const exit_hook* hook = first; hook != nullptr; hook = hook->next_) {
                hook->owner_.flush();
            }
        }
    };

    static bool arm() noexcept {
#ifndef _WIN32 // There, a program's globals die before those of any library that it has loaded.
        thread_local const trigger at_thread_exit;
#endif
        return true;
    }

    static inline mutex list_mutex;
    static inline exit_hook* first = nullptr;
    static inline const bool is_armed = arm(); // Before main, and so on its thread.

    Owner& owner_;
    exit_hook* next_ = nullptr;
};

} // namespace clpp::detail
