/// @file
/// Pipes: queues of packets from one kernel to another.
#pragma once

#include <clpp/argument.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/device/features.hpp>
#include <clpp/memory.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>

namespace clpp {
namespace detail {

bool has_pipes(const device& dev);

inline cl_mem create_pipe(const context& ctx, std::size_t packets, std::size_t packet_size) {
    constexpr const char* call = "clCreatePipe";
    constexpr cl_int invalid_pipe_size = -69;
    require_feature(ctx, has_pipes, call, "pipes");
    if (packets == 0 || packets > CL_UINT_MAX / packet_size) {
        fail<argument_error>(invalid_pipe_size, call,
                             {"a pipe of ", packet_size, "-byte packets holds from 1 to ",
                              CL_UINT_MAX / packet_size, " of them, not ", packets});
    }
    cl_int status = CL_SUCCESS;
    cl_mem created = clCreatePipe(ctx.get(), 0, static_cast<cl_uint>(packet_size),
                                  static_cast<cl_uint>(packets), nullptr, &status);
    if (status != CL_SUCCESS) {
        fail_with(status, call, {packets, " packets of ", packet_size, " bytes"});
    }
    return created;
}

inline auto pipe_getter(cl_mem object) noexcept { return bind_getter(clGetPipeInfo, object); }

} // namespace detail

/// The argument for a `pipe T`. Only kernels read and write it.
template <buffer_element T>
    requires(!std::is_const_v<T>)
class pipe : public detail::memory_object<pipe<T>> {
public:
    /// The type of a packet.
    using value_type = T;

    /// An empty handle.
    pipe() = default;

    /// A pipe with room for `max_packets`. Throws `unsupported_error` where there are no pipes.
    pipe(const context& ctx, detail::count max_packets)
        : detail::memory_object<pipe>{detail::make_resource(ctx),
                                      detail::create_pipe(ctx, max_packets, sizeof(T))} {}

    /// The answer to a query such as `CL_PIPE_MAX_PACKETS`.
    template <auto Name>
        requires query_of<Name, pipe_info>
    [[nodiscard]] info_t<pipe_info, Name> get_pipe_info() const {
        return detail::query<pipe_info, Name>(getter());
    }

    /// Like `get_pipe_info`, but `std::nullopt` where the query is unsupported.
    template <auto Name>
        requires query_of<Name, pipe_info>
    [[nodiscard]] std::optional<info_t<pipe_info, Name>> try_get_pipe_info() const {
        return detail::try_query<pipe_info, Name>(getter());
    }

private:
    friend detail::handle<pipe, cl_mem>;

    [[nodiscard]] auto getter() const {
        return detail::pipe_getter(detail::raw(*this, "clGetPipeInfo"));
    }

    void load_state() {
        constexpr cl_mem_object_type pipe_type = 0x10F7;
        if (this->template get_info<CL_MEM_TYPE>() != pipe_type ||
            get_pipe_info<pipe_info::packet_size>() != sizeof(T)) {
            detail::fail<argument_error>(
                CL_INVALID_MEM_OBJECT, "clpp::pipe",
                {"the memory object is no pipe of ", sizeof(T), "-byte packets"});
        }
        this->resource_ = detail::make_resource(this->template get_info<CL_MEM_CONTEXT>());
    }
};

namespace detail {

template <class T>
struct binding<pipe<T>> {
    static constexpr argument_type type{argument_kind::pipe, "pipe", data_type_of<T>()};
    static bound_argument bind(const pipe<T>& given) {
        return bind_object(given, resource_of(given));
    }
};

/// For `get_info_as`.
template <class T>
auto getter_for(pipe_info /*family*/, const pipe<T>& packets) {
    return pipe_getter(raw(packets, "clGetPipeInfo"));
}

} // namespace detail
} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_MEMORY)
#include <clpp/detail/optional/pipe.ipp>
#endif
