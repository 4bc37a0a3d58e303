// clpp-bindgen: C++ bindings for the kernels of a file of OpenCL C. See docs/bindings.md.
#include "failure.hpp"
#include "kernel_reader.hpp"
#include "outputs.hpp"
#include "parsed_file.hpp"
#include "settings.hpp"
#include "source_tree.hpp"

#include <clpp/detail/files/files.ipp>
#include <clpp/library_version.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <span>
#include <string>

namespace bindgen {
namespace {

/// A build that is interrupted must not leave half a file with a new date.
void write(const std::filesystem::path& path, const std::string& text) {
    std::filesystem::create_directories(clpp::detail::absolute_path(path).parent_path());
    const std::filesystem::path draft = std::filesystem::path{path} += ".new";
    std::ofstream file{draft, std::ios::binary};
    file << text;
    file.close();
    if (!file) {
        const std::string problem = clpp::detail::errno_text();
        std::error_code ignored;
        std::filesystem::remove(draft, ignored);
        fail({"cannot write \"", clpp::detail::to_text(path), "\": ", problem});
    }
    std::filesystem::rename(draft, path);
}

void write_if_changed(const std::filesystem::path& path, const std::string& text) {
    if (std::string old; !clpp::detail::read_file(path, text.size(), old).empty() || old != text) {
        write(path, text);
    }
}

std::string for_make(const std::filesystem::path& path) {
    std::string escaped;
    for (const char c : clpp::detail::to_text(path)) {
        escaped += c == ' ' || c == '#' ? "\\" : c == '$' ? "$" : "";
        escaped += c;
    }
    return escaped;
}

void write_stamp(const std::filesystem::path& stamp, const source_tree& tree) {
    std::string rule = for_make(stamp) + ":";
    for (const std::filesystem::path& path : tree.dependencies()) {
        append(rule, {" ", for_make(path)});
    }
    write(std::filesystem::path{stamp} += ".d", rule + "\n");
    write(stamp, "");
}

void bind_file(const settings& given) {
    source_tree tree{given};
    const interface shown = read_interface(parsed_file{given, tree}, given);
    const std::string header = header_text(shown, given);
    const std::string source = source_text(shown, tree, given);
    write_if_changed(given.output_folder / clpp::detail::to_path(given.stem + ".hpp"), header);
    write_if_changed(given.output_folder / clpp::detail::to_path(given.stem + ".cpp"), source);
    if (!given.stamp.empty()) {
        write_stamp(given.stamp, tree);
    }
}

} // namespace
} // namespace bindgen

int main(int argc, char** argv) try {
    const bindgen::settings given =
        bindgen::read_command_line(std::span{argv, static_cast<std::size_t>(argc)}.subspan(1));
    if (given.wants_help) {
        std::cout << bindgen::usage;
    } else if (given.wants_version) {
        std::cout << "clpp-bindgen " << CLPP_VERSION_MAJOR << '.' << CLPP_VERSION_MINOR << '.'
                  << CLPP_VERSION_PATCH << ", on " << bindgen::take(clang_getClangVersion())
                  << '\n';
    } else {
        bindgen::bind_file(given);
    }
    return 0;
} catch (const bindgen::failure& problem) {
    std::cerr << problem.what() << '\n';
    return 1;
} catch (const clpp::error& problem) {
    // It reads "call: code: cause", and no call of OpenCL was made here.
    const std::string_view message = problem.what();
    const std::size_t code_end = message.find("): ");
    std::cerr << "clpp-bindgen: error: "
              << (code_end == std::string_view::npos ? message : message.substr(code_end + 3))
              << '\n';
    return 1;
} catch (const std::exception& problem) {
    std::cerr << "clpp-bindgen: error: " << problem.what() << '\n';
    return 1;
}
