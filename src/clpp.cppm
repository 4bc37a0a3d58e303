// `import clpp;`: the headers of clpp, add-ons included, exported whole. There is no list of names
// to keep, and a program may import the module in one file and include the headers in another.
module;

// Whatever clpp's headers include must come first, so as to stay out of the module. The test
// "module: every header is in it" checks both lists.
#include <array>
#include <atomic>
#include <chrono>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <initializer_list>
#include <mutex>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>
#include <version>

// After the standard headers, or g++ takes <stdint.h> for a part of the C API.
#include <clpp/detail/opencl.hpp>

export module clpp;

#ifdef __clang__
#pragma clang diagnostic ignored "-Winclude-angled-in-module-purview"
#elif defined(_MSC_VER)
#pragma warning(disable : 5244) // An #include in the purview of a module.
#endif

export extern "C++" {
#include <clpp.hpp>
}
