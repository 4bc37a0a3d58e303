// std::chrono's durations alone: from libstdc++ 13 on, <chrono> takes longer to include than clpp.
#pragma once

#include <version>

#if defined(__GLIBCXX__) && __has_include(<bits/chrono.h>)
#include <bits/chrono.h>
#else
#include <chrono>
#endif
