#pragma once

#include <clpp/detail/graphics/imported_semaphore.ipp>
#include <clpp/semaphore.hpp>

#include <utility>

namespace clpp {

CLPP_DETAIL_BODY semaphore::semaphore(const context& ctx, external_handle exported)
    : semaphore{ctx, ctx.devices().at(0), std::move(exported)} {}

CLPP_DETAIL_BODY semaphore::semaphore(const context& ctx, const device& dev,
                                      external_handle exported) {
    constexpr const char* call = detail::imported_semaphore::call;
    const detail::import_route route = detail::handle_access::route(
        exported, &detail::handle_kind::as_semaphore, "semaphore", call);
    detail::raw(ctx, call);
    detail::require_member(dev, ctx.devices(), call, "context");
    if (!dev.has_extension(route.extension)) {
        detail::fail_unsupported(dev, call, route.extension);
    }
    state_ = std::make_shared<detail::imported_semaphore>(ctx, dev, route.property, exported);
}

CLPP_DETAIL_BODY void* semaphore::get() const noexcept { return state_ ? state_->get() : nullptr; }

CLPP_DETAIL_BODY void semaphore::wait(const detail::submission& to) const {
    if (!state_) {
        detail::fail_empty(CL_INVALID_VALUE, "clpp::queue::wait", "semaphore");
    }
    state_->wait(to);
}

CLPP_DETAIL_BODY void semaphore::signal(const detail::submission& to) const {
    if (!state_) {
        detail::fail_empty(CL_INVALID_VALUE, "clpp::queue::signal", "semaphore");
    }
    state_->signal(to);
}

} // namespace clpp
