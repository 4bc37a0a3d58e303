#include "cache/fixture.hpp"
#include "support/drivers.hpp"

#include <clpp/detail/cache/cache_entry.ipp>
#include <clpp/detail/program/type_probe.hpp>

#include <array>
#include <complex>
#include <cstdint>
#include <string>
#include <thread>
#include <vector>

namespace {

using clpp::argument_error;

struct body {
    clpp::float3 at;
    float mass;
};

struct packed_body {
    std::array<float, 3> at;
    float mass;
};

constexpr const char* own_types = R"(
    typedef float real;
    typedef struct { float3 at; real mass; } body;
    kernel void k(global body* b, global const real* extra, real by) {
        b[1].mass = (b[1].at.z + *extra) * by;
    })";

clpp::build_options resolving() { return clpp::build_options{}.resolve_types(); }

struct with_own_types : test::with_cache {
    clpp::range one{1};
    clpp::buffer<body> bodies = clpp::make_buffer(ctx, std::vector(2, body{{1, 2, 3}, 0}));
    clpp::buffer<float> floats = clpp::make_buffer(ctx, std::vector{1.0F, 0.0F});

    template <class Code>
    [[nodiscard]] clpp::kernel resolved(const Code& code, std::string_view options = {}) const {
        return {clpp::program{ctx, code}.build(options), "k"};
    }

    /// For a kernel of `own_types`.
    void check_launches(const clpp::kernel& k) const {
        q.launch(k, one, bodies, floats, 2.0F);
        CHECK(q.read(bodies).at(1).mass == 8.0F);
        CHECK_ERROR(argument_error, q.launch(k, one, bodies, floats, 2), "\"by\"", "real (float)",
                    "argument is int");
        CHECK_ERROR(argument_error, q.launch(k, one, bodies, floats.as<int>(), 2.0F), "\"extra\"",
                    "real* (float)", "buffer<int>");
        CHECK_ERROR(argument_error, q.launch(k, one, bodies.as<packed_body>(), floats, 2.0F),
                    "body* (struct of 32 bytes, aligned to 16)", "16 bytes, aligned to 4");
    }
};

} // namespace

TEST_CASE_METHOD(with_own_types, "a launch sees through typedefs and measures structs") {
    check_launches({clpp::program{ctx, own_types}.build(resolving()), "k"});
    const clpp::kernel k = resolved(own_types);
    check_launches(k);
    check_launches(k.clone());
    CHECK_ERROR(argument_error, k.set_arg(2, 2), "real (float)");
    using wrong = clpp::typed_kernel<clpp::global<body>, clpp::global<float>, double>;
    CHECK_ERROR(argument_error, wrong{k}, "real (float)", "double");
    CHECK_NOTHROW(q.launch(k, one, bodies.as<std::byte>(), clpp::unchecked(floats.as<int>()), 1.F));
}

TEST_CASE_METHOD(with_own_types, "each build has its own types") {
    clpp::program prog{ctx, "typedef T real; kernel void k(global real* x) {}"};
    CHECK_ERROR(argument_error, q.launch(clpp::kernel{prog.build("-DT=int"), "k"}, one, floats),
                "real* (int)", "as<U>()");
    CHECK_NOTHROW(q.launch(clpp::kernel{prog.build("-DT=float"), "k"}, one, floats));
}

TEST_CASE_METHOD(with_own_types, "numbers pass for a struct that may be made of them") {
    const clpp::kernel k = resolved(R"(
        typedef struct { float x, y, z; } point;
        kernel void k(global point* p) { p[1].y = 5; })");
    const auto numbers = q.filled(6, 0.0F);
    q.launch(k, one, numbers);
    CHECK(q.read(numbers) == std::vector<float>{0, 0, 0, 0, 5, 0});
    CHECK_NOTHROW(q.launch(k, one, numbers.as<std::array<float, 3>>()));
    CHECK_ERROR(argument_error, q.launch(k, one, numbers.as<double>()), "buffer<double>");
    CHECK_ERROR(argument_error, q.launch(k, one, numbers.as<clpp::float2>()), "12 bytes");
}

