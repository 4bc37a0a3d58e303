// clpp-bindgen: C++ bindings for the kernels of a file of OpenCL C. See docs/bindings.md.
#include "failure.hpp"
#include "interface_reader.hpp"
#include "libclang.hpp"
#include "outputs.hpp"
#include "settings.hpp"
#include "source_tree.hpp"

#include <clpp/detail/files/files.ipp>
#include <clpp/library_version.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <span>
#include <string>
#include <vector>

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
    const interface shown = read_interface(given, tree);
    for (const auto& [place, text] : shown.omissions) {
        std::cerr << place << ": warning: " << text << '\n';
    }
    const std::string header = header_text(shown, given);
    const std::string source = source_text(shown, tree, given);
    write_if_changed(given.output_folder / clpp::detail::to_path(given.stem + ".hpp"), header);
    write_if_changed(given.output_folder / clpp::detail::to_path(given.stem + ".cpp"), source);
    if (!given.stamp.empty()) {
        write_stamp(given.stamp, tree);
    }
}

int run(std::span<const std::string> words) try {
    const settings given = read_command_line(words);
    if (given.wants_help) {
        std::cout << usage;
    } else if (given.wants_version) {
        std::cout << "clpp-bindgen " << CLPP_VERSION_MAJOR << '.' << CLPP_VERSION_MINOR << '.'
                  << CLPP_VERSION_PATCH << ", on " << take(clang_getClangVersion()) << '\n';
    } else {
        bind_file(given);
    }
    return 0;
} catch (const failure& problem) {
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

} // namespace
} // namespace bindgen

#ifdef _WIN32
// `main` would get its arguments in the ANSI code page, which lacks most characters.
int wmain(int argc, wchar_t** argv) {
    std::vector<std::string> words;
    for (int i = 1; i < argc; ++i) {
        const std::u8string word = std::filesystem::path{argv[i]}.u8string();
        words.emplace_back(word.begin(), word.end());
    }
    return bindgen::run(words);
}
#else
int main(int argc, char** argv) {
    return bindgen::run(std::vector<std::string>{argv + 1, argv + argc});
}
#endif
