// Running clpp-info and clinfo, on the installed drivers or on ones that a test registers.
#pragma once

#include "support/catch.hpp"

#include <sys/wait.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace test {

inline std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (const char c : text) {
        word += c == '\'' ? "'\\''" : std::string{c};
    }
    return word + "'";
}

inline std::vector<std::string> split(std::string_view text, std::string_view separator) {
    std::vector<std::string> parts;
    for (std::size_t end = 0; end != std::string_view::npos;) {
        end = text.find(separator);
        if (const std::string_view part = text.substr(0, end); !part.empty()) {
            parts.emplace_back(part);
        }
        text.remove_prefix(end == std::string_view::npos ? 0 : end + separator.size());
    }
    return parts;
}

struct outcome {
    int status = -1;
    std::string out;
    std::string err;

    [[nodiscard]] bool says(std::string_view phrase) const {
        return out.find(phrase) != std::string::npos;
    }

    /// What follows `key` on each line that has it as a column of its own.
    [[nodiscard]] std::vector<std::string> values(const std::string& key) const {
        std::vector<std::string> found;
        for (const std::string& line : split(out, "\n")) {
            if (const std::size_t at = (" " + line).find(" " + key + "  ");
                at != std::string::npos) {
                const std::size_t start = line.find_first_not_of(' ', at + key.size());
                found.push_back(start != std::string::npos ? line.substr(start) : "");
            }
        }
        return found;
    }
};

/// Runs programs on the drivers of the test's own environment.
class installed_drivers {
public:
    installed_drivers() {
        std::string pattern = std::filesystem::temp_directory_path() / "clpp-info-XXXXXX";
        REQUIRE(mkdtemp(pattern.data()) != nullptr);
        folder = pattern;
    }
    installed_drivers(const installed_drivers&) = delete;
    installed_drivers& operator=(const installed_drivers&) = delete;
    ~installed_drivers() { std::filesystem::remove_all(folder); }

    void set(const std::string& variable, std::string_view value) {
        environment += variable + "=" + shell_word(value) + " ";
    }

    [[nodiscard]] outcome run(const std::string& command) const {
        // NOLINTNEXTLINE(*-command-processor): these tests are about command lines.
        const int status = std::system(("{ env " + environment + command + "; } >" +
                                        shell_word((folder / "out").string()) + " 2>" +
                                        shell_word((folder / "err").string()))
                                           .c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("out"), read("err")};
    }

    [[nodiscard]] outcome clpp_info(const std::string& arguments = "") const {
        return run(shell_word(CLPP_INFO) + " " + arguments);
    }

protected:
    std::filesystem::path folder;
    std::string environment;

private:
    [[nodiscard]] std::string read(const char* name) const {
        std::ifstream file{folder / name, std::ios::binary};
        return {std::istreambuf_iterator<char>{file}, {}};
    }
};

/// Runs programs on a folder of .icd files that starts empty.
class no_drivers : public installed_drivers {
public:
    no_drivers() {
        environment = "-u OCL_ICD_FILENAMES -u CLPP_DEVICE LC_ALL=C ";
        set("OCL_ICD_VENDORS", folder.string() + '/'); // Some loaders need the last slash.
    }

    void write(const std::string& name, const std::string& text) const {
        std::ofstream{folder / name, std::ios::binary} << text;
    }
};

/// Runs programs on mock_driver.cpp alone.
class mock_driver : public no_drivers {
public:
    mock_driver() { write("mock.icd", MOCK_DRIVER "\n"); }
};

} // namespace test

/// Checks that the standard output has `phrase`, and shows the output if not.
#define CHECK_SAYS(result, phrase)    \
    do {                              \
        INFO((result).out);           \
        CHECK((result).says(phrase)); \
    } while (false)
