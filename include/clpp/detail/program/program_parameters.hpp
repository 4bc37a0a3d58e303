// The types in the signatures of `program`.
#pragma once

#include <clpp/detail/base/host_range.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/base/opencl.hpp>

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <type_traits>

namespace clpp::detail {

/// Contiguous bytes, characters or words.
template <class Range>
concept raw_data = host_range<const Range&> && (std::is_integral_v<element_of<const Range&>> ||
                                                std::is_enum_v<element_of<const Range&>>);

template <raw_data Range>
std::string_view as_chars(const Range& data) {
    return {reinterpret_cast<const char*>(std::ranges::data(data)),
            static_cast<std::size_t>(std::ranges::size(data)) * sizeof(element_of<const Range&>)};
}

/// A parameter that takes a braced list or a contiguous range.
template <class T>
struct list_of {
    list_of() = default;
    // NOLINTBEGIN(*-explicit-*)
    list_of(std::initializer_list<T> several) noexcept : list_of{several.begin(), several.size()} {}
    template <class Range>
        requires(!std::same_as<Range, list_of>) && range_of<Range, T>
    list_of(const Range& several) noexcept : list_of{std::data(several), std::size(several)} {}
    // NOLINTEND(*-explicit-*)
    list_of(const T* start, std::size_t count) noexcept : first{start}, size{count} {}

    [[nodiscard]] const T* begin() const noexcept { return first; }
    [[nodiscard]] const T* end() const noexcept { return first + size; }

    const T* first = nullptr;
    std::size_t size = 0;
};

// Two calls of OpenCL 2.x. Templates pass them to the compiled code as pointers, so that only a
// program that uses one references its symbol.
using il_call = cl_program(CL_API_CALL*)(cl_context, const void*, std::size_t, cl_int*);
using specialization_call = cl_int(CL_API_CALL*)(cl_program, cl_uint, std::size_t, const void*);

inline il_call core_il_call() noexcept { return clCreateProgramWithIL; }
inline specialization_call core_specialization_call() noexcept {
    return clSetProgramSpecializationConstant;
}

} // namespace clpp::detail
