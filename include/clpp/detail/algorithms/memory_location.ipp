// Where the elements of a range really are, whatever slice or host memory they are reached through.
#pragma once

#include <clpp/detail/algorithms/device_memory.hpp>
#include <clpp/detail/queue/overlap.ipp>

#include <cstdint>

namespace clpp::detail {

inline location locate(const device_memory& memory) {
    if (memory.bytes.memory == nullptr) {
        return {nullptr, reinterpret_cast<std::uintptr_t>(memory.address), memory.bytes.size};
    }
    return locate(footprint_of(memory.bytes));
}

} // namespace clpp::detail
