#pragma once

#include <clpp/acquisition.hpp>

#include <utility>

namespace clpp {

CLPP_DETAIL_BODY acquisition
detail::take_acquired_objects(std::unique_ptr<acquired_objects> objects) {
    acquisition turn;
    turn.objects_ = std::move(objects);
    turn.objects_->take(); // If this throws, the destructor gives back the objects that were taken.
    return turn;
}

CLPP_DETAIL_BODY acquisition& acquisition::operator=(acquisition&& other) noexcept {
    acquisition taken{std::move(other)};
    objects_.swap(taken.objects_);
    return *this;
}

CLPP_DETAIL_BODY acquisition::~acquisition() {
    const bool dropped_errors = std::exchange(detail::this_thread.drops_errors, true);
    // A driver that is out of memory for a moment should not keep the objects for good.
    for (int attempt = 0; attempt < 2 && objects_; ++attempt) {
        try {
            release();
        } catch (...) { // NOLINT(bugprone-empty-catch): only release() can report this.
        }
    }
    detail::this_thread.drops_errors = dropped_errors;
}

CLPP_DETAIL_BODY void acquisition::release() {
    if (objects_) {
        objects_->give_back();
        objects_.reset();
    }
}

} // namespace clpp
