// Globals are made before the driver is loaded, and so destroyed after the driver's own.
#include "pipeline.hpp"

namespace {
pipeline filled_in_main;
pipeline filled_before_main;
const bool ran_before_main = filled_before_main.run();
} // namespace

int main() {
    static pipeline local_static;
    return ran_before_main && filled_in_main.run() && local_static.run() && run_in_library() ? 0
                                                                                             : 1;
}
