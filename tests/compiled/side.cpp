// A user's library. It uses features of OpenCL 1.2 alone.
#define BUILDING_SIDE
#include "side.hpp"

#include <string_view>
#include <vector>

namespace {

clpp::queue make_queue(const clpp::context& ctx) { return clpp::queue{ctx}; }

clpp::kernel make_doubler(const clpp::queue& q) {
    clpp::program prog{q.get_info<CL_QUEUE_CONTEXT>(),
                       "kernel void twice(global int* values) { values[0] *= 2; }"};
    return {prog.build(), "twice"};
}

clpp::buffer<int> make_buffer(const clpp::queue& q, int value) {
    return clpp::make_buffer(q.get_info<CL_QUEUE_CONTEXT>(), std::vector{value});
}

// NOLINTBEGIN(performance-unnecessary-value-param): one side makes the copy and the other uses it.
clpp::event launch(const clpp::queue& q, clpp::kernel doubler, clpp::buffer<int> values) {
    return q.async().launch(doubler, clpp::range{1}, values);
}

int read_after(const clpp::queue& q, const clpp::event& done, clpp::buffer<int> values) {
    return q.after(done).read(values).get().at(0);
}
// NOLINTEND(performance-unnecessary-value-param)

void launch_wrongly(const clpp::queue& q, const clpp::kernel& doubler) {
    q.launch(doubler, clpp::range{1}, 1.0F);
}

bool catches(const side& other, const clpp::queue& q, const clpp::kernel& doubler) {
    try {
        other.launch_wrongly(q, doubler);
    } catch (const clpp::argument_error& failure) {
        return std::string_view{failure.what()}.find("values") != std::string_view::npos;
    }
    return false;
}

} // namespace

#ifdef CLPP_COMPILED
#define SIDE compiled_side
constexpr bool is_compiled = true;
#else
#define SIDE header_only_side
constexpr bool is_compiled = false;
#endif

side SIDE() {
    return {is_compiled, make_queue, make_doubler,   make_buffer,
            launch,      read_after, launch_wrongly, catches};
}
