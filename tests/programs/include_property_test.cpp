#include "fuzz/properties.hpp"
#include "programs/random_project.hpp"
#include "support/drivers.hpp"

#include <clpp/detail/program/build_plan.ipp>
#include <clpp/detail/program/driver_files.ipp>

#include <array>
#include <cstdlib>
#include <iterator>
#include <optional>
#include <random>
#include <string>
#include <vector>

namespace {

/// The number of seeds: `usual`, unless CLPP_TEST_SEEDS asks for another.
unsigned seeds(unsigned usual) {
    const char* const asked = std::getenv("CLPP_TEST_SEEDS");
    return asked != nullptr ? static_cast<unsigned>(std::stoul(asked)) : usual;
}

struct with_preprocessor : test::scratch {
    /// The output without blanks, or nothing if it fails.
    [[nodiscard]] std::optional<std::string> preprocess(const test::fs::path& file,
                                                        const std::string& options) const {
        const std::string out = (root / "out").string();
        const std::string command = "'" PREPROCESSOR "' -E -P -w -x c -std=c99 " + options + " '" +
                                    file.string() + "' >'" + out + "' 2>'" + out + ".log'";
        if (std::system(command.c_str()) != 0) { // NOLINT(*-command-processor)
            return std::nullopt;
        }
        std::string text = test::read_bytes(out);
        std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
        return text;
    }
};

template <class Folders>
std::string include_options(const Folders& folders) {
    std::string options;
    for (const auto& given : folders) {
        const test::fs::path folder{given}; // NOLINT(performance-*-copy-*): some are text.
        options += " -I " + folder.string();
    }
    return options;
}

} // namespace

TEST_CASE_METHOD(with_preprocessor, "random includes mean what a real preprocessor says") {
    SKIP_IF(std::string_view{PREPROCESSOR}.empty(), "the compiler cannot be run here");
    SKIP_IF(test::has(root.string(), " "), "the temporary folder has a space");
    namespace detail = clpp::detail;
    unsigned expanded = 0;
    unsigned handed_over = 0;
    for (unsigned seed = 0; seed < seeds(120); ++seed) {
        CAPTURE(seed);
        const test::random_project project{seed, root / std::to_string(seed)};
        const auto expected =
            preprocess(project.main_file, project.defines + include_options(project.folders));
        REQUIRE(expected);

        // The steps of a build, with the preprocessor for a driver.
        const clpp::source code = clpp::load_source(project.main_file, project.folders);
        const clpp::build_options options{project.defines};
        const detail::build_plan plan{*detail::contents_of(code), detail::settings_of(options),
                                      false, "test"};
        const bool is_pasted = plan.pasted.obstacle.empty();
        ++(is_pasted ? expanded : handed_over);
        std::optional<std::string> actual;
        if (is_pasted) {
            actual = preprocess(put("elsewhere/text", plan.pasted.text), project.defines);
        } else {
            if (seed % 4 == 1) { // So that the driver gets copies.
                test::write_bytes(project.main_file, "#error changed");
            }
            const detail::driver_files files{plan.parts, {}, "test"};
            actual = preprocess(put("elsewhere/text", files.text()),
                                project.defines + include_options(files.folders()));
        }
        REQUIRE(actual.value_or("no output") == *expected);
    }
    CHECK(expanded > seeds(120) / 3);
    CHECK(handed_over > seeds(120) / 4);
}

TEST_CASE_METHOD(test::with_files, "random includes build as the driver's plain build does") {
    SKIP_ON(opens_no_files, dev);
    SKIP_IF(test::has(root.string(), " "), "the temporary folder has a space");
    for (unsigned seed = 0; seed < seeds(6); ++seed) {
        CAPTURE(seed);
        const test::random_project project{seed, root / std::to_string(seed)};
        const std::string options = project.defines + include_options(project.folders);
        const int expected = run(clpp::program{ctx, project.main_text}.build(options));
        const clpp::source code = clpp::load_source(project.main_file, project.folders);
        CHECK(run(code, project.defines) == expected);
        CHECK(run(clpp::program_cache{""}.build(ctx, project.main_text, options)) == expected);
    }
}

TEST_CASE("random fragments expand to a sound text or are refused") {
    constexpr std::array fragments{"\1",
                                   "\n",
                                   "\n",
                                   "\r\n",
                                   "\\",
                                   " ",
                                   "/*",
                                   "*/",
                                   "//",
                                   "\"",
                                   "'",
                                   "#",
                                   "%:",
                                   "?\?/",
                                   "\xE9",
                                   "\xEF\xBB\xBF",
                                   "#include \"a\"\n",
                                   "#include \"b\"\n",
                                   "#include <c>",
                                   "#include X\n",
                                   "#define X <c>\n",
                                   "#warning /*\n",
                                   "#pragma once\n",
                                   "#ifndef G\n#define G\n",
                                   "#undef G\n",
                                   "#if 0\n",
                                   "#else\n",
                                   "#endif",
                                   "#line 7 \"x\"\n",
                                   "input.cl:2:1: "};
    std::mt19937 random{4};
    for (int i = 0; i < 5000; ++i) {
        std::string input;
        for (auto count = random() % 24; count != 0; --count) {
            input += fragments.at(random() % fragments.size());
        }
        INFO(input);
        REQUIRE(std::string{test::check_includes(input)}.empty());
    }
}
