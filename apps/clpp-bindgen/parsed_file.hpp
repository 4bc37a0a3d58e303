// Has clang read a file as a device's compiler would.
#pragma once

#include "libclang.hpp"
#include "profiles.hpp"
#include "settings.hpp"
#include "source_tree.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace bindgen {

struct compile_error {
    position place;
    std::string report;      ///< In clang's words, with its notes.
    bool is_error_directive; ///< Whether it comes from an `#error`.
};

class parsed_file {
public:
    /// Adds to `tree` what macros include. If there are `questions`, they are declarations to read
    /// after the file, and the bodies of functions are passed over.
    parsed_file(const settings& given, source_tree& tree, profile device,
                std::string_view questions = "");

    [[nodiscard]] const profile& device() const noexcept { return device_; }

    /// The declarations, macros and includes at the top level.
    [[nodiscard]] const std::vector<CXCursor>& contents() const noexcept { return contents_; }

    [[nodiscard]] std::vector<compile_error> errors() const;

    /// Whether `place`, which may come from another reading, is in a branch that is not taken here.
    [[nodiscard]] bool skips(const position& place) const;

    [[nodiscard]] bool is_in_main_file(const position& place) const;

    /// The identifiers from `start` to `end`, as they stand in the file.
    [[nodiscard]] std::vector<std::string> identifiers(CXSourceLocation start,
                                                       CXSourceLocation end) const;

private:
    void parse(std::vector<std::string> arguments, const source_tree& tree,
               std::string_view questions);

    profile device_;
    std::string path_;
    owned<CXIndex, clang_disposeIndex> index_{clang_createIndex(0, 0)};
    owned<CXTranslationUnit, clang_disposeTranslationUnit> unit_;
    std::vector<CXCursor> contents_;
};

} // namespace bindgen
