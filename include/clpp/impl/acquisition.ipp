#pragma once

#include <clpp/acquisition.hpp>

#include <utility>

namespace clpp {

// After the delegation the destructor runs even if `take` throws, and undoes what it had done.
CLPP_DETAIL_BODY acquisition::acquisition(std::unique_ptr<detail::custody> objects)
    : acquisition{} {
    objects_ = std::move(objects);
    objects_->take();
}

CLPP_DETAIL_BODY acquisition& acquisition::operator=(acquisition&& other) noexcept {
    acquisition taken{std::move(other)};
    objects_.swap(taken.objects_);
    return *this;
}

CLPP_DETAIL_BODY acquisition::~acquisition() {
    // A driver that is out of memory for a moment should not keep the objects for good.
    for (int attempt = 0; attempt < 2 && objects_; ++attempt) {
        try {
            release();
        } catch (...) { // NOLINT(bugprone-empty-catch): only release() can report this.
        }
    }
}

CLPP_DETAIL_BODY void acquisition::release() {
    if (objects_) {
        objects_->give_back();
        objects_.reset();
    }
}

} // namespace clpp
