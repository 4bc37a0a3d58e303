#include <clpp.hpp>

bool after_macros(const clpp::queue& q, const clpp::buffer<int>& one);
bool old_target(const clpp::queue& q, const clpp::buffer<int>& one);
bool after_opencl_hpp(const clpp::queue& q, const clpp::buffer<int>& one);
bool before_opencl_hpp(const clpp::queue& q, const clpp::buffer<int>& one);

// Named like parameters of clpp's, which must not be said to shadow them.
clpp::context ctx;
const int size = 1;

int main() {
    ctx = clpp::context{clpp::default_device()};
    const clpp::queue q{ctx};
    const clpp::buffer<int> one{ctx, size};
    bool agree = after_macros(q, one) && old_target(q, one);
#ifdef WITH_OPENCL_HPP
    agree = agree && after_opencl_hpp(q, one) && before_opencl_hpp(q, one);
#endif
    return agree ? 0 : 1;
}
