#include "cache/fixture.hpp"
#include "support/drivers.hpp"
#include "support/environment.hpp"

#include <clpp/detail/cache/cache_plan.ipp>

#include <atomic>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

TEST_CASE_METHOD(test::with_cache, "a second build is a hit") {
    const std::string text = test::storing("N");
    {
        const clpp::program_cache cache{folder};
        const clpp::program first = cache.build(ctx, text, "-DN=3");
        CHECK(run(first) == 3);
        const clpp::program second = clpp::program_cache{cache}.build(ctx, text, "-DN=3");
        CHECK(second != first);
        CHECK(run(second) == 3);
        CHECK(cache.stats().misses == 1);
        CHECK(cache.stats().hits == 1);
        CHECK(cache.stats().stored == 1);
        CHECK(cache.stats().last_problem.empty());
        static_cast<void>(cache.build(ctx, text, "-DN=4"));
    }
    CHECK(entries().size() == 2);
    CHECK(run(cached(text, clpp::build_options{}.define("N", 4))) == 4);
    CHECK(stats.hits == 1);
}

TEST_CASE_METHOD(test::with_cache, "a binary that is costly is asked for after the first result") {
    const clpp::program_cache cache{folder};
    CHECK(run(cache.build(ctx, test::storing("1"))) == 1);
    const bool is_pocl = (test::driver_of(dev) & (test::pocl3 | test::pocl7)) != 0;
    CHECK(entries().size() == (is_pocl ? 0U : 1U));
    cache.flush();
    CHECK(entries().size() == 1);
}

TEST_CASE_METHOD(test::with_cache, "a program that is built again does not spoil its entry") {
    {
        const clpp::program_cache cache{folder};
        CHECK(run(cache.build(ctx, test::storing("N"), "-DN=3").build("-DN=4")) == 4);
    }
    CHECK(run(cached(test::storing("N"), "-DN=3")) == 3);
}

TEST_CASE_METHOD(test::with_cache, "a hit checks launches and keeps warnings as a miss does") {
    const clpp::source code{"warns.cl",
                            "#warning look\nkernel void k(global int* out, float x) {}"};
    const auto verdict = [&](const clpp::program& prog) -> std::string {
        const clpp::kernel k{prog, "k"};
        const clpp::buffer<int> out{ctx, 1};
        q.launch(k, clpp::range{1}, out, 2.0F);
        q.finish();
        try {
            q.launch(k, clpp::range{1}, out, 2);
        } catch (const clpp::argument_error& refusal) {
            return refusal.what();
        }
        return "accepted";
    };
    const clpp::program miss = cached(code);
    const clpp::program hit = cached(code);
    REQUIRE(stats.hits == 1);
    CHECK(test::has(verdict(miss), "float"));
    CHECK(verdict(hit) == verdict(miss));
    CHECK(hit.build_log() == miss.build_log());
}

TEST_CASE_METHOD(test::with_cache, "a changed header is never stale", "[stale-include]") {
    const std::string kernel = test::storing("V");
    const auto check_follows = [&](const auto& load, const clpp::build_options& options,
                                   bool is_cached) {
        SKIP_IF(!is_cached && test::bug::opens_no_files.affects(dev),
                test::bug::opens_no_files.reason);
        for (const int value : {1, 2, 1}) {
            put("lib/v.h", "#include \"deep.h\"");
            put("lib/deep.h", "#define V " + std::to_string(value));
            CHECK(run(cached(load(), options)) == value);
        }
        CHECK(stats.hits == (is_cached ? 1U : 0U));
        CHECK(test::has(stats.last_problem, "cannot follow") == !is_cached);
    };
    const auto file = [&](const std::string& include) {
        return
            [=, this] { return clpp::load_source(put("main.cl", include + kernel), root / "lib"); };
    };
    const auto text = [&] { return "#include <v.h>\n" + kernel; };

    SECTION("in quotes") { check_follows(file("#include \"lib/v.h\"\n"), {}, true); }
    SECTION("spelled oddly") { check_follows(file("/**/ %: inc\\\nlude/**/<v.h>\n"), {}, true); }
    SECTION("by an include folder") {
        check_follows(text, clpp::build_options{}.include_dir(root / "lib"), true);
    }
    SECTION("by raw options") {
        check_follows(text, "-I \"" + (root / "lib").string() + '"', true);
    }
    SECTION("by a macro") { check_follows(file("#define H <v.h>\n#include H\n"), {}, false); }
    SECTION("by a macro in a branch") {
        check_follows(file("#define H <v.h>\n#if 1\n#include H\n#endif\n"), {}, false);
    }
}

TEST_CASE_METHOD(test::with_cache, "an include that is never reached does not prevent caching") {
    const std::string text = "#ifdef HOST\n#include <cstdint>\n#endif\n" + test::storing("1");
    cached(text);
    CHECK(run(cached(text)) == 1);
    CHECK(stats.hits == 1);
    CHECK_ERROR(clpp::build_error, cached(text, "-DHOST"), "cstdint");

    // A header that appears later, where a driver would find it, makes another program.
    const test::working_in here{root};
    const std::string optional =
        "#ifdef TUNED\n#include \"tuning.h\"\n#endif\n" + test::storing("V");
    for (const int value : {1, 2}) {
        put("tuning.h", "#define V " + std::to_string(value));
        CHECK(run(cached(optional, "-DTUNED")) == value);
    }
}

