/// @file
/// The kinds of unified shared memory.
#pragma once

#include <cstdint>

namespace clpp {

/// Where unified shared memory lies, and who may touch it.
enum class usm_kind : std::uint8_t {
    host,   ///< On the host; the devices reach it there.
    device, ///< On one device; the host needs commands.
    shared, ///< Wherever it was last used, of the host and one device.
};

} // namespace clpp
