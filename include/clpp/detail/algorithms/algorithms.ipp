#pragma once

#include <clpp/algorithms.hpp>
#include <clpp/detail/algorithms/engine.ipp>
#include <clpp/detail/algorithms/tiling.ipp>

#include <memory>
#include <optional>

namespace clpp {
namespace detail {

inline device_profile profile_of(const queue& q) {
    raw(q, "clpp::algorithms");
    return profile_of(q.get_info<CL_QUEUE_DEVICE>());
}

CLPP_DETAIL_BODY algorithms make_algorithms(const queue& q, const device_profile& profile) {
    return algorithms{std::make_shared<engine>(q, std::nullopt, profile)};
}

} // namespace detail

CLPP_DETAIL_BODY algorithms::algorithms(const queue& q)
    : engine_{std::make_shared<detail::engine>(q, std::nullopt, detail::profile_of(q))} {}

CLPP_DETAIL_BODY algorithms::algorithms(const queue& q, const program_cache& cache)
    : engine_{std::make_shared<detail::engine>(q, cache, detail::profile_of(q))} {}

CLPP_DETAIL_BODY std::size_t algorithms::scratch_bytes() const { return engine_->scratch_bytes(); }

CLPP_DETAIL_BODY void algorithms::release_scratch() const noexcept { engine_->release_scratch(); }

} // namespace clpp
