#include "programs/scratch.hpp"
#include "support/drivers.hpp"

#include <bit>
#include <clocale>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <locale>
#include <random>
#include <string>

namespace {

template <class T>
std::string value_of(T value) {
    return clpp::build_options{}.define("X", value).text().substr(4);
}

struct decimal_commas : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
    [[nodiscard]] std::string do_grouping() const override { return "\3"; }
};

} // namespace

TEST_CASE("options are put together in order") {
    CHECK(clpp::build_options{}.text().empty());
    CHECK(clpp::build_options{"-Da\n-Db"}
              .define("size", 256)
              .define("ON")
              .flag("")
              .flag("-w")
              .flag(clpp::build_flag::single_precision_constant)
              .flag(clpp::build_flag::fast_relaxed_math)
              .flag(clpp::build_flag::debug_info)
              .language({3, 0})
              .text() == "-Da -Db -Dsize=256 -DON -w -cl-single-precision-constant "
                         "-cl-fast-relaxed-math -g -cl-std=CL3.0");
    CHECK(value_of(std::size_t{4}) == "4");
    CHECK(value_of(true) == "1");
    CHECK(value_of(cl_char{-3}) == "(-3)");
    CHECK(value_of("").empty());
}

TEST_CASE("a define that would not stay one value is refused") {
    for (const char* name : {"", "1a", "a b", " a", "a=b", "-w", "a ", "f (x)", "f(x", "f(x,)",
                             "f(x y)", "f(1)", "f(..., x)", "f(x)y", "(x)"}) {
        CHECK_ERROR(clpp::argument_error, clpp::build_options{}.define(name, 1), "identifier");
    }
    for (const char* text : {"\"a\"", "'a'", "a\\", "a\nb", "a // b", "a / *b", "\xC3\xA9"}) {
        CHECK_ERROR(clpp::argument_error, value_of(text), "the value of X");
    }
    CHECK_ERROR(clpp::argument_error, clpp::build_options(std::string{"-w\0-g", 5}), "NUL");
}

TEST_CASE("random floats are spelled exactly") {
    std::mt19937_64 random{20};
    for (int i = 0; i < 2000; ++i) {
        const std::uint64_t bits = random() >> (i % 8 == 0 ? 12U : 0U); // Some are subnormal.
        const auto wide = std::bit_cast<double>(bits);
        const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(bits >> 32U));
        if (wide == wide && narrow == narrow) { // NOLINT(misc-redundant-expression): no NaN
            REQUIRE(std::strtod(value_of(wide).c_str() + 1, nullptr) == wide);
            REQUIRE(std::strtof(value_of(narrow).c_str() + 1, nullptr) == narrow);
        }
    }
}

TEST_CASE_METHOD(test::with_files, "a float define is exact under decimal commas",
                 "[locale-free-define]") {
    const std::locale before = std::locale::global({std::locale::classic(), new decimal_commas});
    std::setlocale(LC_ALL, "de_DE.UTF-8"); // Where it is installed, C has commas as well.
    const auto options = clpp::build_options{}.define("X", 0.1F).define("N", 1234567);
    std::locale::global(before);

    CHECK(options.text() == "-DX=(0x1.99999ap-4f) -DN=1234567");
    CHECK(run(clpp::program{ctx, test::storing("as_int(X)")}.build(options)) ==
          std::bit_cast<int>(0.1F));
}

TEST_CASE_METHOD(test::with_files, "defines reach the kernel with their values") {
    using limits = std::numeric_limits<float>;
    const auto options = clpp::build_options{}
                             .define("LOW", INT64_MIN)
                             .define("LOW32", INT32_MIN)
                             .define("HIGH", UINT64_MAX)
                             .define("MINUS", -2)
                             .define("ZERO", -0.0F)
                             .define("HUGE_", limits::max())
                             .define("INF", -limits::infinity())
                             .define("NOT_A", limits::quiet_NaN())
                             .define("TYPE", "unsigned  short")
                             .define("SUM", " 12 / 2 * 3 -w + max(1, 2) ");
    const std::string text =
        "enum { w = 5 };" +
        test::storing("(LOW == LONG_MIN) | (sizeof(LOW32) == 4) << 1 | "
                      "(HIGH == ULONG_MAX) << 2 | (1-MINUS == 3) << 3 | "
                      "(as_int(ZERO) == INT_MIN) << 4 | (HUGE_ == FLT_MAX) << 5 | "
                      "(INF < -FLT_MAX) << 6 | !!isnan(NOT_A) << 7 | "
                      "(sizeof(TYPE) == 2) << 8 | ((SUM) == 15) << 9");
    CHECK(run(clpp::program{ctx, text}.build(options)) == 0x3FF);
}

TEST_CASE_METHOD(test::with_files, "a define may have parameters") {
    const auto options = clpp::build_options{}
                             .define("OP(a, b)", "((a) * (b))")
                             .define("GLUE( a,b )", "a ## b")
                             .define("SEVEN()", 7);
    CHECK(run(clpp::program{ctx, test::storing("OP(GLUE(1, 0), SEVEN())")}.build(options)) == 70);
    CHECK(clpp::build_options{}.define("F(a, ...)").text() == "-DF(a,...)");
}

TEST_CASE_METHOD(test::with_files, "another vendor's option is named as the cause") {
    try {
        const int result = run(clpp::source{"k.cl", test::storing("1")}, "-w -cl-acme-turbo -D XY");
        CHECK(result == 1);
    } catch (const clpp::build_error& failure) { // A driver may ignore it instead.
        INFO(failure.what());
        CHECK(test::has(failure.what(), "another vendor's driver: -cl-acme-turbo\n"));
    }
}

TEST_CASE_METHOD(test::with_files, "flags and the language version reach the compiler") {
    SKIP_ON(ignores_flags, dev);
    const clpp::source code{"warns.cl",
                            "#warning strict\n" + test::storing("__OPENCL_C_VERSION__")};
    CHECK(run(code, clpp::build_options{}.language({1, 2})) == 120);
    CHECK_ERROR(clpp::build_error,
                run(code, clpp::build_options{}.flag(clpp::build_flag::warnings_as_errors)),
                "strict");
    CHECK_ERROR(clpp::build_error, run(code, clpp::build_options{}.language({9, 9})),
                "-cl-std=CL9.9");
}

TEST_CASE_METHOD(test::with_files, "argument info is asked for unless it is declined") {
    const auto given = [&](const clpp::build_options& options) {
        return clpp::program{ctx, test::storing("1")}
            .build(options)
            .get_build_info<CL_PROGRAM_BUILD_OPTIONS>(dev);
    };
    CHECK(test::has(given("-w"), "-cl-kernel-arg-info"));
    CHECK_FALSE(test::has(given(clpp::build_options{"-w"}.without_argument_info()), "arg-info"));
}
