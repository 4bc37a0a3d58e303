// Succeeds if what is embedded is what load_source reads.
#include "compare_kernels.hpp"
#include "handed.hpp"
#include "sub/kernels.hpp"

#include <clpp.hpp>

#include <iostream>
#include <string>

clpp::source other();

namespace {

/// The macros for `#pragma once` are named after a file's place, so they are numbered here.
std::string comparable(std::string text) {
    constexpr std::size_t length = sizeof "CLPP_ONCE_" - 1 + 16;
    for (std::size_t at = 0, n = 0; (at = text.find("CLPP_ONCE_")) != std::string::npos; ++n) {
        for (const std::string macro = text.substr(at, length); at != std::string::npos;
             at = text.find(macro)) {
            text.replace(at, length, std::to_string(n));
        }
    }
    return text;
}

int run(const clpp::source& code) {
    const clpp::context ctx{clpp::default_device()};
    const clpp::queue q{ctx};
    const clpp::buffer<int> out{ctx, 1};
    q.launch(clpp::kernel{clpp::program{ctx, code}.build(), "k"}, clpp::range{1}, out);
    return q.read(out).at(0);
}

} // namespace

int main() {
    const clpp::source links = clpp::load_source("kernels/links.cl", "lib \xC3\xA9");
    if (comparable(my::kernels::links_cl.text()) != comparable(links.text())) {
        std::cerr << "Embedded:\n" << my::kernels::links_cl.text() << "Loaded:\n" << links.text();
        return 1;
    }
    const clpp::source both{other(), my::kernels::same_cl};
    if (comparable(both.text()).find("#ifndef 1") == std::string::npos) {
        std::cerr << "Two headers of one name are taken for one.\n";
        return 1;
    }
    if (const int sum = run({other(), handed::computed_cl}); sum != 54321) {
        std::cerr << "The files that were handed over give " << sum << '\n';
        return 1;
    }

    const clpp::source& embedded = my::kernels::_2_main_cl;
    const clpp::source loaded = clpp::load_source("kernels/2 main.cl", "lib \xC3\xA9");
    if (embedded.text() != loaded.text() || embedded.files() != loaded.files() ||
        embedded.files().size() != 5) {
        std::cerr << "Embedded:\n" << embedded.text().substr(0, 2000);
        return 1;
    }
    const bool empty_is_right =
        my::kernels::empty_cl.text() == clpp::load_source("kernels/empty.cl").text();
    bool loop_fails_to_build = false;
    try {
        run(compare_kernels::loop_cl);
    } catch (const clpp::error& failure) {
        loop_fails_to_build =
            std::string{failure.what()}.find("includes itself") != std::string::npos;
    }
    return empty_is_right && loop_fails_to_build ? 0 : 1;
}
