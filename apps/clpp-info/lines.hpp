// The lines of the report, in clinfo's order and with its labels.
#pragma once

#include "styles.hpp"
#include "subject.hpp"

#include <span>
#include <string_view>

namespace clpp_info {

/// A line is expected if `only_if` holds and the subject has what the line needs: the extension
/// `also`, or the version or extension that the table gives for `key`.
struct line {
    std::string_view key = {};   ///< The C name. Without one, the line is for people alone.
    std::string_view label = {}; ///< Without one, people see the value in another line.
    style_function* how = style::plain;
    bool (*only_if)(const subject&) = nullptr;
    std::string_view unit = {};
    std::string_view also = {};
};

extern const std::span<const line> platform_lines;
extern const std::span<const line> device_lines;

} // namespace clpp_info
