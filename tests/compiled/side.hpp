// What a library offers. side.cpp is built header-only and with clpp::compiled.
#pragma once

#include <clpp.hpp>

/// Each function is the library's own, so a call crosses from one way into the other.
struct side {
    bool is_compiled;
    clpp::queue (*make_queue)(const clpp::context& ctx);
    clpp::kernel (*make_doubler)(const clpp::queue& q);
    clpp::buffer<int> (*make_buffer)(const clpp::queue& q, int value);
    clpp::event (*launch)(const clpp::queue& q, clpp::kernel doubler, clpp::buffer<int> values);
    int (*read_after)(const clpp::queue& q, const clpp::event& done, clpp::buffer<int> values);
    /// Launches with a float for the buffer, which throws.
    void (*launch_wrongly)(const clpp::queue& q, const clpp::kernel& doubler);
    /// Whether the other side's `launch_wrongly` throws what this side knows as `argument_error`.
    bool (*catches)(const side& other, const clpp::queue& q, const clpp::kernel& doubler);
};

#if defined(_WIN32) && defined(BUILDING_SIDE)
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED
#endif

EXPORTED side compiled_side();
EXPORTED side header_only_side();