TEST_CASE_METHOD(test::with_cache, "whatever else can change a build prevents caching",
                 "[stale-include]") {
    const auto obstacle = [&](const std::string& text, const clpp::build_options& options = {}) {
        return clpp::detail::plan_caching({.text = text}, clpp::detail::settings_of(options),
                                          dev.get(), folder)
            .obstacle;
    };
    for (const char* text :
         {"#if __has_include(<a>)\n#endif\n", "#include_next <a>\n", "#import \"a\"\n",
          "#embed \"a\"\n", "?\?=include <a>\n", "\xC2\xA0#include <a>\n",
          "#warning a/*\n#include <a>\n/**/", "// \\\r\r\n#include <a>\n"}) {
        CHECK(test::has(obstacle(text), "cannot follow"));
    }
    for (const char* options : {"-include a.h", "-w -imacros a.h", "@more", "-DX=__has_include"}) {
        CHECK(test::has(obstacle("", options), "cannot follow"));
    }
    CHECK(test::has(obstacle("__TI\\\nME__"), "__TIME__"));
    CHECK(test::has(obstacle("", "-DWHEN=__DATE__"), "__DATE__"));
    CHECK(obstacle("// __TIME__\n_Pragma(\"unroll\") MY__DATE__", "-Ia -Dx  -I \"b c\"").empty());
    const test::scoped_variable extra{"POCL_EXTRA_BUILD_FLAGS", "-w -include a.h"};
    CHECK(test::has(obstacle(""), "cannot follow -include"));
}

TEST_CASE_METHOD(test::with_cache, "a hit can be built again with other options") {
    cached(test::storing("N"), "-DN=1");
    clpp::program hit = cached(test::storing("N"), "-DN=1");
    REQUIRE(stats.hits == 1);
    CHECK(run(hit.build("-DN=2")) == 2);
}

TEST_CASE_METHOD(test::with_cache, "the cache builds what a plain build does") {
    SKIP_ON(opens_no_files, dev);
    const test::working_in here{root};
    put("v.h", "#define V 1");
    put("lib/v.h", "#define V 2");
    put("lib/nul.h", {"#define V 3 // \0\n", 17});
    for (const char* start : {"#include \"v.h\"\n", "#include <v.h>\n", "#include <nul.h>\n",
                              "#define V __LINE__\r\r\n"}) {
        const std::string text = start + test::storing("V");
        CHECK(run(cached(text, "-Ilib")) == run(clpp::program{ctx, text}.build("-Ilib")));
    }
}

TEST_CASE_METHOD(test::with_cache,
                 "a build is cached by the folders that it is said to depend on") {
    SKIP_ON(opens_no_files, dev);
    const std::string text = "#define QUOTE(x) #x\n#include QUOTE(sub/v.h)\n" + test::storing("V");
    const auto options = clpp::build_options{}.include_dir(root / "lib").depends_on(root);
    for (const int value : {1, 2, 1}) {
        put("lib/sub/v.h", "#define V " + std::to_string(value));
        CHECK(run(cached(text, options)) == value);
    }
    CHECK(stats.hits == 1);

    test::fs::create_directory_symlink(root, root / "lib/loop");
    cached(text, options);
    CHECK(stats.stored == 1);
    cached(text, clpp::build_options{options}.depends_on(root / "typo"));
    CHECK(test::has(stats.last_problem, "typo"));
    put("lib/sub/v.h", "#define V sizeof __TIME__");
    cached(text, options);
    CHECK(test::has(stats.last_problem, "__TIME__"));
}

TEST_CASE_METHOD(test::with_cache, "other options or another driver give a miss", "[cache-key]") {
    const std::string text = test::storing("1");
    cached(text);
    const test::fs::path file = entries().at(0);
    clpp::detail::cache_entry entry;
    REQUIRE(clpp::detail::read_entry(test::read_bytes(file), entry) == nullptr);

    const auto platform = dev.get_info<CL_DEVICE_PLATFORM>();
    const std::string driver_version = dev.get_info<CL_DRIVER_VERSION>();
    for (const std::string& fact :
         {driver_version, dev.get_info<CL_DEVICE_NAME>(), dev.get_info<CL_DEVICE_VERSION>(),
          platform.get_info<CL_PLATFORM_NAME>(), platform.get_info<CL_PLATFORM_VERSION>()}) {
        CHECK(test::has(entry.key, fact));
    }

    // Even under the same file name, the entry of another driver is not taken.
    entry.key.at(entry.key.rfind(driver_version)) = '~';
    test::write_bytes(file, clpp::detail::write_entry(entry));
    cached(text);
    CHECK(stats.misses == 1);

    cached(text, "-Dunused");
    CHECK(stats.misses == 1);
    for (const char* name : {"AMD_OCL_BUILD_OPTIONS_APPEND", "GPU_ENABLE_WAVE32_MODE",
                             "GPU_ENABLE_WGP_MODE", "CLVK_CLSPV_OPTIONS"}) {
        const test::scoped_variable extra{name, "0"};
        cached(text);
        CHECK(stats.misses == 1);
    }
    cached(text);
    CHECK(stats.hits == 1);
}

