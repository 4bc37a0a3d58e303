#include "programs/scratch.hpp"
#include "support/drivers.hpp"

#include <string>

TEST_CASE_METHOD(test::with_files, "folders with spaces and accents work as include paths",
                 "[awkward-include-path]") {
    const auto folder =
        put("my caf\xC3\xA9/lib.h", "#include \"sub dir/\xC3\xBC.h\"").parent_path();
    put("my caf\xC3\xA9/sub dir/\xC3\xBC.h", "#define VALUE 17");
    const std::string text = "#include <lib.h>\n" + test::storing("VALUE");
    const auto file = put("k\xC3\xA9rnel files/main.cl", text);
    const auto options = clpp::build_options{}.include_dir(folder);

    CHECK(run(clpp::load_source(file, {folder})) == 17);
    CHECK(run(clpp::load_source(file), options) == 17);
    CHECK(run(clpp::program{ctx, text}.build(options)) == 17);
}

TEST_CASE_METHOD(test::with_files, "a program can be built again with other include folders") {
    const auto one = put("one/v.h", "#define V 1").parent_path();
    const auto two = put("two/v.h", "#define V 2").parent_path();
    clpp::program prog{ctx, "#include \"v.h\"\n" + test::storing("V")};
    CHECK(run(prog.build(clpp::build_options{}.include_dir(one).include_dir(two))) == 1);
    CHECK(run(prog.build(clpp::build_options{}.include_dir(two))) == 2);
    CHECK_ERROR(clpp::build_error, prog.build(), "v.h");
}

TEST_CASE_METHOD(test::with_files, "includes follow the rules of C") {
    put("guarded.h", "#ifndef G\n#define G\n#include \"cycle.h\"\nenum { a = 1 };\n#endif");
    put("cycle.h", "#pragma once\n#include \"guarded.h\"\nenum { b = 2 };");
    put("late.h", "#pragma once\nenum { c = 4 };");
    put("each.h", "+ 8");
    put("lib/near.h", "#error the file beside the includer comes first");
    put("near.h", "enum { d = 32 };");
    put("blob.h", {"\0\0\0", 3});
    put("self.h", "#ifndef T\n#define T e\n#include \"self.h\"\n#else\nenum { T = 64 };\n#endif");
    const auto file = put("main.cl", R"(
        #include "guarded.h"
        #include "./lib/../cycle.h"
        #include "guarded.h"
        #ifdef NEVER
        #include "late.h"
        #include "blob.h"
        #include <cstdint>
        #endif
        #include "late.h"
        // #include "missing.h"
        /*
        #include "blob.h" */
        #include "near.h"
        #include "self.h"
        kernel void k(global int* out) {
            *out = a + b + c + d + e
            #include "each.h"
            #include "each.h"
            ;
        })");
    CHECK(run(clpp::load_source(file, root / "lib")) == 119);
}

TEST_CASE_METHOD(test::with_files, "a macro may name the file to include") {
    SKIP_ON(opens_no_files, dev);
    put("picked.h", "#define V 5");
    put("lib/other.h", "#define W 10");
    const auto file = put("main.cl", "#define A \"picked.h\"\n#include A\n"
                                     "#define B <other.h>\n#include B\n" +
                                         test::storing("V + W"));
    CHECK(run(clpp::load_source(file, root / "lib")) == 15);
    CHECK(run(clpp::load_source(file), clpp::build_options{}.include_dir(root / "lib")) == 15);
}

TEST_CASE_METHOD(test::with_files, "an unused include by macro does no harm in any folder") {
    const auto file =
        put("a b/main.cl", "#ifdef EXTRA\n#include EXTRA\n#endif\n" + test::storing("3"));
    CHECK(run(clpp::load_source(file)) == 3);
}

TEST_CASE_METHOD(test::scratch, "guarded headers are pasted once however often they are met") {
    for (int i = 0; i < 60; ++i) {
        const std::string guard = "H" + std::to_string(i);
        const std::string next = "#include \"" + std::to_string(i + 1) + "\"\n";
        put(std::to_string(i),
            i % 2 == 0 ? clpp::detail::concat({"#pragma once\n", next, next})
                       : clpp::detail::concat({"// A header.\n#if !defined(", guard, ")\n#define ",
                                               guard, "\n", next, next, "#endif\n"}));
    }
    put("60", "");
    CHECK(clpp::load_source(root / "0").text().size() < 50'000);
}

TEST_CASE_METHOD(test::with_files, "a cycle without a guard is an error where it is reached") {
    put("a.h", "#include \"b.h\"");
    put("b.h", "#include \"a.h\"");
    CHECK_ERROR(clpp::error, clpp::load_source(root / "a.h"), ".h:1", "includes itself");

    const auto code = clpp::load_source(
        put("main.cl", "#ifdef LOOP\n#include \"a.h\"\n#endif\n" + test::storing("1")));
    CHECK(run(code) == 1);
    SKIP_ON(opens_no_files, dev);
    CHECK_ERROR(clpp::build_error, run(code, "-DLOOP"), ".h:1", "nested too deeply");
}

TEST_CASE_METHOD(test::with_files, "what a header leaves open stays in that header") {
    SKIP_ON(opens_no_files, dev);
    const auto code = [&](std::string_view header) {
        put("bad.h", header);
        return clpp::load_source(put("main.cl", "#include \"bad.h\"\n/**/" + test::storing("1")));
    };
    CHECK_ERROR(clpp::build_error, run(code("/* open")), "bad.h:1:", "unterminated /* comment");
    CHECK_ERROR(clpp::build_error, run(code("#if 0")), "bad.h:1:", "unterminated conditional");
    CHECK_ERROR(clpp::build_error, run(code("\n#endif")), "bad.h:2:", "without #if");
}
