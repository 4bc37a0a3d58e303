#include "parsed_file.hpp"

#include <clpp/detail/program/option_text.ipp>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

namespace bindgen {
namespace {

using clpp::detail::to_path;
using clpp::detail::to_text;

std::vector<std::string> arguments_for(const settings& given, const source_tree& tree) {
    if (!std::filesystem::exists(to_path(given.clang_headers) / "opencl-c-base.h")) {
        fail({"clang's opencl-c-base.h is not in \"", given.clang_headers,
              "\"; name its folder with --clang-headers"});
    }
    // spir64 is a device of no vendor, so the result is the same on every host.
    std::vector<std::string> arguments{
        "-xcl",           "--target=spir64",      "-nostdinc",
        "-isystem",       given.clang_headers,    "-cl-std=CL1.2",
        "-DCLPP_BINDGEN", "-fparse-all-comments", "-fno-spell-checking"};
    std::string version = "120";
    for (const std::string& option : given.options) {
        if (option.starts_with("-cl-std=CLC++")) {
            fail({option, ": C++ for OpenCL cannot be bound"});
        }
        if (clpp::detail::foreign_options(option).empty()) { // Those are for the driver alone.
            arguments.push_back(option);
        }
        if (option.starts_with("-cl-std=CL") && option.size() == 13) {
            version = {option[10], option[12], '0'};
        }
    }
    if (std::ranges::count(given.options, "-Werror") == 0) {
        arguments.emplace_back("-w");
    }
    // Drivers define this, and not clang. Headers that the host shares tell the two apart by it.
    arguments.push_back("-D__OPENCL_VERSION__=" + version);
    for (const macro& defined : given.macros) {
        arguments.push_back(concat({"-D", defined.head, "=", defined.value}));
    }
    for (const clpp::detail::file_location& folder : tree.folders()) {
        arguments.push_back("-I" + to_text(folder.path));
    }
    return arguments;
}

std::string format(CXDiagnostic message) {
    return take(clang_formatDiagnostic(message, CXDiagnostic_DisplaySourceLocation |
                                                    CXDiagnostic_DisplayColumn));
}

} // namespace

parsed_file::parsed_file(const settings& given, source_tree& tree) {
    const std::vector<std::string> arguments = arguments_for(given, tree);
    std::set<std::pair<std::string, std::string>> followed;
    // A computed include may lead to a file in UTF-16, at which clang stops. The next round has a
    // converted copy of it.
    for (bool is_settled = false; !is_settled;) {
        const std::size_t replacements = tree.replacements().size();
        parse(arguments, tree);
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
        is_settled = tree.replacements().size() == replacements;
    }
    report_errors();
}

void parsed_file::parse(const std::vector<std::string>& arguments, const source_tree& tree) {
    std::vector<const char*> words;
    words.reserve(arguments.size());
    for (const std::string& argument : arguments) {
        words.push_back(argument.c_str());
    }
    std::vector<CXUnsavedFile> replacements;
    for (const auto& [path, text] : tree.replacements()) {
        replacements.push_back(
            {path.c_str(), text.data(), static_cast<unsigned long>(text.size())});
    }
    const std::string path = to_text(tree.root().path);
    unit_.reset(clang_parseTranslationUnit(index_.get(), path.c_str(), words.data(),
                                           static_cast<int>(words.size()), replacements.data(),
                                           static_cast<unsigned>(replacements.size()),
                                           CXTranslationUnit_DetailedPreprocessingRecord));
    if (!unit_) {
        std::string options;
        for (const std::string& argument : arguments) {
            append(options, {" ", argument});
        }
        fail_at(path, {"clang does not start with these options:", options});
    }
    contents_ = children_of(clang_getTranslationUnitCursor(unit_.get()));
}

void parsed_file::report_errors() const {
    using diagnostic = owned<CXDiagnostic, clang_disposeDiagnostic>;
    std::string report;
    for (unsigned i = 0, count = clang_getNumDiagnostics(unit_.get()); i < count; ++i) {
        const diagnostic error{clang_getDiagnostic(unit_.get(), i)};
        if (clang_getDiagnosticSeverity(error.get()) < CXDiagnostic_Error) {
            continue;
        }
        append(report, {report.empty() ? "" : "\n", format(error.get())});
        CXDiagnosticSet notes = clang_getChildDiagnostics(error.get());
        // A call of a built-in function can have a hundred candidates, each with a note.
        for (unsigned j = 0; j < std::min(clang_getNumDiagnosticsInSet(notes), 4U); ++j) {
            append(report, {"\n", format(diagnostic{clang_getDiagnosticInSet(notes, j)}.get())});
        }
    }
    if (!report.empty()) {
        throw failure{report};
    }
}

} // namespace bindgen
