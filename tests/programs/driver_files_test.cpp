// Sources that only a preprocessor can work out, whose files the driver reads itself.
#include "programs/scratch.hpp"
#include "support/drivers.hpp"
#include "support/environment.hpp"

#include <string>

namespace {

struct with_real_files : test::with_files {
    /// The value of `expression` after `before`, in a file in a folder with a space.
    [[nodiscard]] clpp::source main_file(const std::string& before, const std::string& expression,
                                         const std::vector<test::fs::path>& folders = {}) const {
        return clpp::load_source(put("my app/k.cl", before + test::storing(expression)), folders);
    }
};

} // namespace

TEST_CASE_METHOD(with_real_files, "a computed include starts beside the file that has it") {
    SKIP_ON(opens_no_files, dev);
    put("my app/value.h", "#define V 1");
    put("my app/lib/value.h", "#define V 2");
    put("my app/lib/lib.h", "#define WHICH \"value.h\"\n#include WHICH");
    CHECK(run(main_file("#include \"lib/lib.h\"\n", "V")) == 2);
    put("my app/lib/user.h", "#include WHICH");
    CHECK(run(main_file("#define WHICH \"value.h\"\n#include \"lib/user.h\"\n", "V")) == 2);
    const auto code =
        main_file("#ifdef H\n#include H\n#else\n#define V 3\n#endif\n", "V", {root / "my app/lib"});
    CHECK(run(code) == 3);
    CHECK(run(code, clpp::build_options{}.define("H", "<value.h>")) == 2);
}

TEST_CASE_METHOD(with_real_files, "include_next and __has_include search the folders in order") {
    SKIP_ON(opens_no_files, dev);
    put("a b/v.h", "#define A 10\n#include_next <v.h>");
    put("c d/v.h", "#define B 2");
    CHECK(run(main_file("#include <v.h>\n", "A + B", {root / "a b", root / "c d"})) == 12);
    put("my app/near.h", "");
    const auto code = main_file("", "0\n#if __has_include(\"near.h\")\n+ 1\n#endif\n"
                                    "#if __has_include(<near.h>)\n+ 10\n#endif\n"
                                    "#if __has_include(<v.h>)\n+ 100\n#endif\n");
    CHECK(run(code) == 1);
    CHECK(run(code, clpp::build_options{}.include_dir(root / "c d")) == 101);
}

TEST_CASE_METHOD(with_real_files, "a file is read once however that is asked for") {
    SKIP_ON(opens_no_files, dev);
    const std::string twice = "0\n#include \"one.h\"\n#include \"link.h\"\n";
    const auto one = put("my app/one.h", "#pragma once\n+ 1");
    test::fs::create_hard_link(one, root / "my app/link.h");
    CHECK(run(main_file("", twice)) == 1);
    put("my app/one.h", "_Pragma(\"once\")\n+ 1");
    CHECK(run(main_file("", twice)) == 1);
    put("my app/one.h", "DO(once)\n+ 1");
    CHECK(run({clpp::source{"prelude", "#define DO(x) _Pragma(#x)"}, main_file("", twice)}) == 1);
}

TEST_CASE_METHOD(test::with_files,
                 "a header that is linked into two folders has the files of each") {
    SKIP_ON(opens_no_files, dev); // Wine makes no symbolic links either.
    for (const std::string folder : {"a", "b"}) {
        put(folder + "/config.h", folder == "a" ? "+ 10" : "+ 2");
        test::fs::create_symlink(put("body.h", "#include \"config.h\""), root / folder / "body.h");
    }
    CHECK(run(clpp::load_source(put(
              "k.cl", test::storing("0\n#include \"a/body.h\"\n#include \"b/body.h\"\n")))) == 12);
}

TEST_CASE_METHOD(with_real_files, "a guard may be set or taken back from outside") {
    SKIP_ON(opens_no_files, dev);
    put("my app/a.h", "#ifndef A\n#define A\n+ 1\n#include \"b.h\"\n#endif");
    put("my app/b.h", "#ifndef B\n#define B\n+ 10\n#endif");
    const auto code = main_file("", "0\n#include \"a.h\"\n#include \"b.h\"\n");
    CHECK(run(code) == 11);
    CHECK(run(code, "-DA") == 10);
    CHECK(run({clpp::source{"prelude", "#define A"}, code}) == 10);
    CHECK(run(main_file("", "0\n#pragma push_macro(\"B\")\n#include \"b.h\"\n"
                            "#pragma pop_macro(\"B\")\n#include \"b.h\"\n")) == 20);
}

