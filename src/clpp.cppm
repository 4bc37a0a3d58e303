// `import clpp;`: the headers of clpp, add-ons included, exported whole. There is no list of names
// to keep, and a program may import the module in one file and include the headers in another.
module;

// Whatever clpp's headers include must come first, so as to stay out of the module. The test
// "module: every header is in it" checks both lists.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <climits>
#include <compare>
#include <concepts>
#include <condition_variable>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <filesystem>
#include <fstream>
#include <functional>
#include <initializer_list>
#include <iomanip>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <numeric>
#include <optional>
#include <ostream>
#include <set>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <tuple>
#include <type_traits>
#include <unordered_set>
#include <utility>
#include <vector>
#include <version>

#ifdef __cpp_lib_format
#include <format>
#endif

#ifndef _WIN32
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

// <CL/cl.h> gives C linkage to the headers that it is first to include, and g++ wants the module
// and its importer to agree: so it comes after the standard headers, and before the intrinsics.
#include <clpp/detail/base/opencl.hpp>
#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <emmintrin.h>
#endif

export module clpp;

#ifdef __clang__
#pragma clang diagnostic ignored "-Winclude-angled-in-module-purview"
#elif defined(_MSC_VER)
#pragma warning(disable : 5244) // An #include in the purview of a module.
#endif

export extern "C++" {
#include <clpp.hpp>

#include "add_ons.hpp"
}