TEST_CASE_METHOD(with_own_types, "an array and a complex number are what they are made of") {
    const clpp::kernel k =
        resolved("typedef float2 pair; kernel void k(global pair* v, float2 by) { *v *= by; }");
    using complex = std::complex<float>;
    const auto values = clpp::make_buffer(ctx, {complex{1, 2}, complex{}});
    q.launch(k, one, values, std::array{2.0F, 3.0F});
    CHECK(q.read_at(values, 0) == complex{2, 6});
    CHECK_NOTHROW(q.launch(k, one, values.as<std::array<complex, 2>>(), complex{}));
    CHECK_ERROR(argument_error, q.launch(k, one, values.as<std::complex<double>>(), complex{}),
                "buffer<2 x double>");
    CHECK_ERROR(argument_error, q.launch(k, one, values, std::array{2, 3}), "2 x int");
}

TEST_CASE_METHOD(with_own_types, "a kernel without parameters leaves the others checked") {
    const std::string text = std::string{"kernel void warm_up(void) {}\n"} + own_types;
    check_launches(resolved(text));
    check_launches({cached(text), "k"});
    check_launches({cached(text), "k"});
    CHECK(stats.hits == 1);
}

TEST_CASE_METHOD(with_own_types, "threads may make the first kernel at the same time") {
    SKIP_ON(not_thread_safe, dev);
    const auto prog = clpp::program{ctx, own_types}.build();
    clpp::kernel theirs;
    std::thread other{[&] { theirs = {prog, "k"}; }};
    const clpp::kernel ours{prog, "k"};
    other.join();
    check_launches(ours);
    check_launches(theirs);
}

TEST_CASE_METHOD(with_own_types, "a struct must have the size and the alignment") {
    struct two_ints {
        int a, b;
    };
    struct one_long {
        cl_long a;
    };
    struct three_ints {
        int a, b, c;
    };
    const clpp::kernel k = resolved(R"(
        struct pair { int a, b; };
        union __attribute__((aligned(8))) word { int a; char b[8]; };
        kernel void k(struct pair p, local union word* w, global float* out) { *out = p.b; })");
    const clpp::local<one_long> words{1};
    q.launch(k, one, two_ints{1, 7}, words, floats);
    CHECK(q.read(floats).at(0) == 7.0F);
    CHECK_ERROR(argument_error, q.launch(k, one, three_ints{}, words, floats), "struct pair",
                "8 bytes", "12 bytes");
    CHECK_ERROR(argument_error, q.launch(k, one, 1, words, floats), "8 bytes", "argument is int");
    CHECK_ERROR(argument_error, q.launch(k, one, one_long{}, words, floats), "aligned to 4",
                "aligned to 8");
    CHECK_ERROR(argument_error, q.launch(k, one, two_ints{}, clpp::local<two_ints>{1}, floats),
                "union word", "aligned to 8", "aligned to 4");
}

TEST_CASE_METHOD(with_own_types, "options and later macros do not mislead the check of types") {
    const std::string text =
        "\xEF\xBB\xBFtypedef T real;\r\n"
        "kernel __attribute__((reqd_work_group_size(1, 1, 1)))\r\n"
        "void k(global real* x) { local real own[2]; own[0] = 1; *x = *own; }\n"
        "#define real char\n#define float short\n// no line end";
    // Not every driver takes a byte order mark in plain text, but a source drops it.
    const clpp::kernel of_floats = resolved(clpp::source{"k.cl", text}, "-DT=float -Werror");
    CHECK_NOTHROW(q.launch(of_floats, one, floats));
    CHECK_ERROR(argument_error, q.launch(resolved(text.substr(3), "-DT=uint"), one, floats),
                "real* (uint)");
}

TEST_CASE_METHOD(with_own_types, "a type without a size leaves the others resolved") {
    SKIP_ON(leaks_incomplete_types, dev);
    const clpp::kernel k = resolved(R"(
        struct hidden;
        typedef long count;
        typedef enum { off, on } mode;
        kernel void k(global struct hidden* h, global void* v, global count* n, mode m) {})");
    enum class mode : std::uint32_t { off, on };
    CHECK_NOTHROW(q.launch(k, one, floats, bodies, floats.as<cl_long>(), mode::on));
    CHECK_ERROR(argument_error, q.launch(k, one, floats, bodies, floats, mode::on), "(long)");
}

