// Passes handles and exceptions between a header-only library and one that links clpp::compiled.
#include "side.hpp"

#include <cstdio>

namespace {

bool expect(bool holds, const char* what) {
    if (!holds) {
        std::printf("failed: %s\n", what);
    }
    return holds;
}

bool take_turns(const side& one, const side& other) {
    const clpp::context ctx{clpp::default_device()};
    const clpp::queue q = one.make_queue(ctx);
    const clpp::kernel doubler = other.make_doubler(q);
    const clpp::buffer<int> values = one.make_buffer(q, 3);
    other.launch(q, doubler, values);
    const clpp::event done = one.launch(q, doubler, values);
    return expect(one.is_compiled != other.is_compiled, "the libraries are built in two ways") &&
           expect(other.read_after(q, done, values) == 12, "both launch one kernel") &&
           expect(one.catches(other, q, doubler), "one catches what the other throws");
}

} // namespace

int main() {
    const side compiled = compiled_side();
    const side header_only = header_only_side();
    return take_turns(compiled, header_only) && take_turns(header_only, compiled) ? 0 : 1;
}
