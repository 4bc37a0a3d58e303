// Two ways to copy host memory: through the caches, and past them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define CLPP_DETAIL_HAS_SSE2
#include <emmintrin.h>
#endif

namespace clpp::detail {

using copier = void(std::byte* into, const std::byte* from, std::size_t size) noexcept;

inline void cached_copy(std::byte* into, const std::byte* from, std::size_t size) noexcept {
    std::memcpy(into, from, size);
}

/// Bypasses the caches where the processor can, so that the destination need not be read first. The
/// C library does so too, but only for copies much larger than one thread's share of a chunk.
inline void stream_copy(std::byte* into, const std::byte* from, std::size_t size) noexcept {
    std::size_t done = 0;
#ifdef CLPP_DETAIL_HAS_SSE2
    constexpr std::size_t line = 64;
    constexpr std::size_t page = 4096; // The processor does not prefetch across the end of a page.
    if (size >= line) {
        done = (line - reinterpret_cast<std::uintptr_t>(into) % line) % line;
        std::memcpy(into, from, done);
    }
    for (; size - done >= line; done += line) {
        if (size - done > page) {
            _mm_prefetch(reinterpret_cast<const char*>(from + done + page), _MM_HINT_T1);
        }
        for (std::size_t at = done; at < done + line; at += sizeof(__m128i)) {
            _mm_stream_si128(reinterpret_cast<__m128i*>(into + at),
                             _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + at)));
        }
    }
    _mm_sfence();
#endif
    std::memcpy(into + done, from + done, size - done);
}

} // namespace clpp::detail

#undef CLPP_DETAIL_HAS_SSE2
