#include "programs/scratch.hpp"
#include "support/drivers.hpp"

#include <clpp/detail/program/build_log.ipp>

#include <iostream>
#include <sstream>
#include <string>

TEST_CASE_METHOD(test::with_files, "an error names the included file and its line",
                 "[error-location]") {
    put("skipped.h", "\n\n\n\n\n\n");
    put("my lib/util.h", "#pragma once\n#if 0\n#include \"../skipped.h\"\n#endif\n"
                         "int f(void) { return in_header; }\n");
    const auto file = put("main.cl", "\n#include \"my lib/util.h\"\n" + test::storing("in_main"));
    try {
        clpp::program{ctx, clpp::load_source(file)}.build("-Dsize=3");
        FAIL("it built");
    } catch (const clpp::build_error& failure) {
        const std::string message = failure.what();
        INFO(message);
        CHECK(failure.code() == CL_BUILD_PROGRAM_FAILURE);
        CHECK(test::has(failure.log(), "my lib/util.h:5:"));
        CHECK(test::has(failure.log(), "main.cl:3:"));
        CHECK(test::has(message + '\n', failure.log()));
        CHECK(test::has(message, dev.get_info<CL_DEVICE_NAME>()));
        CHECK(test::has(message, "-Dsize=3"));
        CHECK_FALSE(test::has(message, "tempfile"));
    }
}

TEST_CASE_METHOD(test::with_files, "an error in plain text names no temporary file") {
    CHECK_ERROR(clpp::build_error, clpp::program(ctx, "\n" + test::storing("oops")).build(),
                "<source>:2:", "oops");
}

TEST_CASE_METHOD(test::with_files, "a missing include is named by the build") {
    const auto code = clpp::load_source(put("main.cl", "\n\n#include \"absent.h\""));
    CHECK_ERROR(clpp::build_error, run(code), "main.cl:3:", "absent.h");
}

TEST_CASE_METHOD(test::with_files, "warnings of a good build can be read") {
    SKIP_ON(drops_warnings, dev);
    // A driver's own cache may keep no log, so the text is new on every run.
    const std::string text = "\n#warning mind the gap\n" +
                             test::storing(std::to_string(std::random_device{}() % 1'000'000'000));
    const auto prog = clpp::program{ctx, clpp::source{"gap.cl", text}}.build();
    INFO(prog.build_log());
    CHECK(test::has(prog.build_log(), "gap.cl:2:"));
    CHECK(test::has(prog.build_log(), "mind the gap"));
}

TEST_CASE("the logs of all drivers are put in the terms of the user") {
    const auto translate = [](std::string_view log) {
        return clpp::detail::translate_log(log, "a\n#line 7 \"x.h\"\nb\nc\n#line 2 \"9\"\nd\n");
    };
    CHECK(translate("<kernel>:4:1: error: 1:2") == "x.h:8:1: error: 1:2\n");
    CHECK(translate("input.cl:6:3: a\ninput.cl:3:3: b\n") == "9:2:3: a\nx.h:7:3: b\n");
    CHECK(translate("12:1:5: error") == "<source>:1:5: error\n");
    CHECK(translate("error: /a b/tempfile_x.cl:3:1 <Spelling=/a b/tempfile_x.cl:1:2>: z") ==
          "error: x.h:7:1 <Spelling=<source>:1:2>: z\n");
    CHECK(translate("9:2:1: the user's own") == "9:2:1: the user's own\n");
    CHECK(translate("opencl-c.h:3:1: note") == "opencl-c.h:3:1: note\n");
    CHECK(translate("    3 | int a = 1:2:3;") == "    3 | int a = 1:2:3;\n");
}

TEST_CASE_METHOD(test::with_files, "an unknown kernel name lists the kernels") {
    const auto prog = clpp::program{ctx, "kernel void ab() {} kernel void cd() {}"}.build();
    CHECK_ERROR(clpp::argument_error, clpp::kernel(prog, "ef"), "\"ef\"", "ab", "cd");
}

TEST_CASE_METHOD(test::with_files, "a program without kernels is ordinary") {
    const auto prog = clpp::program{ctx, "int f(int x) { return x; }"}.build();
    CHECK(prog.kernel_names().empty());
    CHECK(prog.kernels().empty());
    CHECK_ERROR(clpp::argument_error, clpp::kernel(prog, "f"), "it has none");
}

TEST_CASE_METHOD(test::with_files, "a function without a body is named as the cause") {
    clpp::program prog{ctx, "int not_there(void);" + test::storing("not_there()")};
    if (test::bug::links_missing_functions.affects(dev)) {
        CHECK_ERROR(clpp::error, clpp::kernel(prog.build(), "k"), "declared but never defined");
    } else {
        CHECK_THROWS_AS(prog.build(), clpp::build_error);
    }
}

TEST_CASE_METHOD(test::with_files, "a report of an overrun quotes the user's line") {
    SKIP_IF(test::driver_of(dev) != test::oclgrind, "only Oclgrind reports overruns");
    put("lib.h", "#pragma once\n\nvoid f(global int* p) { p[5] = 1; }");
    const auto file = put("k.cl", "#include \"lib.h\"\nkernel void k(global int* out) {\n"
                                  "f(out);\nout[7] = 2;\n*out = __LINE__; }");
    // Its reports go to the standard error stream of C++.
    std::ostringstream reports;
    std::streambuf* const before = std::cerr.rdbuf(reports.rdbuf());
    const int line = run(clpp::load_source(file));
    std::cerr.rdbuf(before);
    INFO(reports.str());
    CHECK(line == 5);
    for (const char* part : {"At line 3 (column ", "lib.h] void f(global int* p) { p[5] = 1; }",
                             "At line 4 (column ", "k.cl:\n", "k.cl] out[7] = 2;\n"}) {
        CHECK(test::has(reports.str(), part));
    }
}

TEST_CASE_METHOD(test::with_files, "a failed link names the link and has its log", "[link-log]") {
    SKIP_ON(links_missing_functions, dev);
    const auto caller =
        clpp::program{ctx, "int not_there(void);" + test::storing("not_there()")}.compile();
    const cl_uint before = ctx.get_info<CL_CONTEXT_REFERENCE_COUNT>();
    const char* const log = test::bug::no_link_log.affects(dev) ? "gave no log" : "not_there";
    CHECK_ERROR(clpp::build_error, clpp::program::link({caller}), "clLinkProgram", log);
    // A program that leaked would still hold the context.
    CHECK(ctx.get_info<CL_CONTEXT_REFERENCE_COUNT>() == before);
}
