#pragma once

#include <clpp/detail/base/handle.hpp>
#include <clpp/error.hpp>
#include <clpp/external_handle.hpp>

#include <utility>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace clpp {
namespace detail {

inline constexpr handle_kind opaque_fd_kind{"an opaque file descriptor",
                                            true,
                                            {"cl_khr_external_memory_opaque_fd", 0x2060},
                                            {"cl_khr_external_semaphore_opaque_fd", 0x2055}};
inline constexpr handle_kind dma_buf_kind{
    "a dma-buf", true, {"cl_khr_external_memory_dma_buf", 0x2067}, {}};
inline constexpr handle_kind sync_fd_kind{
    "a sync file", true, {}, {"cl_khr_external_semaphore_sync_fd", 0x2058}};
inline constexpr handle_kind opaque_win32_kind{"an NT handle",
                                               false,
                                               {"cl_khr_external_memory_win32", 0x2061},
                                               {"cl_khr_external_semaphore_win32", 0x2056}};

inline int require_open(int descriptor) {
#ifndef _WIN32
    if (::fcntl(descriptor, F_GETFD) != -1) {
        return descriptor;
    }
#endif
    fail<argument_error>(CL_INVALID_VALUE, "clpp::external_handle",
                         {descriptor, " is no open POSIX file descriptor"});
}

CLPP_DETAIL_BODY import_route handle_access::route(const external_handle& handle,
                                                   import_route handle_kind::* as, const char* noun,
                                                   const char* call) {
    if (!handle) {
        fail_empty(CL_INVALID_PROPERTY, call, "external handle");
    }
    const import_route found = handle.kind_->*as;
    if (found.extension == nullptr) {
        fail<argument_error>(CL_INVALID_PROPERTY, call, {handle.kind_->name, " holds no ", noun});
    }
    return found;
}

CLPP_DETAIL_BODY cl_ulong handle_access::value(const external_handle& handle) noexcept {
    return static_cast<cl_ulong>(handle.value_);
}

CLPP_DETAIL_BODY void handle_access::give_up(external_handle& handle) noexcept {
    handle.kind_ = nullptr;
}

} // namespace detail

CLPP_DETAIL_BODY external_handle external_handle::opaque_fd(int descriptor) {
    return {detail::opaque_fd_kind, detail::require_open(descriptor)};
}

CLPP_DETAIL_BODY external_handle external_handle::dma_buf(int descriptor) {
    return {detail::dma_buf_kind, detail::require_open(descriptor)};
}

CLPP_DETAIL_BODY external_handle external_handle::sync_fd(int descriptor) {
    return {detail::sync_fd_kind, descriptor == -1 ? -1 : detail::require_open(descriptor)};
}

CLPP_DETAIL_BODY external_handle external_handle::opaque_win32(void* handle) {
    if (handle == nullptr) {
        detail::fail<argument_error>(CL_INVALID_VALUE, "clpp::external_handle",
                                     {"the NT handle is null"});
    }
    return {detail::opaque_win32_kind, reinterpret_cast<std::intptr_t>(handle)};
}

CLPP_DETAIL_BODY external_handle::external_handle(external_handle&& other) noexcept
    : kind_{std::exchange(other.kind_, nullptr)}, value_{other.value_} {}

CLPP_DETAIL_BODY external_handle& external_handle::operator=(external_handle&& other) noexcept {
    external_handle taken{std::move(other)};
    std::swap(kind_, taken.kind_);
    std::swap(value_, taken.value_);
    return *this;
}

CLPP_DETAIL_BODY external_handle::~external_handle() {
#ifndef _WIN32
    if (kind_ != nullptr && kind_->is_descriptor && value_ != -1) {
        ::close(static_cast<int>(value_));
    }
#endif
}

} // namespace clpp
