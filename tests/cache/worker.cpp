// A process for process_test.cpp. Usage: cache_worker MODE FOLDER [NUMBER]
#include <clpp.hpp>
#include <clpp/detail/base/quirks.hpp>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include <sys/resource.h>
#include <unistd.h>

namespace {

constexpr const char* code = "kernel void k(global int* out) { *out = N; }";

// Made before the driver is loaded, and so destroyed after the driver's own globals.
std::optional<clpp::program_cache> global_cache;

clpp::build_options options_for(int value) { return clpp::build_options{}.define("N", value); }

bool gives(const clpp::context& ctx, const clpp::program& prog, int value) {
    const clpp::queue q{ctx};
    const clpp::buffer<int> out{ctx, 1};
    q.launch(clpp::kernel{prog, "k"}, clpp::range{1}, out);
    return q.read(out).at(0) == value;
}

/// Builds three programs, starting with any. No entry that it meets may be damaged.
bool fill(const clpp::context& ctx, const clpp::program_cache& cache, int first) {
    for (int i = first; i < first + 3; ++i) {
        if (!gives(ctx, cache.build(ctx, code, options_for(i % 3)), i % 3)) {
            return false;
        }
        cache.flush();
    }
    return cache.stats().last_problem.empty();
}

/// Builds one program, and has `begin_trouble` strike after the driver has written its own files.
bool store_in_trouble(const clpp::context& ctx, const clpp::program_cache& cache,
                      bool (*begin_trouble)()) {
    const bool stores_later = clpp::detail::has_quirk(
        ctx.devices().at(0).get(), clpp::detail::quirk::binary_compiles_every_kernel);
    const clpp::program warm = stores_later ? cache.build(ctx, code, options_for(7))
                                            : clpp::program{ctx, code}.build(options_for(7));
    if (!gives(ctx, warm, 7) || warm.get_info<CL_PROGRAM_BINARIES>().empty() || !begin_trouble()) {
        return false;
    }
    const clpp::program built = stores_later ? warm : cache.build(ctx, code, options_for(7));
    cache.flush();
    return gives(ctx, built, 7) && cache.stats().not_stored == 1 &&
           cache.stats().last_problem.starts_with("cannot write to");
}

/// Writing a file stops with SIGXFSZ after 100 bytes.
bool limit_files() {
    const rlimit no_core{0, 0};
    const rlimit small{100, 100};
    return setrlimit(RLIMIT_CORE, &no_core) == 0 && setrlimit(RLIMIT_FSIZE, &small) == 0;
}

bool die_writing() { return std::signal(SIGXFSZ, SIG_DFL) != SIG_ERR && limit_files(); }

bool fill_disk() { return std::signal(SIGXFSZ, SIG_IGN) != SIG_ERR && limit_files(); }

/// Permissions do not bind root.
bool obey_permissions() { return geteuid() != 0 || seteuid(65534) == 0; }

bool work(std::string_view mode, const char* folder, int number) {
    const clpp::context ctx{clpp::default_device()};
    const clpp::program_cache& cache = global_cache.emplace(folder);
    if (mode == "fill") {
        return fill(ctx, cache, number);
    }
    if (mode == "global") {
        return gives(ctx, cache.build(ctx, code, options_for(number)), number);
    }
    if (mode == "thread") { // The static object is made after the build, and dies before others.
        static const struct application {
            clpp::program_cache cache;
            clpp::program built;
        } app = [&] {
            const clpp::program_cache own{folder};
            return application{own, own.build(ctx, code, options_for(number))};
        }();
        const bool is_right = gives(ctx, app.built, number) &&
                              gives(ctx, cache.build(ctx, code, options_for(-number)), -number);
        std::thread{[&] { std::exit(is_right ? 0 : 1); }}.join();
    }
    const bool is_right = store_in_trouble(ctx, cache,
                                           mode == "die"    ? die_writing
                                           : mode == "full" ? fill_disk
                                                            : obey_permissions);
    _exit(is_right ? 0 : 1); // Sanitizers and coverage could not write their reports any more.
}

} // namespace

int main(int argc, char** argv) try {
    return argc >= 3 && work(argv[1], argv[2], argc > 3 ? std::stoi(argv[3]) : 0) ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
