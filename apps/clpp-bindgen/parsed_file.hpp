// Has clang read a file as a device's compiler would.
#pragma once

#include "libclang.hpp"
#include "settings.hpp"
#include "source_tree.hpp"

#include <string>
#include <vector>

namespace bindgen {

class parsed_file {
public:
    /// Adds to `tree` what macros include. Fails with clang's messages if the file has errors.
    parsed_file(const settings& given, source_tree& tree);

    /// The declarations, macros and includes at the top level.
    [[nodiscard]] const std::vector<CXCursor>& contents() const noexcept { return contents_; }

private:
    void parse(const std::vector<std::string>& arguments, const source_tree& tree);
    void report_errors() const;

    owned<CXIndex, clang_disposeIndex> index_{clang_createIndex(0, 0)};
    owned<CXTranslationUnit, clang_disposeTranslationUnit> unit_;
    std::vector<CXCursor> contents_;
};

} // namespace bindgen