TEST_CASE_METHOD(with_own_types, "types are resolved through includes") {
    SKIP_ON(opens_no_files, dev);
    put("my headers/all.h", own_types);
    const auto file = put("k.cl", "#define NAME \"all.h\"\n#include NAME\n");
    check_launches(resolved(clpp::load_source(file, {root / "my headers"})));
    const auto options = clpp::build_options{}.include_dir(root / "my headers");
    check_launches({clpp::program{ctx, "#include \"all.h\""}.build(options), "k"});
}

TEST_CASE_METHOD(with_own_types, "types are those of the build, though its files change later") {
    SKIP_ON(opens_no_files, dev);
    put("headers/all.h", own_types);
    const std::string folder_option = "-I" + (root / "headers").generic_string();
    const auto by_driver = clpp::program{ctx, "#include \"all.h\""}.build(folder_option);
    const auto by_clpp = clpp::program{ctx, "#include \"all.h\""}.build(
        clpp::build_options{}.include_dir(root / "headers"));
    put("headers/all.h", "typedef int real; typedef int body;");
    check_launches({by_driver, "k"});
    check_launches({by_clpp, "k"});
}

TEST_CASE_METHOD(with_own_types, "an entry without types is a hit, and then gains them") {
    const clpp::source code{"k.cl", own_types};
    const auto types_in_entry = [&] {
        std::string bytes;
        clpp::detail::read_file(entries().at(0), SIZE_MAX, bytes);
        clpp::detail::cache_entry entry;
        CHECK(clpp::detail::read_entry(bytes, entry) == nullptr);
        return entry.types.size();
    };
    clpp::build_options options;
    SECTION("when its source stands alone") {}
    SECTION("when it depends on a folder") { options.depends_on(put("all/x.h", "").parent_path()); }
    static_cast<void>(cached(code, options));
    CHECK(types_in_entry() == 0);
    check_launches({cached(code, options), "k"});
    CHECK(stats.hits == 1);
    CHECK(types_in_entry() == 2);
    check_launches({cached(code, options.resolve_types()), "k"});
    CHECK(stats.hits == 1);
    CHECK(entries().size() == 1);
}

TEST_CASE_METHOD(with_own_types, "resolve_types says where it cannot serve") {
    clpp::program part{ctx, own_types};
    CHECK_ERROR(argument_error, part.compile(resolving()), "resolve_types()", "compile()");
    CHECK_ERROR(argument_error, clpp::program::link({part}, resolving()), "resolve_types()");
    CHECK(clpp::program{ctx, "int f(void) { return 1; }"}.build(resolving()).kernels().empty());
}

TEST_CASE_METHOD(with_own_types, "the probe tells constants, and every type of number") {
    using clpp::detail::parse_data_type;
    clpp::detail::probe_questions questions{
        {"0", "__builtin_offsetof(body, mass)", "2047", "2048", "123456789", "-1"}, {"body"}};
    std::vector<std::string> numbers{"half",  "uchar3", "short8", "ushort", "int16",
                                     "uint2", "long",   "ulong4", "float3", "char"};
    if (dev.has_extension("cl_khr_fp64")) {
        numbers.emplace_back("double2");
    }
    if (dev.has_extension("cl_khr_fp16")) {
        numbers.emplace_back("half4");
    }
    questions.types.insert(questions.types.end(), numbers.begin(), numbers.end());
    const auto asked = clpp::program{ctx, own_types + probe_kernels(questions)}.build();
    std::size_t index = 0;
    for (const std::uint32_t value : {0U, 16U, 2047U, 2048U, 123456789U, UINT32_MAX}) {
        CHECK(clpp::detail::read_value(asked.get(), dev.get(), index++) == value);
    }
    CHECK(read_type(asked.get(), dev.get(), questions, 0) == clpp::detail::data_type_of<body>());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        INFO(numbers[i]);
        CHECK(read_type(asked.get(), dev.get(), questions, i + 1) == parse_data_type(numbers[i]));
    }
}
