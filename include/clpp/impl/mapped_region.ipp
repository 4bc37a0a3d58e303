#pragma once

#include <clpp/detail/base/user_code.hpp>
#include <clpp/detail/event/gate.hpp>
#include <clpp/detail/memory/mapped_region.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY mapped_region::mapped_region(cl_command_queue queue, cl_mem mapped, lease* lent)
    : lease_{share(lent)}, queue_{queue_reference::retain(queue)}, memory_{memory::retain(mapped)} {
}

CLPP_DETAIL_BODY mapped_region::mapped_region(mapped_region&& other) noexcept { swap(other); }

CLPP_DETAIL_BODY mapped_region& mapped_region::operator=(mapped_region&& other) noexcept {
    mapped_region{std::move(other)}.swap(*this);
    return *this;
}

CLPP_DETAIL_BODY mapped_region::~mapped_region() {
    // A driver that is out of memory for a moment should not leave the region mapped for good.
    for (int attempt = 0; attempt < 2 && address_ != nullptr; ++attempt) {
        try {
            const event done = start_unmap();
            if (this_thread.in_driver_callback) {
                flush_for(done.get());
            } else {
                outlast_safely(done.get(), gates.clock, exceptions_);
            }
        } catch (...) { // NOLINT(bugprone-empty-catch): only unmap() can report this.
        }
    }
}

CLPP_DETAIL_BODY void mapped_region::unmap() {
    if (address_ != nullptr) {
        start_unmap().wait();
        lease_.reset();
    }
}

CLPP_DETAIL_BODY event mapped_region::start_unmap() {
    cl_event done = nullptr;
    check(clEnqueueUnmapMemObject(queue_.get(), memory_.get(), address_, 0, nullptr, &done),
          "clEnqueueUnmapMemObject");
    open(nullptr, 0);
    return adopt_command(queue_.get(), done);
}

CLPP_DETAIL_BODY void mapped_region::swap(mapped_region& other) noexcept {
    std::swap(lease_, other.lease_);
    std::swap(queue_, other.queue_);
    std::swap(memory_, other.memory_);
    std::swap(address_, other.address_);
    std::swap(bytes_, other.bytes_);
}

} // namespace clpp::detail
