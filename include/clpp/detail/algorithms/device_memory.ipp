#pragma once

#include <clpp/detail/algorithms/device_memory.hpp>
#include <clpp/detail/algorithms/recording_scope.hpp>
#include <clpp/detail/queue/overlap.ipp>

namespace clpp::detail {

CLPP_DETAIL_BODY shared_memory share_memory(device_memory described) {
    require_buffer(described.bytes.context, algorithms_call);
    described.is_named_in_callable = recording_scope::innermost() != nullptr;
    return std::make_shared<const device_memory>(std::move(described));
}

/// Where the elements really are, whatever slice or host memory they are reached through.
inline location locate(const device_memory& memory) {
    if (memory.bytes.memory == nullptr) {
        return {nullptr, reinterpret_cast<std::uintptr_t>(memory.address), memory.bytes.size};
    }
    return locate(footprint_of(memory.bytes));
}

} // namespace clpp::detail
