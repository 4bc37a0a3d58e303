// Typed queries of raw handles.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/handle.hpp>
#include <clpp/detail/info/answer.hpp>
#include <clpp/error.hpp>
#include <clpp/info_traits.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace clpp::detail {

/// Binds the leading arguments of a clGet*Info function, which makes it an `info_getter`.
template <class Function, class... Subjects>
auto bind_getter(Function* function, Subjects... subjects) noexcept {
    return [=](cl_uint name, std::size_t size, void* value, std::size_t* size_ret) -> cl_int {
        return function(subjects..., name, size, value, size_ret);
    };
}

/// Whether the driver's status says "no such query here" rather than "something went wrong".
constexpr bool means_unsupported(cl_int status) noexcept {
    return status == CL_INVALID_VALUE || status == CL_INVALID_OPERATION ||
           status == CL_KERNEL_ARG_INFO_NOT_AVAILABLE || status == CL_PROFILING_INFO_NOT_AVAILABLE;
}

/// Why the query `name` does not apply to an object, if that is what the driver's status says, and
/// otherwise NULL. The specification has codes of their own for some such queries.
const char* why_not_applicable(cl_int status, cl_uint name) noexcept;

[[noreturn]] CLPP_DETAIL_COLD void fail_query(cl_int status, const char* call, cl_uint name,
                                              const query_label& label);

/// Throws for a query that is not in the table, and so is known by its number alone.
[[noreturn]] CLPP_DETAIL_COLD void fail_unknown_query(cl_int status, const char* call,
                                                      cl_uint name);

template <info_family Family, auto Name>
info_t<Family, Name> query(const info_getter auto& get) {
    info_t<Family, Name> value{};
    const cl_int status = reader<decltype(value)>::read(get, static_cast<cl_uint>(Name), value);
    if (status != CL_SUCCESS) [[unlikely]] {
        fail_query(status, family_traits<Family>::call, static_cast<cl_uint>(Name),
                   row_of<Family, Name>::label);
    }
    return value;
}

template <info_family Family, auto Name>
std::optional<info_t<Family, Name>> try_query(const info_getter auto& get) {
    info_t<Family, Name> value{};
    const cl_int status = reader<decltype(value)>::read(get, static_cast<cl_uint>(Name), value);
    if (means_unsupported(status) ||
        why_not_applicable(status, static_cast<cl_uint>(Name)) != nullptr) {
        return std::nullopt;
    }
    if (status != CL_SUCCESS) [[unlikely]] {
        fail_query(status, family_traits<Family>::call, static_cast<cl_uint>(Name),
                   row_of<Family, Name>::label);
    }
    return value;
}

/// Reads the query `name`, which need not be in the table, as a `T`.
template <std::default_initializable T, info_family Family>
T query_as(const info_getter auto& get, cl_uint name) {
    T value{};
    if (const cl_int status = reader<T>::read(get, name, value); status != CL_SUCCESS) {
        fail_unknown_query(status, family_traits<Family>::call, name);
    }
    return value;
}

// The getter of each kind of object. They also serve code that holds only a raw handle.
inline auto getter_of(cl_platform_id object) noexcept {
    return bind_getter(clGetPlatformInfo, object);
}
inline auto getter_of(cl_device_id object) noexcept { return bind_getter(clGetDeviceInfo, object); }
inline auto getter_of(cl_context object) noexcept { return bind_getter(clGetContextInfo, object); }
inline auto getter_of(cl_command_queue object) noexcept {
    return bind_getter(clGetCommandQueueInfo, object);
}
inline auto getter_of(cl_mem object) noexcept { return bind_getter(clGetMemObjectInfo, object); }
inline auto getter_of(cl_sampler object) noexcept { return bind_getter(clGetSamplerInfo, object); }
inline auto getter_of(cl_program object) noexcept { return bind_getter(clGetProgramInfo, object); }
inline auto getter_of(cl_kernel object) noexcept { return bind_getter(clGetKernelInfo, object); }
inline auto getter_of(cl_event object) noexcept { return bind_getter(clGetEventInfo, object); }

/// A query whose answer is another object, as a raw handle that is not retained.
template <counted Raw, info_family Family>
Raw query_raw(const counted auto object, Family name) {
    Raw answer = nullptr;
    // NOLINTNEXTLINE(*-sizeof-*)
    check(getter_of(object)(static_cast<cl_uint>(name), sizeof answer, static_cast<void*>(&answer),
                            nullptr),
          family_traits<Family>::call);
    return answer;
}

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/info/query.ipp>
#endif
