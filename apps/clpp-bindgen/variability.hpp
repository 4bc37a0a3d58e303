// Which names and lines may mean something else on another device, or under options that a program
// is free to give when it runs.
#pragma once

#include "directives.hpp"
#include "parsed_file.hpp"
#include "settings.hpp"
#include "source_tree.hpp"

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace bindgen {

/// A graph of what is derived from what. Its nodes are names, branches and files. It starts from
/// the macros of the options, those with a default and those of devices. It goes by the text alone,
/// and so errs towards "varies".
class variability {
public:
    variability(const settings& given, const source_tree& tree, const directives& scanned,
                const parsed_file& file);

    /// Also true of a macro that may expand to more than an expression, and so cannot be evaluated.
    [[nodiscard]] bool varies(const std::string& name) const { return varying_.contains(name); }

    /// Whether the line may be left out.
    [[nodiscard]] bool varies(const position& place) const;

private:
    void add_branch(const branch& one);
    void add_line(const std::string& file, const source_line& line);
    void add_declaration(const parsed_file& file, CXCursor cursor);
    void add_enumerators(const parsed_file& file, CXCursor enumeration);
    void derive(const std::string& node, std::string_view source);
    void derive_from_place(const std::string& node, const std::string& file, const branch* in);
    void derive_from_text(const std::string& node, const parsed_file& file, CXSourceLocation start,
                          CXCursor last);
    void spread();

    const source_tree& tree_;
    const directives& scanned_;
    std::unordered_map<std::string, std::vector<std::string>> derived_; ///< By their source.
    std::unordered_set<std::string> declared_;
    std::unordered_set<std::string> varying_;
};

} // namespace bindgen
