#include "options.hpp"

#include <charconv>
#include <stdexcept>
#include <system_error>

namespace clpp_info {
namespace {

std::string as_c_name(std::string_view text) {
    std::string name{text};
    for (char& c : name) {
        c = c == '-' ? '_' : c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    }
    return name;
}

std::string parse_property(std::string_view text) {
    std::string name = as_c_name(text);
    if (name.empty() ||
        name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != std::string::npos) {
        throw std::invalid_argument{"'" + std::string{text} + "' is no part of a property's name"};
    }
    return name;
}

bool parse_index(std::string_view text, std::size_t& index) {
    const char* const end = text.data() + text.size();
    const auto [stop, failure] = std::from_chars(text.data(), end, index); // NOLINT(*-data-usage)
    return failure == std::errc{} && stop == end;
}

position parse_position(std::string_view text) {
    const std::size_t colon = text.find(':');
    position where;
    if (colon == std::string_view::npos || !parse_index(text.substr(0, colon), where.platform) ||
        !parse_index(text.substr(colon + 1), where.device)) {
        throw std::invalid_argument{"'" + std::string{text} +
                                    "' is not P:D, the numbers of a platform and of its device"};
    }
    return where;
}

bool is_named_raw(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1).find("raw") != std::string_view::npos;
}

} // namespace

const std::string_view usage = R"(Usage: clpp-info [OPTION]...
Describes the OpenCL platforms and devices of this machine.

  --human                  labels and units (the default)
  --raw                    OpenCL's own names (the default if this program's name has "raw")
  --json                   OpenCL's own names, as JSON
  -l, --list               only the names of the platforms and devices
  -d, --device P:D         only device D of platform P
  --prop NAME              only the properties whose names contain NAME; implies --raw
  -a, --all-props          try every known query, and show those that are answered
  -A, --always-all-props   the same, and show those that fail too
  --offline                also AMD's offline devices
  --null-platform          also the platform that a NULL handle stands for
  --doctor                 check the installation, and say what to do about each fault
  -h, -?, --help           this text
  -v, --version            the version)";

bool options::matches(std::string_view key) const {
    return property.empty() || as_c_name(key).find(property) != std::string::npos;
}

options parse_options(std::span<char* const> arguments) {
    options chosen;
    chosen.raw = !arguments.empty() && is_named_raw(arguments[0]);
    for (std::size_t i = 1; i < arguments.size(); ++i) {
        const std::string_view flag = arguments[i];
        const auto its_value = [&]() -> std::string_view {
            if (++i == arguments.size()) {
                throw std::invalid_argument{std::string{flag} + " needs a value"};
            }
            return arguments[i];
        };
        if (flag == "--human" || flag == "--raw") {
            chosen.raw = flag == "--raw";
        } else if (flag == "--json") {
            chosen.json = true;
        } else if (flag == "-l" || flag == "--list") {
            chosen.list = true;
        } else if (flag == "-d" || flag == "--device") {
            chosen.selected = parse_position(its_value());
        } else if (flag.starts_with("-d")) {
            chosen.selected = parse_position(flag.substr(2));
        } else if (flag == "--prop") {
            chosen.property = parse_property(its_value());
        } else if (flag == "-a" || flag == "--all-props") {
            chosen.unexpected = unexpected_property::show_if_answered;
        } else if (flag == "-A" || flag == "--always-all-props") {
            chosen.unexpected = unexpected_property::show;
        } else if (flag == "--offline") {
            chosen.offline = true;
        } else if (flag == "--null-platform") {
            chosen.null_platform = true;
        } else if (flag == "--doctor") {
            chosen.task = action::doctor;
        } else if (flag == "-h" || flag == "-?" || flag == "--help") {
            chosen.task = action::help;
        } else if (flag == "-v" || flag == "--version") {
            chosen.task = action::version;
        } else {
            throw std::invalid_argument{"unknown option '" + std::string{flag} + "'"};
        }
    }
    if (chosen.list && !chosen.property.empty()) {
        throw std::invalid_argument{"--list shows names only, so it cannot go with --prop"};
    }
    chosen.raw = chosen.raw || chosen.json || !chosen.property.empty();
    return chosen;
}

} // namespace clpp_info
