// The command line.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bindgen {

struct macro {
    std::string head; ///< Its name, and its parameters if it has any.
    std::string value;

    [[nodiscard]] std::string name() const { return head.substr(0, head.find('(')); }
};

struct settings {
    bool wants_help = false;
    bool wants_version = false;

    std::filesystem::path file;
    std::vector<std::filesystem::path> folders;
    std::vector<std::filesystem::path> more_files;
    std::vector<macro> macros;
    std::vector<std::string> options; ///< The compiler's, but for -D, -U and -I.
    std::string clang_headers;
    // For the generator alone.
    std::vector<macro> assumed_defined;
    std::vector<std::string> assumed_undefined;
    std::vector<std::string> vendors;

    std::filesystem::path output_folder = ".";
    std::filesystem::path stamp;
    std::string stem;       ///< The output's names without ".hpp" and ".cpp".
    std::string name_space; ///< In full.
    std::string origin;     ///< What tells these kernels from others of the same namespace.
    std::map<std::string, std::string> own_types;
    std::vector<std::string> own_headers;
};

extern const std::string_view usage;

/// The `words` are in UTF-8.
settings read_command_line(std::span<const std::string> words);

} // namespace bindgen
