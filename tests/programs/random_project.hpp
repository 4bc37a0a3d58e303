// Headers that include each other at random, in every way that C allows.
#pragma once

#include "programs/scratch.hpp"

#include <array>
#include <chrono>
#include <random>
#include <string>
#include <vector>

namespace test {

/// Each header that is read adds numbers to a list, and the kernel "k" stores a hash of that list.
/// Half of the projects keep to what clpp can paste. The others draw on all features.
class random_project {
public:
    random_project(unsigned seed, const fs::path& root)
        : folders{root / "one", root / "two"}, main_file{root / "main" / "k.cl"}, random_{seed},
          has_all_features_{seed % 2 == 1} {
        for (unsigned& style : styles_) {
            style = pick(has_all_features_ ? 6 : 4);
        }
        for (unsigned file = 0; file < files; ++file) {
            write_header(file);
        }
        if (pick(3) == 0) {
            defines = "-D" + guard(pick(files));
        }
        main_text = "#define QUOTE(x) #x\n#define DO(x) _Pragma(#x)\nconstant uint list[] = {0\n";
        for (int i = 0; i < 3; ++i) {
            main_text += "#include <" + name(pick(files)) + ">\n, __LINE__\n";
            main_text += pick(4) == 0 ? "#undef " + guard(pick(files)) + "\n" : "";
        }
        main_text +=
            "};\nkernel void k(global int* out) { uint h = 0;\n"
            "for (uint i = 0; i < sizeof list / 4; ++i) h = h * 31 + list[i]; *out = h; }\n";
        write_bytes(main_file, main_text);
    }

    std::vector<fs::path> folders;
    fs::path main_file;
    std::string main_text;
    std::string defines;

private:
    static constexpr unsigned files = 5;

    unsigned pick(std::size_t choices) { return static_cast<unsigned>(random_() % choices); }
    bool is_rare_case() { return has_all_features_ && pick(12) == 0; }

    static std::string name(unsigned file) { return std::to_string(file).insert(0, "h"); }
    static std::string guard(unsigned file) { return name(file) + "_H"; }

    /// In one folder, as two different files in both, or in one with a link in the other.
    void write_header(unsigned file) {
        const unsigned home = pick(2);
        const fs::path path = folders[home] / name(file);
        const fs::path other_path = folders[1 - home] / name(file);
        write_bytes(path, header(file));
        // GCC takes equal files of one age for one file. An old file differs from its fresh copy.
        fs::last_write_time(path, fs::last_write_time(path) - std::chrono::hours{1});
        fs::create_directories(other_path.parent_path());
        switch (pick(5)) {
        case 0:
            return write_bytes(other_path, header(file));
        case 1:
            return fs::create_symlink(path, other_path);
        default:
            return;
        }
    }

    std::string header(unsigned file) {
        const std::array openings{std::string{},
                                  hash() + "pragma once\n",
                                  hash() + "ifndef " + guard(file) + "\n",
                                  hash() + "if ! defined " + guard(file) + "\n",
                                  std::string{"_Pragma(\"once\")\n"},
                                  std::string{"DO(once)\n"}};
        const bool has_macro = styles_[file] == 2 || styles_[file] == 3;
        std::string text = openings.at(styles_[file]);
        text += has_macro ? hash() + "define " + guard(file) + "\n" : "";
        text += ", " + std::to_string(pick(1'000'000)) + "\n";
        text += lines(file, 0);
        if (has_macro && is_rare_case()) {
            text += "#if __has_include_next(<" + name(file) + ">)\n#include_next <" + name(file) +
                    ">\n#endif\n";
        }
        return has_macro ? text + hash() + "endif\n" : text;
    }

    std::string hash() {
        constexpr std::array spellings{"#", " \t# ", "%:", "#\\\n", "/* a\n */ #", "#/*\n*/"};
        return is_rare_case() ? "?\?=" : spellings.at(pick(spellings.size()));
    }

    std::string include(unsigned file) {
        const unsigned other = pick(files);
        if (styles_[file] == 0 && styles_[other] == 0 && other <= file) {
            return "\n"; // A cycle ends only if it passes a guard.
        }
        if (is_rare_case()) {
            return "#include QUOTE(" + name(other) + ")\n";
        }
        const std::string header = pick(3) == 0 ? '<' + name(other) + '>' : '"' + name(other) + '"';
        if (is_rare_case()) {
            return "#undef WHICH\n#define WHICH " + header + "\n#include WHICH\n";
        }
        std::string text = hash();
        text += (pick(2) == 0 ? "include" : "inc\\\nlude /**/ ") + header;
        return text + (pick(2) == 0 ? "\n" : " // /*\n");
    }

    std::string oddity() {
        const std::array oddities{
            std::string{", __INCLUDE_LEVEL__"}, std::string{"#line 700"},
            "#if __has_include(\"" + name(pick(files + 2)) + "\")\n, 7\n#endif",
            std::string{"#pragma push_macro(\"M0\")"}, std::string{"#pragma pop_macro(\"M0\")"}};
        return oddities.at(pick(oddities.size()));
    }

    std::string lines(unsigned file, unsigned depth) {
        const std::string never = "#include \"" + name(0) + "\"";
        const std::array decoys{"// \\\n" + never, "/*\n" + never + "\n*/",
                                std::string{", sizeof \"\\\"/*\", '\"', '\\\\'"}};
        std::string text;
        for (unsigned count = pick(5); count != 0; --count) {
            const std::string macro = pick(2) == 0 ? "M0\n" : "M1\n";
            switch (pick(depth < 2 ? 6 : 5)) {
            case 0:
                text += hash();
                text += (pick(2) == 0 ? "define " : "undef ") + macro;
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
                text += hash();
                text += (pick(2) == 0 ? "ifdef " : "ifndef ") + macro;
                text += lines(file, depth + 1) + "#else\n";
                text += lines(file, depth + 1) + "#endif\n";
            }
            text += is_rare_case() ? oddity() + "\n" : ", __LINE__\n";
        }
        return text;
    }

    std::mt19937 random_;
    bool has_all_features_;
    std::array<unsigned, files> styles_{}; ///< The index of each file's opening.
};

} // namespace test