TEST_CASE_METHOD(test::with_cache, "other devices give a miss and then a hit", "[cache-key]") {
    const std::vector<clpp::device> all = siblings();
    SKIP_IF(all.size() < 2, "the platform has one device");
    cached(test::storing("1"));
    ctx = clpp::context{all};
    cached(test::storing("1"));
    CHECK(stats.misses == 1);
    const clpp::program hit = cached(test::storing("1"));
    CHECK(stats.hits == 1);
    for (const clpp::device& each : all) {
        CHECK(run(clpp::queue{ctx, each}, hit) == 1);
    }
}

TEST_CASE_METHOD(test::with_cache, "a damaged entry is rebuilt", "[damaged-entry]") {
    const std::string text = test::storing("1");
    cached(text);
    const test::fs::path file = entries().at(0);
    const std::string whole = test::read_bytes(file);
    const char* const asked = std::getenv("CLPP_TEST_DAMAGES");
    std::mt19937 random{23};
    for (int left = asked != nullptr ? std::stoi(asked) : 10; left > 0; --left) {
        test::write_bytes(file, test::damaged(whole, random));
        REQUIRE(run(cached(text)) == 1);
        REQUIRE(stats.rejected == 1);
        REQUIRE(stats.stored == 1);
        REQUIRE(test::has(stats.last_problem, file.filename().string()));
    }
    cached(text);
    CHECK(stats.hits == 1);

    clpp::detail::cache_entry entry;
    for (int i = 0; i < 1000; ++i) {
        REQUIRE(clpp::detail::read_entry(test::damaged(whole, random), entry) != nullptr);
    }
}

TEST_CASE_METHOD(test::with_cache, "a sound entry that cannot be used is rebuilt") {
    cached(test::storing("1"));
    clpp::detail::cache_entry entry;
    REQUIRE(clpp::detail::read_entry(test::read_bytes(entries().at(0)), entry) == nullptr);
    entry.binaries.clear();
    test::write_bytes(entries().at(0), clpp::detail::write_entry(entry));
    CHECK(run(cached(test::storing("1"))) == 1);
    CHECK(test::has(stats.last_problem, "clCreateProgramWithBinary"));
    CHECK(stats.stored == 1);
}

TEST_CASE_METHOD(test::with_cache, "a failed build is reported and not kept") {
    CHECK_ERROR(clpp::build_error, cached(clpp::source{"bad.cl", test::storing("oops")}),
                "bad.cl:1:", "oops");
    CHECK(entries().empty());
    CHECK_ERROR(clpp::argument_error, clpp::program_cache{folder}.build({}, ""),
                "context is empty");
}

TEST_CASE_METHOD(test::with_cache, "threads share a cache") {
    SKIP_ON(not_thread_safe, dev);
    const clpp::program_cache cache{folder};
    static_cast<void>(cache.build(ctx, test::storing("1")));
    cache.flush();
    std::vector<clpp::program> built(4);
    std::vector<std::thread> threads;
    threads.reserve(built.size());
    for (clpp::program& slot : built) {
        threads.emplace_back([&] { slot = cache.build(ctx, test::storing("1")); });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    CHECK(cache.stats().hits == built.size());
    for (const clpp::program& prog : built) {
        CHECK(run(prog) == 1);
    }
}

TEST_CASE_METHOD(test::with_cache, "guarded headers that many files share are cached") {
    put("a.h", "#ifndef A\n#define A\n+ 1\n#include \"b.h\"\n#endif");
    put("b.h", "#ifndef B\n#define B\n+ 10\n#endif");
    const auto code =
        clpp::load_source(put("k.cl", test::storing("0\n#include \"a.h\"\n#include \"b.h\"\n")));
    CHECK_FALSE(test::has(code.text(), "#error"));
    for (const char* const options : {"", "-DA"}) {
        cached(code, options);
        CHECK(run(cached(code, options)) == (*options == '\0' ? 11 : 10));
        CHECK(stats.hits == 1);
    }
}

TEST_CASE_METHOD(test::with_cache, "a system header that a branch includes is in the key",
                 "[stale-include]") {
    const test::fs::path header = "/usr/include/errno.h";
    SKIP_IF(!test::fs::exists(header), "the system has no such header");
    const std::string text = "#ifdef HOST\n#include <errno.h>\n#endif\n" + test::storing("1");
    cached(text);
    CHECK(test::has(test::read_bytes(entries().at(0)), test::fs::canonical(header).string()));
    cached(text);
    CHECK(stats.hits == 1);
}
