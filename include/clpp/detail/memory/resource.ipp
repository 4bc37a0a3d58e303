#pragma once

#include <clpp/detail/memory/resource.hpp>

#include <algorithm>
#include <utility>

namespace clpp::detail {

inline bool intersect(const box& a, const box& b) noexcept {
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t start = (std::max)(a.origin[i], b.origin[i]);
        if (start - a.origin[i] >= a.size[i] || start - b.origin[i] >= b.size[i]) {
            return false;
        }
    }
    return true;
}

CLPP_DETAIL_BODY resource::resource(context owner) noexcept : owner_{std::move(owner)} {}

CLPP_DETAIL_BODY resource::resource(resource& whole, const placement& place) noexcept
    : whole_{whole.root_->shared_from_this()}, root_{whole.root_}, place_{place} {
    place_.offset += whole.place_.offset;
}

// In the buffer under an image, a region counts as all bytes from its first pixel to its last.
CLPP_DETAIL_BODY box resource::locate(const box& region) const noexcept {
    if (!whole_) {
        return region;
    }
    if (region.size == whole_region.size) {
        return byte_region(place_.offset, place_.size);
    }
    return byte_region(place_.offset + (region.origin[1] * place_.row_pitch) +
                           (region.origin[0] * place_.cell_size),
                       region.cells() == 0 ? 0
                                           : ((region.size[1] - 1) * place_.row_pitch) +
                                                 (region.size[0] * place_.cell_size));
}

CLPP_DETAIL_BODY const char* resource::conflict(const box& region, access use) const {
    if (root_->sharing_ == sharing::released) {
        return "the memory is another API's, and OpenCL may use it only while an acquisition holds "
               "it; call acquire first";
    }
    const box used = locate(region);
    const std::lock_guard lock{root_->mutex_};
    for (const mapped& host : root_->mappings_) {
        if ((use == access::write || host.use == access::write) && intersect(used, host.region)) {
            return host.use == access::write
                       ? "the memory is mapped for writing; end the mapping first, or map it with "
                         "CL_MAP_READ alone"
                       : "the memory is mapped, and could be written; end the mapping first";
        }
    }
    return nullptr;
}

CLPP_DETAIL_BODY void resource::note_use(queue_state& queue) {
    if (whole_) {
        whole_->note_use(queue);
    }
}

CLPP_DETAIL_BODY void resource::note_slice(cl_mem slice) {
    if (whole_) {
        whole_->note_slice(slice);
    }
}

CLPP_DETAIL_BODY std::size_t resource::alignment() const noexcept {
    return whole_ ? whole_->alignment() : fully_aligned;
}

CLPP_DETAIL_BODY bool resource::is_shared_virtual_memory() const noexcept {
    return whole_ && whole_->is_shared_virtual_memory();
}

CLPP_DETAIL_BODY bool resource::overlaps(const resource& other) const noexcept {
    return root_ == other.root_ && intersect(locate(whole_region), other.locate(whole_region));
}

CLPP_DETAIL_BODY void resource::add_mapping(const box& region, access use) {
    const std::lock_guard lock{root_->mutex_};
    root_->mappings_.push_back({locate(region), use});
    ++root_->concerns_;
}

CLPP_DETAIL_BODY void resource::remove_mapping(const box& region, access use) noexcept {
    const box ended = locate(region);
    const std::lock_guard lock{root_->mutex_};
    for (mapped& host : root_->mappings_) {
        if (host.use == use && host.region.origin == ended.origin &&
            host.region.size == ended.size) {
            host = root_->mappings_.back();
            root_->mappings_.pop_back();
            --root_->concerns_;
            return;
        }
    }
}

CLPP_DETAIL_BODY void resource::mark_as_shared() noexcept {
    sharing_ = sharing::released;
    ++concerns_;
}

CLPP_DETAIL_BODY bool resource::set_acquired(bool is_acquired) noexcept {
    sharing before = is_acquired ? sharing::released : sharing::acquired;
    if (!root_->sharing_.compare_exchange_strong(before, is_acquired ? sharing::acquired
                                                                     : sharing::released)) {
        return before == sharing::none;
    }
    if (is_acquired) {
        --root_->concerns_;
    } else {
        ++root_->concerns_;
    }
    return true;
}

CLPP_DETAIL_BODY void require_access(const resource* shared, const box& region, access use,
                                     const char* call) {
    if (shared != nullptr && !shared->is_plain()) {
        if (const char* const conflict = shared->conflict(region, use)) {
            fail<argument_error>(CL_INVALID_OPERATION, call, {conflict});
        }
    }
}

} // namespace clpp::detail
