// As much of EGL and OpenGL as clpp calls. The fake driver's library has the name of EGL's, so that
// clpp finds these. The objects have the sizes that graphics.hpp gives, and hold no data.
#pragma once

#include "objects.hpp"

#include <cstdint>
#include <string_view>

namespace fake::opengl {

inline unsigned bound_texture = 0;

template <class... Ignored>
void ignore(Ignored... /*ignored*/) {}

inline void finish() { state.calls_before_gl_finish = std::ssize(state.calls); }
inline const char* get_string(unsigned /*name*/) { return state.gl_version; }
inline unsigned char exists(unsigned name) { return name != 0 ? 1 : 0; }
inline void bind_texture(unsigned /*target*/, unsigned name) { bound_texture = name; }

inline void make_buffers(int count, unsigned* names) {
    std::fill_n(names, count, 99);
    state.references += count;
}

inline void delete_buffers(int count, const unsigned* /*names*/) { state.references -= count; }

inline void get_integer(unsigned name, int* value) {
    constexpr unsigned texture_binding = 0x8069;
    *value = name == texture_binding ? static_cast<int>(bound_texture) : 256;
}

inline void get_buffer_parameter(unsigned /*target*/, unsigned name, std::int64_t* value) {
    constexpr unsigned size = 0x8764;
    *value = name == size ? 64 : 0;
}

inline void get_level_parameter(unsigned /*target*/, int /*level*/, unsigned name, int* value) {
    constexpr unsigned internal_format = 0x1003;
    constexpr int rgba8 = 0x8058;
    *value = name == internal_format ? rgba8 : 4;
}

inline void* find(std::string_view wanted) {
#define ENTRY(name, ...)                          \
    if (wanted == #name) {                        \
        auto* const function = __VA_ARGS__;       \
        return reinterpret_cast<void*>(function); \
    }
    using size = std::ptrdiff_t;
    ENTRY(glFinish, finish)
    ENTRY(glGetString, get_string)
    ENTRY(glIsBuffer, exists)
    ENTRY(glIsTexture, exists)
    ENTRY(glBindTexture, bind_texture)
    ENTRY(glGenBuffers, make_buffers)
    ENTRY(glDeleteBuffers, delete_buffers)
    ENTRY(glGetIntegerv, get_integer)
    ENTRY(glGetBufferParameteri64v, get_buffer_parameter)
    ENTRY(glGetTexLevelParameteriv, get_level_parameter)
    ENTRY(glBindBuffer, ignore<unsigned, unsigned>)
    ENTRY(glPixelStorei, ignore<unsigned, unsigned>)
    ENTRY(glBufferData, ignore<unsigned, size, const void*, unsigned>)
    ENTRY(glCopyBufferSubData, ignore<unsigned, unsigned, size, size, size>)
    ENTRY(glGetBufferSubData, ignore<unsigned, size, size, void*>)
    ENTRY(glGetTexImage, ignore<unsigned, int, unsigned, unsigned, void*>)
    ENTRY(glTexSubImage2D,
          ignore<unsigned, int, int, int, int, int, unsigned, unsigned, const void*>)
#undef ENTRY
    return nullptr;
}

} // namespace fake::opengl
