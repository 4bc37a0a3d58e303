/// @file
/// Buffers with the properties of extensions.
#pragma once

#include <clpp/buffer.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/base/property_list.hpp>
#include <clpp/detail/device/features.hpp>

namespace clpp {

/// A buffer of `size` elements with `properties`: pairs of a name and a value, without the closing
/// 0. Needs OpenCL 3.0.
template <buffer_element T>
[[nodiscard]] buffer<T> make_buffer(const context& ctx, detail::buffer_size size,
                                    detail::buffer_flags given_flags,
                                    detail::property_list properties) {
    using namespace detail; // For newer_calls.hpp.
    constexpr const char* call = "clCreateBufferWithProperties";
    require_feature(ctx, has_version<3, 0>, call, "buffers with properties");
    const cl_mem_flags flags = flags_after_size(ctx, size, given_flags);
    const auto list = properties.closed(call);
    const std::size_t bytes = byte_size(size, sizeof(T), call);
    if (bytes == 0) {
        return {ctx, 0};
    }
    require_allocatable(ctx, bytes, call, flags | flags_among(list));
    cl_int status = CL_SUCCESS;
    cl_mem created =
        clCreateBufferWithProperties(ctx.get(), list.data(), flags, bytes, nullptr, &status);
    check(status, call);
    return buffer<T>::adopt(created);
}

} // namespace clpp
