// The command line.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace clpp_info {

enum class action { report, doctor, help, version };

/// What becomes of a property that the device has given no reason to expect.
enum class unexpected_property { skip, show_if_answered, show };

struct position {
    std::size_t platform = 0;
    std::size_t device = 0;
};

struct options {
    action task = action::report;
    unexpected_property unexpected = unexpected_property::skip;
    bool raw = false; ///< C names in place of labels. `json` and `property` imply it.
    bool json = false;
    bool list = false;
    bool offline = false;
    bool null_platform = false;
    std::string property; ///< Part of the names to show, in upper case.
    std::optional<position> selected;

    /// Whether nothing narrows the report.
    [[nodiscard]] bool everything() const { return !list && !selected && property.empty(); }

    /// Whether the properties of the platforms and of the loader are shown.
    [[nodiscard]] bool beyond_devices() const { return everything() || !property.empty(); }

    /// Whether `--prop` lets this name through.
    [[nodiscard]] bool matches(std::string_view key) const;
};

/// Throws std::invalid_argument for a mistake. The first argument is the program's path.
options parse_options(std::span<char* const> arguments);

extern const std::string_view usage;

} // namespace clpp_info
