// Succeeds if what is embedded is what load_source reads.
#include "compare_kernels.hpp"
#include "sub/kernels.hpp"

#include <clpp/source.hpp>

#include <iostream>

int main() {
    const clpp::source& embedded = my::kernels::_2_main_cl;
    const clpp::source loaded = clpp::load_source("kernels/2 main.cl", "lib \xC3\xA9");
    if (embedded.text() != loaded.text() || embedded.files() != loaded.files() ||
        embedded.files().size() != 5) {
        std::cerr << "Embedded:\n" << embedded.text().substr(0, 2000);
        return 1;
    }
    const bool empty_is_right =
        my::kernels::empty_cl.text() == clpp::load_source("kernels/empty.cl").text();
    const bool loop_fails_to_build =
        compare_kernels::loop_cl.text().find("#error") != std::string::npos;
    return empty_is_right && loop_fails_to_build ? 0 : 1;
}
