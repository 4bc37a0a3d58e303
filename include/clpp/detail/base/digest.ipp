// A 64-bit digest for checksums and tables. It detects accidents, not forgery.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace clpp::detail {

/// Eight bytes, least significant first. Compilers make one load of this.
constexpr std::uint64_t load_word(const char* bytes) noexcept {
    using word = std::uint64_t;
    using byte = unsigned char;
    return word{byte(bytes[0])} | word{byte(bytes[1])} << 8U | word{byte(bytes[2])} << 16U |
           word{byte(bytes[3])} << 24U | word{byte(bytes[4])} << 32U | word{byte(bytes[5])} << 40U |
           word{byte(bytes[6])} << 48U | word{byte(bytes[7])} << 56U;
}

/// Part of the cache's format, so it never changes. Every step can be undone, which is why damage
/// within one word always shows.
constexpr std::uint64_t digest(std::string_view bytes) noexcept {
    const auto mix = [](std::uint64_t state) {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        state *= golden_ratio;
        state ^= state >> 32U;
        state *= golden_ratio;
        return state ^ (state >> 29U);
    };
    std::uint64_t state = mix(bytes.size() + 1);
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
        state = mix(state ^ load_word(bytes.data()));
    }
    std::uint64_t rest = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        rest |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    }
    return mix(state ^ rest);
}

} // namespace clpp::detail
