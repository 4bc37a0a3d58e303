#pragma once

#include <clpp/detail/algorithms/device_memory.hpp>
#include <clpp/detail/algorithms/recording_scope.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY shared_memory share_memory(device_memory described) {
    require_buffer(described.bytes.context, algorithms_call);
    described.is_named_in_callable = recording_scope::innermost() != nullptr;
    return std::make_shared<const device_memory>(std::move(described));
}

} // namespace clpp::detail
