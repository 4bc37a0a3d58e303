// What clpp needs of the compiler. Headers reach this one before any code that needs it.
//
// After an #error a compiler goes on, here for thousands of lines. A missing file stops it at once,
// so the message is written as a file's name.
#pragma once

#if (defined(_MSVC_LANG) ? _MSVC_LANG : __cplusplus) <= 201703L
#define CLPP_DETAIL_STOP "clpp needs C++20: compile with -std=c++20 or /std:c++20"
#elif defined(__GNUC__) && !defined(__cpp_exceptions)
#define CLPP_DETAIL_STOP "clpp reports errors by exceptions: compile without -fno-exceptions"
#endif

#ifdef CLPP_DETAIL_STOP
#include CLPP_DETAIL_STOP
#endif