TEST_CASE_METHOD(with_real_files, "what would grow without bound is left to the driver") {
    SKIP_ON(opens_no_files, dev);
    for (int i = 0; i < 40; ++i) {
        const std::string next = clpp::detail::concat({"#include \"", i + 1, "\"\n"});
        put("my app/" + std::to_string(i),
            clpp::detail::concat({"#ifdef FAST\n", next, "#else\n", next, "#endif"}));
    }
    put("my app/40", "#define V 3");
    CHECK(run(main_file("#include \"0\"\n", "V")) == 3);

    put("my app/self.h", "+ 1\n#ifndef A\n#define A\n#include \"self.h\"\n"
                         "#elif !defined B\n#define B\n#include \"self.h\"\n#endif");
    CHECK(run(main_file("", "0\n#include \"self.h\"\n")) == 3);
}

TEST_CASE_METHOD(with_real_files, "lines and levels are those of the files") {
    SKIP_ON(opens_no_files, dev);
    put("my app/level.h", "+ 10 * __INCLUDE_LEVEL__");
    put("my app/empty.h", "\n\n\n");
    CHECK(run(main_file("", "__INCLUDE_LEVEL__\n#include \"level.h\"\n")) == 10);
    CHECK(run(main_file("#define N 70\n#line N\n#include \"empty.h\"\n", "__LINE__")) == 71);
    CHECK(run(main_file("#if 0\n#line 70\n#endif\n#include \"empty.h\"\n", "__LINE__")) == 5);
    CHECK(run(main_file(
              "", "0\n#if 0\n#include \"empty.h\"\n#elif __LINE__ == 4\n+ 1\n#endif\n")) == 1);
    put("my app/v.h", "#define V 4");
    CHECK(run(main_file("#warning tune kernels/*.cl\n#include \"v.h\"\n", "V")) == 4);
}

TEST_CASE_METHOD(with_real_files, "a driver gets what was loaded, and what a macro names now") {
    SKIP_ON(opens_no_files, dev);
    const std::string wide{"\xFF\xFE+\0001\0", 6};
    put("my app/wide.h", wide);
    put("my app/changed.h", "+ 10");
    put("my app/late.h", "+ 100");
    const auto code =
        main_file("#define QUOTE(x) #x\n",
                  "0\n#include \"wide.h\"\n#include \"changed.h\"\n#include QUOTE(late.h)\n");
    test::fs::create_directories(root / "tmp");
    const test::scoped_variable temporary{"TMPDIR", (root / "tmp").string()};
    CHECK(run(code) == 111);
    put("my app/changed.h", "+ 20");
    put("my app/late.h", "+ 200");
    CHECK(run(code) == 211);
    put("my app/late.h", "+ oops");
    CHECK_ERROR(clpp::build_error, run(code), (root / "my app/late.h:1:").string(), "oops");
    CHECK(test::read_bytes(root / "my app/wide.h") == wide);
    for (const auto& left : test::fs::directory_iterator{root / "tmp"}) {
        CHECK_FALSE(left.path().filename().string().starts_with("clpp-"));
    }
}

TEST_CASE_METHOD(with_real_files, "a change to a file that a macro names is seen") {
    SKIP_ON(opens_no_files, dev);
    const auto code = main_file("#define QUOTE(x) #x\n", "0\n#include QUOTE(late.h)\n");
    for (const int value : {1, 2}) {
        put("my app/late.h", "+ " + std::to_string(value));
        CHECK(run(code) == value);
    }
}

TEST_CASE_METHOD(with_real_files, "joined sources keep their own folders") {
    SKIP_ON(opens_no_files, dev);
    put("blur/util.h", "#pragma once\n#define BLUR 10");
    put("sharpen/util.h", "#pragma once\n#define SHARPEN 2");
    const auto blur = clpp::load_source(put("blur.cl", "#include <util.h>"), root / "blur");
    CHECK(run({blur, main_file("#define H <util.h>\n#include H\n", "BLUR + SHARPEN",
                               {root / "sharpen"})}) == 12);
}

TEST_CASE_METHOD(with_real_files,
                 "the current folder hides no header, and supplies a missing one") {
    SKIP_ON(opens_no_files, dev);
    const test::working_in here{root};
    put("v.h", "#define V 1");
    put("lib/v.h", "#pragma once\n#define V 2");
    CHECK(run(main_file("#define H <v.h>\n#include H\n", "V", {"lib"})) == 2);
    put("my app/once.h", "#pragma once\n+ 1");
    put("far.h", "#include \"my app/once.h\"\n+ 10");
    CHECK(run(main_file("", "0\n#include \"once.h\"\n#include \"far.h\"\n")) == 11);
}
