/// @file
/// Asking an object a typed question.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/handle.hpp>
#include <clpp/detail/info/answer.hpp>
#include <clpp/error.hpp>
#include <clpp/info_traits.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

namespace clpp {
namespace detail {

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

[[noreturn]] CLPP_DETAIL_COLD inline void fail_query(cl_int status, const char* call,
                                                     const query_label& label) {
    if (!means_unsupported(status)) {
        fail_with(status, call, {label.name});
    }
    if (status != CL_INVALID_VALUE) {
        fail<unsupported_error>(status, call, {label.name, ": ", find_error(status).meaning});
    }
    fail<unsupported_error>(status, call,
                            {"the driver has no answer to ", label.name, " (",
                             is_digit(*label.since) ? "OpenCL " : "", label.since, ")"});
}

template <class Family, auto Name>
info_t<Family, Name> query(const info_getter auto& get) {
    info_t<Family, Name> value{};
    const cl_int status = reader<decltype(value)>::read(get, static_cast<cl_uint>(Name), value);
    if (status != CL_SUCCESS) [[unlikely]] {
        fail_query(status, family_traits<Family>::call, row_of<Family, Name>::label);
    }
    return value;
}

template <class Family, auto Name>
std::optional<info_t<Family, Name>> try_query(const info_getter auto& get) {
    info_t<Family, Name> value{};
    const cl_int status = reader<decltype(value)>::read(get, static_cast<cl_uint>(Name), value);
    if (means_unsupported(status)) {
        return std::nullopt;
    }
    if (status != CL_SUCCESS) [[unlikely]] {
        fail_query(status, family_traits<Family>::call, row_of<Family, Name>::label);
    }
    return value;
}

/// Reads the query `name`, which need not be in the table, as a `T`.
template <class T, class Family>
T query_as(const info_getter auto& get, cl_uint name) {
    T value{};
    if (const cl_int status = reader<T>::read(get, name, value); status != CL_SUCCESS) {
        std::string number = "query 0x";
        for (int shift = name > 0xFFFF ? 24 : 8; shift >= 0; shift -= 8) {
            append_hex(number, static_cast<unsigned char>(name >> shift));
        }
        fail_query(status, family_traits<Family>::call, {number.c_str(), "or not of that type"});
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

// The getter of each family that has a C function of its own, for `get_info_as`. The first argument
// names the family, and the others are the object and the function's further inputs.
template <class Derived>
auto getter_for(image_info /*family*/, const handle<Derived, cl_mem>& image) {
    return bind_getter(clGetImageInfo, raw(image, "clGetImageInfo"));
}
template <class Pipe>
    requires requires(const Pipe& pipe) { pipe.template get_pipe_info<pipe_info::packet_size>(); }
auto getter_for(pipe_info /*family*/, const Pipe& pipe) {
    return bind_getter(clGetPipeInfo, raw(pipe, "clGetPipeInfo"));
}
template <class Derived>
auto getter_for(profiling_info /*family*/, const handle<Derived, cl_event>& command) {
    return profiling_getter(command);
}
template <class Derived>
auto getter_for(program_build_info /*family*/, const handle<Derived, cl_program>& prog,
                const device& dev) {
    return build_getter(prog, dev);
}
template <class Derived>
auto getter_for(kernel_arg_info /*family*/, const handle<Derived, cl_kernel>& code,
                integer auto index) {
    return bind_getter(clGetKernelArgInfo, raw(code, "clGetKernelArgInfo"),
                       std::in_range<cl_uint>(index) ? static_cast<cl_uint>(index) : CL_UINT_MAX);
}
template <class Derived>
auto getter_for(kernel_work_group_info /*family*/, const handle<Derived, cl_kernel>& code,
                const device& dev) {
    return work_group_getter(code, dev);
}
template <class Derived, integer... Input>
    requires(sizeof...(Input) <= 3)
auto getter_for(kernel_sub_group_info /*family*/, const handle<Derived, cl_kernel>& code,
                const std::same_as<device> auto& dev, Input... input) {
    constexpr const char* call = "clGetKernelSubGroupInfo";
    if (!has_sub_groups(dev)) {
        fail_unsupported(dev, call, "sub-groups");
    }
    return sub_group_getter(raw(code, call), dev, input...);
}

/// A query whose answer is another object, as a raw handle that is not retained.
template <counted Raw, class Family>
Raw query_raw(const counted auto object, Family name) {
    Raw answer = nullptr;
    // NOLINTNEXTLINE(*-sizeof-*)
    check(getter_of(object)(static_cast<cl_uint>(name), sizeof answer, static_cast<void*>(&answer),
                            nullptr),
          family_traits<Family>::call);
    return answer;
}

/// A handle that answers the queries of `Family`.
template <class Derived, counted Raw, info_family Family>
class object : public handle<Derived, Raw> {
public:
    /// The answer to the query `Name`, such as `CL_DEVICE_NAME` or `device_info::name`.
    /// Throws `unsupported_error` where the driver does not know the query.
    template <auto Name>
        requires query_of<Name, Family>
    [[nodiscard]] info_t<Family, Name> get_info() const {
        return query<Family, Name>(getter());
    }

    /// Like `get_info`, but `std::nullopt` where the query is unsupported.
    template <auto Name>
        requires query_of<Name, Family>
    [[nodiscard]] std::optional<info_t<Family, Name>> try_get_info() const {
        return try_query<Family, Name>(getter());
    }

    /// The answer to a query that clpp does not know, read as a `T`.
    template <std::default_initializable T>
    [[nodiscard]] T get_info_as(cl_uint name) const {
        return query_as<T, Family>(getter(), name);
    }

    /// The same for the object's other families, with the inputs that those take:
    /// `k.get_info_as<cl_ulong>(kernel_work_group_info{0x4109}, dev)`.
    template <std::default_initializable T, info_family Other, class... Inputs>
        requires requires(Other name, const Derived& self, const Inputs&... inputs) {
            detail::getter_for(name, self, inputs...);
        }
    [[nodiscard]] T get_info_as(Other name, const Inputs&... inputs) const {
        return query_as<T, Other>(
            detail::getter_for(name, static_cast<const Derived&>(*this), inputs...),
            static_cast<cl_uint>(name));
    }

    /// The same for a query of the object's own family.
    template <std::default_initializable T>
    [[nodiscard]] T get_info_as(Family name) const {
        return get_info_as<T>(static_cast<cl_uint>(name));
    }

protected:
    using handle<Derived, Raw>::handle;

private:
    [[nodiscard]] auto getter() const { return getter_of(raw(*this, family_traits<Family>::call)); }
};

} // namespace detail

/// The same as `object.get_info<Name>()`, but needs no `template` keyword in generic code.
template <auto Name, detail::any_handle Handle>
[[nodiscard]] auto get_info(const Handle& object) -> decltype(object.template get_info<Name>()) {
    return object.template get_info<Name>();
}

/// The same as `object.try_get_info<Name>()`.
template <auto Name, detail::any_handle Handle>
[[nodiscard]] auto try_get_info(const Handle& object)
    -> decltype(object.template try_get_info<Name>()) {
    return object.template try_get_info<Name>();
}

} // namespace clpp
