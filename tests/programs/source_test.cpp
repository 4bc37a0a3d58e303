#include "programs/scratch.hpp"

#include <array>
#include <string>
#include <vector>

namespace {

std::string widened(std::u32string_view text, std::size_t width, bool big_endian) {
    std::string bytes;
    for (const char32_t unit : text) {
        for (std::size_t i = 0; i < width; ++i) {
            bytes += static_cast<char>(unit >> (8 * (big_endian ? width - 1 - i : i)));
        }
    }
    return bytes;
}

} // namespace

TEST_CASE_METHOD(test::scratch, "files load the same however they were saved",
                 "[source-encoding]") {
    const std::string clean = "// caf\xC3\xA9\n#define A \\\n  1\nint a;\n";
    const std::u32string wide = U"// caf\u00E9\r\n#define A \\\r\n  1\r\nint a;";
    const std::string expected = clpp::load_source(put("a.cl", clean)).text();
    CHECK(test::has(expected, clean));

    std::vector<std::string> saved{"\xEF\xBB\xBF" + clean, "\xEF\xBB\xBF\xEF\xBB\xBF" + clean,
                                   clean + "\x1A",
                                   "// caf\xC3\xA9\r\n#define A \\\r\n  1\r\nint a;\r\n",
                                   "// caf\xC3\xA9\r#define A \\\r  1\rint a;\r"};
    for (const bool big_endian : {false, true}) {
        CHECK_ERROR(clpp::error, clpp::load_source(put("a.cl", widened(wide, 2, big_endian))),
                    "a.cl", "save it as UTF-8");
        saved.push_back(widened(U"\uFEFF" + wide, 2, big_endian));
        saved.push_back(widened(U"\uFEFF" + wide, 4, big_endian));
    }
    for (const std::string& bytes : saved) {
        CHECK(clpp::load_source(put("a.cl", bytes)).text() == expected);
    }

    CHECK(test::has(clpp::load_source(put("a.cl", "// caf\xE9\r\n")).text(), "// caf\xE9\n"));

    const std::array<char32_t, 5> pair{0xFEFF, '/', '/', 0xD83D, 0xDE00};
    CHECK(test::has(clpp::load_source(put("a.cl", widened({pair.data(), 5}, 2, false))).text(),
                    "//\xF0\x9F\x98\x80\n"));
    const std::array<char32_t, 4> broken{0xFEFF, '/', 0xDE00, '/'};
    CHECK_ERROR(clpp::error, clpp::load_source(put("a.cl", widened({broken.data(), 4}, 2, true))),
                "a.cl", "UTF-16");
}

TEST_CASE_METHOD(test::with_files, "included files build however they were saved",
                 "[source-encoding]") {
    put("bom.h", "\xEF\xBB\xBF#define A 1\r\n");
    put("wide.h", widened(U"\uFEFF#define B \\\r\n20", 2, false));
    put("latin.h", "#define C 300 // \xFC\\");
    const auto file = put("main.cl", "\xEF\xBB\xBF#include \"bom.h\"\r\n#include \"wide.h\"\r\n"
                                     "#include \"latin.h\"\r\n" +
                                         test::storing("A + B + C") + "// no newline");
    CHECK(run(clpp::load_source(file)) == 321);
}

TEST_CASE_METHOD(test::with_files, "a comment that would swallow the next line is refused",
                 "[source-encoding]") {
    const std::string shift_jis = "// \x89\xC2\x94\x5C";
    for (const std::string end : {"\n", "\r\n"}) {
        const std::string text =
            clpp::detail::concat({end, "#define A 1 ", shift_jis, end, "#define B 2", end});
        CHECK_ERROR(clpp::argument_error, clpp::load_source(put("k.cl", text)), "k.cl:2", "UTF-8");
        put("k.h", text);
        CHECK_ERROR(clpp::argument_error, clpp::load_source(put("k.cl", "#include \"k.h\"")),
                    "k.h:2");
        CHECK_ERROR(clpp::argument_error, clpp::program(ctx, text), "<source>:2", "next line");
    }
    const std::string harmless = "/* \x94\x5C\n*/ " + shift_jis + " and more\n";
    CHECK(run(clpp::load_source(put("k.cl", harmless + test::storing("5")))) == 5);
}

TEST_CASE_METHOD(test::with_files, "a failed build points to a no-break space in the code",
                 "[source-encoding]") {
    const auto file = put("k.cl", "// \xC2\xA0\nint\xC2\xA0unknown = typo;\n");
    CHECK_ERROR(clpp::build_error, run(clpp::load_source(file)), "k.cl:2: note", "U+00A0");
}

