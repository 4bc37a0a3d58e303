// Pieces of JSON, spaced as clinfo spaces them.
#pragma once

#include "text.hpp"

#include <string>
#include <string_view>

namespace clpp_info::json {

/// Any bytes as a JSON string. Each one that is not part of valid UTF-8 becomes U+FFFD.
std::string quote(std::string_view text);

/// An array of texts.
std::string quote_each(const strings& texts);

std::string member(std::string_view key, std::string_view value);
std::string object(const strings& members);
std::string array(const strings& values);

} // namespace clpp_info::json
