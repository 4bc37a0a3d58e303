#include "hidden_library.hpp"

clpp::continuation hidden::watch(const clpp::event& awaited) {
    return awaited.then([](cl_int /*status*/) {});
}

void hidden::unwind_past_transfer(const clpp::queue& q, const clpp::event& ahead) {
    const auto reading = q.after(ahead).read(clpp::buffer<int>{q.get_info<CL_QUEUE_CONTEXT>(), 1});
    static_cast<void>(clpp::range{-1});
}
