// Sizes and offsets as users pass them, checked on the way in.
#pragma once

#include <clpp/detail/base/text.hpp>
#include <clpp/error.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace clpp::detail {

using sizes3 = std::array<std::size_t, 3>;

/// A parameter that takes any integer type, and throws for a value that is no `std::size_t`.
class count {
public:
    // NOLINTBEGIN(*-explicit-*): it stands in for std::size_t.
    template <integer Int>
    constexpr count(Int value) : value_{static_cast<std::size_t>(value)} {
        if (!std::in_range<std::size_t>(value)) [[unlikely]] {
            fail<argument_error>(
                CL_INVALID_VALUE, "clpp",
                {"a size, count or offset must be between 0 and ", SIZE_MAX, ", but is ", value});
        }
    }

    /// For a constant such as `enum { BINS = 256 };`, in a header that kernels share.
    template <class Enum>
        requires std::is_enum_v<Enum> && std::is_convertible_v<Enum, std::size_t>
    constexpr count(Enum value) : count{+value} {}

    constexpr operator std::size_t() const noexcept { return value_; }
    // NOLINTEND(*-explicit-*)

private:
    std::size_t value_;
};

/// The size in bytes of `elements` elements. Throws if that overflows.
std::size_t byte_size(std::size_t elements, std::size_t element_size, const char* call);

/// Throws unless `elements` elements from `offset` on lie within `size` elements.
void require_within(std::size_t offset, std::size_t elements, std::size_t size, const char* call);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/base/count.ipp>
#endif
