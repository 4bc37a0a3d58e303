#include "cache/fixture.hpp"
#include "support/environment.hpp"

#include <chrono>
#include <string>

namespace {

void make_older(const test::fs::path& file, int hours) {
    test::fs::last_write_time(file, test::fs::last_write_time(file) - std::chrono::hours{hours});
}

} // namespace

TEST_CASE_METHOD(test::with_cache, "a folder that cannot be made fails no build",
                 "[unusable-cache-folder]") {
    folder = put("a file", "") / "cache";
    CHECK(run(cached(test::storing("1"))) == 1);
    CHECK(stats.stored == 0);
    CHECK(stats.not_stored == 1);
    CHECK(test::has(stats.last_problem, "a file"));
}

TEST_CASE_METHOD(test::with_cache, "having no home fails no build", "[unusable-cache-folder]") {
    const auto homeless = [] {
        const test::scoped_variable home{"HOME", ""};
        const test::scoped_variable xdg{"XDG_CACHE_HOME", ""};
        const test::scoped_variable windows{"LOCALAPPDATA", ""};
        return clpp::program_cache{};
    }();
    CHECK(homeless.folder().empty());
    CHECK(run(homeless.build(ctx, test::storing("1"))) == 1);
    CHECK(homeless.stats().not_stored == 1);
    CHECK(test::has(homeless.stats().last_problem, "no home"));
}

TEST_CASE_METHOD(test::with_cache, "a relative folder stays where it was first meant") {
    const test::fs::path before = test::fs::current_path();
    test::fs::current_path(root);
    const clpp::program_cache cache{"here"};
    test::fs::current_path(before);
    static_cast<void>(cache.build(ctx, test::storing("1")));
    cache.flush();
    CHECK_FALSE(test::fs::is_empty(root / "here"));
}

TEST_CASE_METHOD(test::with_cache, "the size limit evicts what was used longest ago") {
    cached(test::storing("1"));
    const test::fs::path used = entries().at(0);
    const std::uintmax_t size = test::fs::file_size(used);
    make_older(used, 9);
    const auto plant = [&](const char* name, int hours) {
        test::write_bytes(folder / name, std::string(size, 'x'));
        make_older(folder / name, hours);
        return folder / name;
    };
    const auto oldest = plant("00000000000000aa.clpp", 8);
    const auto newer = plant("00000000000000bb.clpp", 7);
    const auto abandoned = plant("00000000000000cc.clpp-tmp", 2);
    const std::vector kept{used,
                           newer,
                           plant("00000000000000dd.clpp-tmp", 0),
                           plant("notes.clpp", 99),
                           plant("00000000000000ee.txt", 99),
                           plant("00000000000000ff.clpp.bak", 99)};

    const clpp::program_cache cache{folder, 3 * size + size / 2};
    static_cast<void>(cache.build(ctx, test::storing("1"))); // The hit makes it the newest.
    static_cast<void>(cache.build(ctx, test::storing("2")));
    cache.flush();

    CHECK(cache.stats().evicted == 1);
    CHECK_FALSE(test::fs::exists(oldest));
    CHECK_FALSE(test::fs::exists(abandoned));
    for (const test::fs::path& file : kept) {
        CHECK(test::fs::exists(file));
    }
}

TEST_CASE_METHOD(test::with_cache, "an entry over the size limit is not kept") {
    const clpp::program_cache cache{folder, 100};
    CHECK(run(cache.build(ctx, test::storing("1"))) == 1);
    cache.flush();
    CHECK(entries().empty());
    CHECK(test::has(cache.stats().last_problem, "size limit"));
}

#ifdef __linux__
TEST_CASE("the default folder is the usual one") {
    const test::scoped_variable home{"HOME", "/home/me"};
    const test::scoped_variable relative{"XDG_CACHE_HOME", "not/absolute"};
    CHECK(clpp::program_cache::default_folder() == "/home/me/.cache/clpp");
    const test::scoped_variable chosen{"XDG_CACHE_HOME", "/fast/"};
    CHECK(clpp::program_cache{}.folder() == "/fast/clpp");
}
#endif

#ifndef _WIN32
TEST_CASE_METHOD(test::with_cache, "entries are private and others are not trusted") {
    using test::fs::perms;
    cached(test::storing("1"));
    const test::fs::path file = entries().at(0);
    for (const test::fs::path& made : {file, folder, folder.parent_path()}) {
        CHECK((test::fs::status(made).permissions() & (perms::group_all | perms::others_all)) ==
              perms::none);
    }
    test::fs::permissions(file, perms::all);
    cached(test::storing("1"));
    CHECK(stats.rejected == 1);
    CHECK(test::has(stats.last_problem, "another user"));
}
#endif
