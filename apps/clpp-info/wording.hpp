// clinfo's words for OpenCL's constants.
#pragma once

#include <string>
#include <string_view>

namespace clpp_info {

/// What people are shown for a flag or an enumerator; its C name if there is nothing better.
std::string wording(std::string_view constant);

/// The JSON key of a list of flags, given the name of the first flag of that kind.
std::string_view flags_key(std::string_view flag);

} // namespace clpp_info
