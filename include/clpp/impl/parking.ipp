#pragma once

#include <clpp/detail/base/immortal.hpp>
#include <clpp/detail/base/parking.hpp>
#include <clpp/detail/base/user_code.hpp>

#include <atomic>
#include <cstddef>
#include <mutex>
#include <vector>

namespace clpp::detail {

struct parking_lot {
    struct place {
        blocking_release release;
        void* object;
        std::size_t times;
    };

    std::atomic<bool> is_used{false};
    std::mutex mutex; // Guards what follows.
    std::vector<place> places;
};

CLPP_DETAIL_SHARED inline parking_lot& the_parking_lot() noexcept {
    static immortal<parking_lot> lot;
    return *lot;
}

CLPP_DETAIL_BODY void release_or_park(blocking_release release, void* object) noexcept {
    if (this_thread.in_driver_callback) {
        park(release, object);
    } else {
        release(object);
    }
}

CLPP_DETAIL_BODY void park(blocking_release release, void* object) noexcept {
    parking_lot& lot = the_parking_lot();
    const std::lock_guard held{lot.mutex};
    lot.is_used = true;
    // Each callback may let go of a copy of its queue, mostly the same one.
    if (!lot.places.empty() && lot.places.back().object == object) {
        ++lot.places.back().times;
        return;
    }
    try {
        lot.places.push_back({release, object, 1});
    } catch (...) { // NOLINT(bugprone-empty-catch): a leak is better than a deadlock.
    }
}

CLPP_DETAIL_BODY void release_parked() noexcept {
    parking_lot& lot = the_parking_lot();
    if (!lot.is_used || !may_wait()) {
        return;
    }
    std::vector<parking_lot::place> due;
    {
        const std::lock_guard held{lot.mutex};
        lot.is_used = false;
        due.swap(lot.places);
    }
    for (const auto& [release, object, times] : due) {
        for (std::size_t i = 0; i < times; ++i) {
            release(object);
        }
    }
}

} // namespace clpp::detail
