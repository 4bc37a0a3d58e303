// Globals are made before the driver is loaded, and so destroyed after the driver's own.
#include "pipeline.hpp"
#include "support/drivers.hpp"

#include <cstdlib>
#include <iostream>

bool run_in_library();

namespace {
pipeline filled_in_main;
pipeline filled_before_main;
const bool ran_before_main = filled_before_main.run();
} // namespace

int main() {
    if (test::bug::unusable_at_exit.affects(clpp::default_device())) {
        std::cerr << "skipped: " << test::bug::unusable_at_exit.reason << '\n';
        std::_Exit(test::skip_status);
    }
    static pipeline local_static;
    return ran_before_main && filled_in_main.run() && local_static.run() && run_in_library() ? 0
                                                                                             : 1;
}
