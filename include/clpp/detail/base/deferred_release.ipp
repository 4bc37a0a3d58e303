#pragma once

#include <clpp/detail/base/deferred_release.hpp>
#include <clpp/detail/base/never_destroyed.hpp>
#include <clpp/detail/base/tasks.hpp>

#include <atomic>
#include <cstddef>
#include <mutex>
#include <vector>

namespace clpp::detail {

struct release_list {
    struct entry {
        blocking_release release;
        void* object;
        std::size_t times;
    };

    std::atomic<bool> is_used{false};
    std::mutex mutex; // Guards what follows.
    std::vector<entry> entries;
};

CLPP_DETAIL_SHARED inline release_list& deferred_releases() noexcept {
    static never_destroyed<release_list> list;
    return *list;
}

CLPP_DETAIL_BODY void defer_release(blocking_release release, void* object) noexcept {
    release_list& list = deferred_releases();
    const std::lock_guard lock{list.mutex};
    list.is_used = true;
    // A long chain of callbacks may release copies of one queue, so repeats are counted, not
    // listed.
    if (!list.entries.empty() && list.entries.back().object == object) {
        ++list.entries.back().times;
        return;
    }
    try {
        list.entries.push_back({release, object, 1});
    } catch (...) { // NOLINT(bugprone-empty-catch): a leak is better than a deadlock.
    }
}

CLPP_DETAIL_BODY void run_deferred_releases() noexcept {
    release_list& list = deferred_releases();
    if (!list.is_used || !may_wait()) {
        return;
    }
    std::vector<release_list::entry> due;
    {
        const std::lock_guard lock{list.mutex};
        list.is_used = false;
        due.swap(list.entries);
    }
    for (const auto& [release, object, times] : due) {
        for (std::size_t i = 0; i < times; ++i) {
            release(object);
        }
    }
}

} // namespace clpp::detail
