// The devices for which a file is read. They differ in the macros that their compilers define.
#pragma once

#include "directives.hpp"
#include "settings.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace bindgen {

struct profile {
    std::string preamble{}; ///< The directives that make clang's macros those of this device.
    std::string vendor{};   ///< As in VENDORS, or empty.
    /// How the names of the vendor's functions start. clang need not know them.
    std::string_view function_prefix{};
    bool speaks_opencl_c_3 = false; ///< Its compiler takes that language without `-cl-std=`.

    friend bool operator==(const profile&, const profile&) = default;
};

/// Fails unless `name` is that of a vendor.
void require_vendor(std::string_view name);

/// The first is a current device, or one of the first vendor that was asked for. The others are
/// those that may take other branches of these files.
std::vector<profile> profiles_for(const settings& given, const directives& scanned);

} // namespace bindgen
