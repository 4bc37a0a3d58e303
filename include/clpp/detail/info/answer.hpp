// Turns the bytes of a clGet*Info call into a C++ value. Every `read` returns the driver's
// status, and leaves it to the caller whether that is an error.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/handle.hpp>
#include <clpp/detail/base/opencl.hpp>
#include <clpp/error.hpp>
#include <clpp/info_types.hpp>
#include <clpp/version.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace clpp::detail {

/// A clGet*Info function with its object bound: it takes the name, size, value and size_ret.
template <class Getter>
concept info_getter = requires(const Getter& get, cl_uint name, std::size_t size, void* value) {
    { get(name, size, value, &size) } -> std::same_as<cl_int>;
};

/// A borrowed `info_getter` of any type, so that answers of varying length are read by plain code.
class any_getter {
public:
    template <info_getter Getter>
    any_getter(const Getter& getter) noexcept // NOLINT(*-explicit-*)
        : getter_{&getter}, call_{[](const void* erased, cl_uint name, std::size_t size,
                                     void* value, std::size_t* size_ret) {
              return (*static_cast<const Getter*>(erased))(name, size, value, size_ret);
          }} {}

    cl_int operator()(cl_uint name, std::size_t size, void* value, std::size_t* size_ret) const {
        return call_(getter_, name, size, value, size_ret);
    }

private:
    const void* getter_;
    cl_int (*call_)(const void*, cl_uint, std::size_t, void*, std::size_t*);
};

/// Throws if a driver announces an answer longer than any real one, so that it is not allocated.
void require_plausible_size(std::size_t bytes);

/// Reads an answer of any length. One that grows meanwhile, as a build log can, is asked for again.
CLPP_DETAIL_COLD cl_int read_bytes(any_getter get, cl_uint name, std::string& bytes);

/// Text in a field of fixed size, up to its first NUL if it has one.
constexpr std::string_view until_nul(std::string_view field) noexcept {
    return take_until(field, '\0');
}

/// How the driver lays out a `T` of fixed size (`raw_type`), and how to `convert` that.
template <class T>
struct wire {
    static_assert(std::is_trivially_copyable_v<T>, "a query cannot return this type");
    using raw_type = T;
    static T convert(const T& value) noexcept { return value; }
};

template <>
struct wire<bool> {
    using raw_type = cl_bool;
    static bool convert(cl_bool value) noexcept { return value != CL_FALSE; }
};

template <>
struct wire<version> {
    using raw_type = cl_uint;
    static version convert(cl_uint packed) noexcept { return unpack_version(packed); }
};

template <>
struct wire<name_version> {
    struct raw_type {
        cl_uint version;
        char name[64]; // NOLINT(*-avoid-c-arrays): cl_name_version
    };
    static name_version convert(const raw_type& pair) {
        return {std::string{until_nul({pair.name, sizeof pair.name})},
                unpack_version(pair.version)};
    }
};

template <>
struct wire<topology_amd> {
    struct raw_type {
        cl_uint type;
        cl_uchar unused[17]; // NOLINT(*-avoid-c-arrays): cl_device_topology_amd
        cl_uchar bus;
        cl_uchar device;
        cl_uchar function;
    };
    static topology_amd convert(const raw_type& place) noexcept {
        return {place.type, place.bus, place.device, place.function};
    }
};

template <>
struct wire<queue_family_intel> {
    struct raw_type {
        cl_command_queue_properties properties;
        cl_bitfield capabilities;
        cl_uint count;
        char name[64]; // NOLINT(*-avoid-c-arrays): cl_queue_family_properties_intel
    };
    static queue_family_intel convert(const raw_type& family) {
        return {family.properties, family.capabilities, family.count,
                std::string{until_nul({family.name, sizeof family.name})}};
    }
};

/// As an element of an array, a string is a pointer to text that the driver keeps.
template <>
struct wire<std::string> {
    using raw_type = const char*;
    static std::string convert(const char* text) { return text != nullptr ? text : ""; }
};

template <any_handle Handle>
struct wire<Handle> {
    using raw_type = typename Handle::raw_type;
    static Handle convert(raw_type object) { return Handle::retain(object); }
};

/// Asks the driver for a `T`.
template <class T>
struct reader {
    // The size is known, so it is never probed: some drivers answer the probe of a scalar with 0.
    static cl_int read(const info_getter auto& get, cl_uint name, T& value) {
        typename wire<T>::raw_type answer{};
        const cl_int status = get(name, sizeof answer, &answer, nullptr); // NOLINT(*-sizeof-*)
        if (status == CL_SUCCESS) [[likely]] {
            value = wire<T>::convert(answer);
        }
        return status;
    }
};

/// Reads a text, without the NULs that end it.
cl_int read_text(any_getter get, cl_uint name, std::string& text);

template <>
struct reader<std::string> {
    static cl_int read(any_getter get, cl_uint name, std::string& text) {
        return read_text(get, name, text);
    }
};

template <class T>
struct reader<std::vector<T>> {
    static cl_int read(any_getter get, cl_uint name, std::vector<T>& values) {
        std::string bytes;
        const cl_int status = read_bytes(get, name, bytes);
        if (status == CL_SUCCESS) {
            typename wire<T>::raw_type element{};
            constexpr std::size_t stride = sizeof element; // NOLINT(*-sizeof-*)
            values = std::vector<T>(bytes.size() / stride);
            for (std::size_t i = 0; i < values.size(); ++i) {
                std::memcpy(static_cast<void*>(&element), &bytes[i * stride], stride);
                values[i] = wire<T>::convert(element);
            }
        }
        return status;
    }
};

/// Reads a program's binaries, which the driver copies into memory of ours.
cl_int read_binaries(any_getter get, cl_uint name, binaries& values);

template <>
struct reader<binaries> {
    static cl_int read(any_getter get, cl_uint name, binaries& values) {
        // Without `detail::`, argument-dependent lookup would instantiate `binaries` in every
        // user's file.
        return detail::read_binaries(get, name, values);
    }
};

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/info/answer.ipp>
#endif
