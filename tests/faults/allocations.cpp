#include "allocations.hpp"

#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

/// In front of each block, since it may be freed on the other side of the driver's door.
struct alignas(std::max_align_t) block_header {
    bool counted;
};

} // namespace

void* operator new(std::size_t size) {
    auto& control = fake::allocations;
    const auto exempt = control.exempt.load();
    const bool counted = exempt != nullptr && !exempt();
    if (counted && control.fail_at > 0 && control.fail_at.fetch_sub(1) == 1) {
        control.failed = true;
        throw std::bad_alloc{};
    }
    void* block = std::malloc(sizeof(block_header) + size);
    if (block == nullptr) {
        throw std::bad_alloc{};
    }
    control.live += counted ? 1 : 0;
    return new (block) block_header{counted} + 1;
}

// Out of line, or g++ takes the step back to the header for an access out of bounds.
[[gnu::noinline]] void operator delete(void* address) noexcept {
    if (address != nullptr) {
        block_header* header = static_cast<block_header*>(address) - 1;
        fake::allocations.live -= header->counted ? 1 : 0;
        std::free(header);
    }
}

void operator delete(void* address, std::size_t /*size*/) noexcept { operator delete(address); }

// The sanitizers replace this one too, and its blocks would come back without a header.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept try {
    return operator new(size);
} catch (const std::bad_alloc&) {
    return nullptr;
}
