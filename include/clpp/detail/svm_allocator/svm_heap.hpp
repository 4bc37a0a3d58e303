// The allocations of an `svm_allocator` and its copies, by address.
#pragma once

#include <clpp/svm.hpp>

#include <cstddef>
#include <map>
#include <mutex>
#include <utility>

namespace clpp::detail {

class svm_heap {
public:
    explicit svm_heap(context ctx) : context_{std::move(ctx)} {
        // This throws if there is no fine-grained memory.
        svm_flags(context_, svm_grain::fine, CL_MEM_READ_WRITE);
    }

    void* allocate(std::size_t bytes) {
        block fresh{context_, bytes};
        void* address = fresh.address();
        if (address != nullptr) {
            const std::lock_guard lock{mutex_};
            blocks_.emplace(address, std::move(fresh));
        }
        return address;
    }

    void deallocate(const void* address) noexcept {
        decltype(blocks_)::node_type freed; // Declared before the lock, so it dies after unlocking.
        const std::lock_guard lock{mutex_};
        freed = blocks_.extract(address);
    }

    /// The first `bytes` of the allocation at `address`.
    [[nodiscard]] buffer<std::byte> find(const void* address, std::size_t bytes) {
        if (bytes == 0) {
            return {context_, 0};
        }
        const std::lock_guard lock{mutex_};
        const block& whole = blocks_.at(address);
        // This reuses the allocation's buffer, because OpenCL allows no second buffer over the same
        // memory.
        return assemble_buffer<std::byte>(memory{whole}, bytes);
    }

private:
    using block = svm<std::byte, svm_grain::fine>;

    context context_;
    std::mutex mutex_;
    std::map<const void*, block> blocks_;
};

} // namespace clpp::detail
