// File descriptors, for tests of who closes them.
#pragma once

#include <fcntl.h>

#include <cstddef>
#include <filesystem>
#include <iterator>

namespace test {

/// A new descriptor that holds neither memory nor a semaphore.
inline int plain_descriptor() { return open("/dev/null", O_RDONLY); }

inline bool is_open(int descriptor) { return fcntl(descriptor, F_GETFD) != -1; }

inline std::ptrdiff_t open_descriptors() {
    return std::distance(std::filesystem::directory_iterator{"/proc/self/fd"}, {});
}

} // namespace test
