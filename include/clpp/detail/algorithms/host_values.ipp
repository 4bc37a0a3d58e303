// Numbers whose type is known only at run time, to and from their bytes.
#pragma once

#include <clpp/detail/algorithms/element_type.hpp>

#include <cstdint>
#include <cstring>
#include <string_view>

namespace clpp::detail {

template <class T>
    requires std::is_trivially_copyable_v<T>
T read_as(std::string_view bytes) noexcept {
    T value{};
    std::memcpy(&value, bytes.data(), sizeof value);
    return value;
}

/// For 1, 2, 4 or 8 bytes.
inline std::uint64_t read_unsigned(std::string_view bytes) noexcept {
    return bytes.size() == 1   ? read_as<std::uint8_t>(bytes)
           : bytes.size() == 2 ? read_as<std::uint16_t>(bytes)
           : bytes.size() == 4 ? read_as<std::uint32_t>(bytes)
                               : read_as<std::uint64_t>(bytes);
}

inline std::int64_t read_signed(std::string_view bytes) noexcept {
    const std::size_t unused = 64 - (8 * bytes.size());
    return static_cast<std::int64_t>(read_unsigned(bytes) << unused) >> unused;
}

} // namespace clpp::detail
