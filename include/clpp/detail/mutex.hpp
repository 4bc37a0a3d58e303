// std::mutex alone: libstdc++'s <mutex> brings <tuple> and more, which clpp has no use for.
#pragma once

#include <version>

#if defined(__GLIBCXX__) && __has_include(<bits/std_mutex.h>)
#include <bits/std_mutex.h>
#else
#include <mutex>
#endif

namespace clpp::detail {

using mutex = std::mutex;
using lock = std::lock_guard<mutex>;

} // namespace clpp::detail
