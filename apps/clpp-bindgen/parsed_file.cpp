#include "parsed_file.hpp"

#include <clpp/detail/program/option_text.ipp>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <utility>

namespace bindgen {
namespace {

using clpp::detail::to_path;
using clpp::detail::to_text;

/// Where clang is told that the profile's preamble lies.
std::string preamble_path(const source_tree& tree) { return to_text(tree.root().path) + ".device"; }

/// clang declares most functions as they are needed, but those of some extensions only in a header
/// that takes it several times as long as a usual file.
bool needs_full_header(const source_tree& tree) {
    return std::ranges::any_of(tree.table().files, [](const auto& file) {
        return std::ranges::any_of(
            std::array{"intel_sub_group_", "sub_group_barrier", "amd_", "_4x8packed_",
                       "integer_dot_product"},
            [&](const char* word) { return file.second.find(word) != std::string::npos; });
    });
}

std::vector<std::string> arguments_for(const settings& given, const source_tree& tree,
                                       const profile& device) {
    // spir64 is a device of no vendor, so the result is the same on every host.
    std::vector<std::string> arguments{
        "-xcl",           "--target=spir64",      "-nostdinc",
        "-DCLPP_BINDGEN", "-fparse-all-comments", "-fno-spell-checking"};
    arguments.insert(arguments.end(),
                     {"-isystem", given.clang_headers, "-include", preamble_path(tree)});
    arguments.emplace_back(device.speaks_opencl_c_3 ? "-cl-std=CL3.0" : "-cl-std=CL1.2");
    for (const std::string& option : given.options) {
        if (option.starts_with("-cl-std=CLC++")) {
            fail({option, ": C++ for OpenCL cannot be bound"});
        }
        if (clpp::detail::foreign_options(option).empty()) { // Those are for the driver alone.
            arguments.push_back(option);
        }
    }
    if (std::ranges::count(given.options, "-Werror") == 0) {
        arguments.emplace_back("-w");
    }
    for (const macro& defined : given.macros) {
        arguments.push_back(concat({"-D", defined.head, "=", defined.value}));
    }
    for (const clpp::detail::file_location& folder : tree.folders()) {
        arguments.push_back("-I" + to_text(folder.path));
    }
    return arguments;
}

/// Whether clang reports that it does not know a function whose name has the `prefix`.
bool lacks_function(std::string_view report, std::string_view prefix) {
    return !prefix.empty() &&
           std::ranges::any_of(
               std::array{"undeclared identifier '", "implicit declaration of function '"},
               [&](const char* words) {
                   return report.find(concat({words, prefix})) != std::string_view::npos;
               });
}

std::string format(CXDiagnostic message) {
    return take(clang_formatDiagnostic(message, CXDiagnostic_DisplaySourceLocation |
                                                    CXDiagnostic_DisplayColumn));
}

} // namespace

parsed_file::parsed_file(const settings& given, source_tree& tree, profile device,
                         std::string_view questions)
    : device_{std::move(device)}, path_{to_text(tree.root().path)} {
    const std::vector<std::string> arguments = arguments_for(given, tree, device_);
    std::set<std::pair<std::string, std::string>> followed;
    // A computed include may lead to a file in UTF-16, at which clang stops, or to one that needs
    // the full header. The next round has a converted copy of the one, or that header.
    for (bool is_settled = false; !is_settled;) {
        const std::size_t replacements = tree.replacements().size();
        const bool had_header = needs_full_header(tree);
        parse(arguments, tree, questions);
        for (const CXCursor cursor : contents_) {
            if (cursor.kind != CXCursor_InclusionDirective) {
                continue;
            }
            const auto [include, is_new] =
                followed.emplace(position{cursor}.path(), name_of(cursor));
            if (is_new && !include->first.empty()) {
                tree.follow(to_path(include->first), include->second);
            }
        }
        is_settled =
            tree.replacements().size() == replacements && needs_full_header(tree) == had_header;
    }
}

void parsed_file::parse(std::vector<std::string> arguments, const source_tree& tree,
                        std::string_view questions) {
    std::map<std::string, std::string> texts = tree.replacements();
    std::string& preamble = texts[preamble_path(tree)] = device_.preamble;
    unsigned flags = CXTranslationUnit_DetailedPreprocessingRecord;
    if (!questions.empty()) {
        texts.try_emplace(path_, tree.table().files.at(tree.name_of(path_))).first->second +=
            questions;
        flags |= CXTranslationUnit_SkipFunctionBodies;
        arguments.emplace_back("-ferror-limit=0"); // Many of the questions fail.
    } else if (needs_full_header(tree)) {
        preamble = concat({"#include <opencl-c-base.h>\n", preamble, "#include <opencl-c.h>\n"});
        arguments.emplace_back("-cl-no-stdinc");
    }

    std::vector<const char*> words;
    words.reserve(arguments.size());
    for (const std::string& argument : arguments) {
        words.push_back(argument.c_str());
    }
    std::vector<CXUnsavedFile> replacements;
    replacements.reserve(texts.size());
    for (const auto& [path, text] : texts) {
        replacements.push_back(
            {path.c_str(), text.data(), static_cast<unsigned long>(text.size())});
    }
    unit_.reset(clang_parseTranslationUnit(index_.get(), path_.c_str(), words.data(),
                                           static_cast<int>(words.size()), replacements.data(),
                                           static_cast<unsigned>(replacements.size()), flags));
    if (!unit_) {
        std::string options;
        for (const std::string& argument : arguments) {
            append(options, {" ", argument});
        }
        fail_at(path_, {"clang does not start with these options:", options});
    }
    contents_ = children_of(clang_getTranslationUnitCursor(unit_.get()));
}

std::vector<compile_error> parsed_file::errors() const {
    using diagnostic = owned<CXDiagnostic, clang_disposeDiagnostic>;
    std::vector<compile_error> all;
    for (unsigned i = 0, count = clang_getNumDiagnostics(unit_.get()); i < count; ++i) {
        const diagnostic error{clang_getDiagnostic(unit_.get(), i)};
        if (clang_getDiagnosticSeverity(error.get()) < CXDiagnostic_Error) {
            continue;
        }
        std::string report = format(error.get());
        if (lacks_function(report, device_.function_prefix)) {
            continue;
        }
        CXDiagnosticSet notes = clang_getChildDiagnostics(error.get());
        // A call of a built-in function can have a hundred candidates, each with a note.
        for (unsigned j = 0; j < std::min(clang_getNumDiagnosticsInSet(notes), 4U); ++j) {
            append(report, {"\n", format(diagnostic{clang_getDiagnosticInSet(notes, j)}.get())});
        }
        all.push_back({position{clang_getDiagnosticLocation(error.get())}, std::move(report),
                       take(clang_getDiagnosticCategoryText(error.get())) == "User-Defined Issue"});
    }
    return all;
}

bool parsed_file::skips(const position& place) const {
    CXFile file = clang_getFile(unit_.get(), place.path().c_str());
    // A file that is never included has no locations.
    if (file == nullptr || position{clang_getLocation(unit_.get(), file, 1, 1)}.file == nullptr) {
        return true;
    }
    const owned<CXSourceRangeList*, clang_disposeSourceRangeList> skipped{
        clang_getSkippedRanges(unit_.get(), file)};
    return std::ranges::any_of(std::span{skipped->ranges, skipped->count},
                               [&](CXSourceRange range) {
                                   return position{clang_getRangeStart(range)}.line <= place.line &&
                                          place.line <= position{clang_getRangeEnd(range)}.line;
                               });
}

bool parsed_file::is_in_main_file(const position& place) const { return place.path() == path_; }

std::vector<std::string> parsed_file::identifiers(CXSourceLocation start,
                                                  CXSourceLocation end) const {
    // Tokens are taken from where a location is spelled, which for a macro is its definition.
    const auto in_file = [&](const position& place) {
        return clang_getLocationForOffset(unit_.get(), place.file, place.offset);
    };
    CXToken* tokens = nullptr;
    unsigned count = 0;
    clang_tokenize(unit_.get(), clang_getRange(in_file(position{start}), in_file(position{end})),
                   &tokens, &count);
    std::vector<std::string> words;
    for (const CXToken& token : std::span{tokens, count}) {
        if (clang_getTokenKind(token) == CXToken_Identifier) {
            words.push_back(take(clang_getTokenSpelling(unit_.get(), token)));
        }
    }
    clang_disposeTokens(unit_.get(), tokens, count);
    return words;
}

} // namespace bindgen
