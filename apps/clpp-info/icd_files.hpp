// How the loader finds its drivers, retraced to see where that fails.
#pragma once

#include <string>
#include <vector>

namespace clpp_info {

/// The result of one check.
struct finding {
    std::string text = {};
    std::string advice = {}; ///< What to do; empty if all is well.
};

/// A finding for each driver that is registered, or for the lack of any.
std::vector<finding> check_registered_drivers();

} // namespace clpp_info