TEST_CASE_METHOD(test::scratch, "a file that is no source is named in the error") {
    CHECK_ERROR(clpp::error, clpp::load_source(root / "none.cl"), "none.cl", "No such file");
    put("folder.cl/x", "");
    CHECK_ERROR(clpp::error, clpp::load_source(root / "folder.cl"), "folder.cl", "a folder");
    const auto binary = put("blob.cl", {"\177ELF\2\1\0\0\0\0", 10});
    CHECK_ERROR(clpp::error, clpp::load_source(binary), "blob.cl", "binary");
    CHECK_ERROR(clpp::error, clpp::load_source(put("a.cl", "\n#include \"blob.cl\"")), "a.cl:2",
                "blob.cl", "binary");
    CHECK_ERROR(clpp::error, clpp::load_source(put("odd.cl", "\xFF\xFEx")), "odd.cl", "UTF-16");
    CHECK_ERROR(clpp::argument_error, clpp::load_source(std::string{"a\0b", 3}), "NUL");
    CHECK_ERROR(clpp::error, clpp::load_source(""), "cannot read");
}

TEST_CASE_METHOD(test::scratch, "paths may be given in any form") {
    const test::fs::path folder = put("d\xC3\xA9 j\xC3\xA0/x.h", "int x;").parent_path();
    const test::fs::path file = put("\xE6\x97\xA5.cl", "#include <x.h>");
    const std::u8string u8 = file.u8string();
    const std::string text(u8.begin(), u8.end());
    const clpp::source loaded = clpp::load_source(file, folder);

    CHECK(loaded.name() == text);
    REQUIRE(loaded.files().size() == 2);
    CHECK(test::fs::equivalent(test::utf8_path(loaded.files()[1]), folder / "x.h"));
    CHECK(clpp::load_source(u8, {folder}).text() == loaded.text());
    CHECK(clpp::load_source(u8.c_str(), {"none", folder}).text() == loaded.text());
    CHECK(clpp::load_source(text, std::vector{folder}).text() == loaded.text());
    CHECK(clpp::load_source(text.c_str(), {"one", "two"}).files().size() == 1);
    CHECK(clpp::load_source(std::string_view{text}, std::vector<std::string>{}).files().size() ==
          1);
}

TEST_CASE_METHOD(test::scratch, "sources past the limits are refused") {
    const auto chain = [&](int length, int copies, const std::string& last) {
        for (int i = 0; i < length; ++i) {
            std::string text;
            for (int copy = 0; copy < copies; ++copy) {
                text += "#include \"" + std::to_string(i + 1) + "\"\n";
            }
            put(std::to_string(i), text);
        }
        put(std::to_string(length), last);
        return clpp::load_source(root / "0");
    };
    CHECK(chain(200, 1, "").files().size() == 201);
    CHECK_ERROR(clpp::error, chain(201, 1, ""), "200 deep");
    CHECK_ERROR(clpp::error, chain(40, 2, ""), "100000 includes");

    test::fs::resize_file(put("huge.cl", ""), (std::uintmax_t{64} << 20U) + 1);
    CHECK_ERROR(clpp::error, clpp::load_source(root / "huge.cl"), "huge.cl", "64 MiB");
    CHECK_ERROR(clpp::error, chain(40, 2, std::string(std::size_t{1} << 20U, ' ')), "64 MiB");
}

TEST_CASE_METHOD(test::with_files, "several sources make one program") {
    put("once.h", "#pragma once\nint one(void) { return 1; }");
    const auto first =
        clpp::load_source(put("a.cl", "#include \"once.h\"\nint two(void) { return 2; }"));
    const auto second = clpp::load_source(
        put("sub/b.cl", "#include \"../once.h\"\n" + test::storing("one() + two() + FOUR")));
    const clpp::source generated{"generated", "#define FOUR 4"};

    CHECK(run(clpp::program{ctx, {generated, first, second}}.build()) == 7);

    const clpp::source joined{std::vector{first, second}};
    CHECK(joined.name() == first.name());
    CHECK_ERROR(clpp::build_error, run(joined), "b.cl:2:", "FOUR");
}

TEST_CASE_METHOD(test::with_files, "text from memory reaches the driver as it is") {
    const std::string text = test::storing("1");
    CHECK(clpp::program{ctx, text}.get_info<CL_PROGRAM_SOURCE>() == text);
    CHECK(run(clpp::program{ctx, text + '\0'}.build()) == 1);
    CHECK_ERROR(clpp::argument_error, clpp::program(ctx, '\0' + text), "NUL at byte 0");
    CHECK_ERROR(clpp::argument_error, clpp::program(clpp::context{}, text), "context is empty");
}
