#include "fuzz/properties.hpp"
#include "programs/scratch.hpp"

#include <array>
#include <cstdlib>
#include <iterator>
#include <random>
#include <string>

namespace {

/// Writes headers that include each other at random, in every spelling that C allows.
class header_writer {
public:
    header_writer(unsigned seed, const test::scratch& folder)
        : random_{seed}, folder_{folder},
          prefix_{std::string{"c"}.append(std::to_string(seed)) + "_"} {}

    /// Returns the name of the first.
    std::string write_all() {
        for (unsigned& style : styles_) {
            style = pick(4);
        }
        for (unsigned file = 0; file < files; ++file) {
            const std::string guard = name(file) + "_H";
            std::string text;
            if (styles_[file] == 1) {
                text += hash() + "pragma once\n";
            } else if (styles_[file] > 1) {
                text += hash() + (styles_[file] == 2 ? "ifndef " : "if ! defined ") + guard + "\n";
                text += hash() + "define " + guard + "\n";
            }
            text += "first_" + name(file) + "\n" + lines(file, 0);
            text += styles_[file] > 1 ? hash() + "endif\n" : "";
            folder_.put(name(file), text);
        }
        return name(0);
    }

private:
    static constexpr unsigned files = 5;

    unsigned pick(std::size_t choices) { return static_cast<unsigned>(random_() % choices); }

    [[nodiscard]] std::string name(unsigned number) const {
        return prefix_ + std::to_string(number);
    }

    std::string hash() {
        constexpr std::array spellings{
            "#", " \t# ", "%:", "?\?=", "#\\\n", "/* a\n */ #", "#/*\n*/"};
        return spellings.at(pick(spellings.size()));
    }

    std::string include(unsigned file) {
        const unsigned other = pick(files);
        // A cycle ends only if it passes a guard.
        const bool may_loop = styles_[file] == 0 && styles_[other] == 0 && other <= file;
        return may_loop ? "\n"
                        : hash() + (pick(2) == 0 ? "include" : "inc\\\nlude /**/ ") + '"' +
                              name(other) + (pick(2) == 0 ? "\"\n" : "\" // /*\n");
    }

    std::string lines(unsigned file, unsigned depth) { // NOLINT(misc-no-recursion)
        const std::string never = "#include \"" + name(0) + "\"";
        const std::array decoys{"// \\\n" + never, "/*\n" + never + "\n*/",
                                std::string{"\"\\\"/*\" '\"' '\\\\'"}, "x /*\n*/ " + never};
        std::string text;
        for (unsigned count = pick(5); count != 0; --count) {
            const std::string macro = name(pick(2)) + "_M\n";
            switch (pick(depth < 2 ? 6 : 5)) {
            case 0:
                text += hash() + (pick(2) == 0 ? "define " : "undef ") + macro;
                break;
            case 1:
                text += decoys.at(pick(decoys.size())) + "\n";
                break;
            case 2:
            case 3:
            case 4:
                text += include(file);
                break;
            default:
                text += hash() + (pick(2) == 0 ? "ifdef " : "ifndef ") + macro;
                text += lines(file, depth + 1) + hash() + "else\n";
                text += lines(file, depth + 1) + hash() + "endif\n";
            }
            text += "at __FILE__ __LINE__\n";
        }
        return text;
    }

    std::mt19937 random_;
    const test::scratch& folder_;
    std::string prefix_;
    std::array<unsigned, files> styles_{}; ///< No guard, a pragma, or one of two macro guards.
};

} // namespace

TEST_CASE_METHOD(test::scratch, "random includes expand as a real preprocessor expands them") {
    SKIP_IF(std::string_view{PREPROCESSOR}.empty(), "the compiler cannot be run here");
    std::string original;
    std::string expanded;
    for (unsigned seed = 0; seed < 300; ++seed) {
        const test::fs::path first = root / header_writer{seed, *this}.write_all();
        original += "#include \"" + first.string() + "\"\n";
        expanded += clpp::load_source(first).text();
    }
    const auto preprocess = [&](const test::fs::path& file) {
        const std::string command = "'" PREPROCESSOR "' -E -P -w -x c -std=c99 '" + file.string() +
                                    "' -o '" + file.string() + ".out'";
        REQUIRE(std::system(command.c_str()) == 0); // NOLINT(*-command-processor)
        std::ifstream output{file.string() + ".out"};
        return std::vector<std::string>(std::istream_iterator<std::string>{output}, {});
    };
    const auto expected = preprocess(put("original", original));
    const auto actual = preprocess(put("elsewhere/expanded", expanded));
    CHECK(expected.size() > 5000);
    const auto [theirs, ours] =
        std::mismatch(expected.begin(), expected.end(), actual.begin(), actual.end());
    REQUIRE((theirs == expected.end() ? "the end" : theirs[-1] + " " + *theirs) ==
            (ours == actual.end() ? "the end" : ours[-1] + " " + *ours));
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
