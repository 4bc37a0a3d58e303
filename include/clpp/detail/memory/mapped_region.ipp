#pragma once

#include <clpp/detail/base/tasks.hpp>
#include <clpp/detail/memory/mapped_region.hpp>

#include <utility>

namespace clpp::detail {

CLPP_DETAIL_BODY mapped_region::mapped_region(queue_state& queue, cl_mem mapped, resource& shared,
                                              const box& region, access use)
    : queue_{queue.shared_from_this()}, memory_{memory::retain(mapped)}, region_{region},
      use_{use} {
    resource_access::of(memory_) = share(&shared);
    shared.add_mapping(region, use);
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
            abandon_if_unwinding(done, exceptions_);
            if (could_deadlock(done)) {
                flush_for(done);
            } else {
                wait_ignoring_failure(done.get());
            }
        } catch (...) { // NOLINT(bugprone-empty-catch): only unmap() can report this.
        }
    }
    end_host_access();
}

CLPP_DETAIL_BODY void mapped_region::unmap() {
    if (address_ != nullptr) {
        start_unmap().wait();
        memory_ = {};
    }
}

CLPP_DETAIL_BODY event mapped_region::start_unmap() {
    // A pending mapping that is dropped without a wait may not have been mapped yet.
    if (!queue_->is_in_order() && (!may_wait() || queue_->events().waits_for_user_event())) {
        submit_after(*queue_, {}, [](const submission& to) { enqueue_barrier(to); });
    }
    event done = submit_after(*queue_, {}, [&](const submission& to) {
        check(clEnqueueUnmapMemObject(to.queue, memory_.get(), address_, 0, nullptr, to.done),
              "clEnqueueUnmapMemObject");
    });
    open(nullptr, 0);
    end_host_access();
    return done;
}

CLPP_DETAIL_BODY void mapped_region::end_host_access() noexcept {
    if (region_.cells() != 0) {
        resource_of(memory_)->remove_mapping(std::exchange(region_, {}), use_);
    }
}

CLPP_DETAIL_BODY void mapped_region::swap(mapped_region& other) noexcept {
    std::swap(region_, other.region_);
    std::swap(use_, other.use_);
    std::swap(queue_, other.queue_);
    std::swap(memory_, other.memory_);
    std::swap(address_, other.address_);
    std::swap(bytes_, other.bytes_);
}

} // namespace clpp::detail
