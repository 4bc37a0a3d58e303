// A program that ships as one file: its kernel and the header that it includes are compiled in.
#include "embedded_kernels.hpp"

#include <clpp.hpp>

#include <iostream>
#include <vector>

int main() try {
    const clpp::context ctx{clpp::default_device()};
    const clpp::queue q{ctx};
    const auto prog = clpp::program{ctx, embedded_kernels::collatz_cl}.build(
        clpp::build_options{}.define("FIRST", 25));

    const clpp::buffer<cl_uint> steps{ctx, 4};
    q.launch(clpp::kernel{prog, "collatz"}, clpp::range{steps.size()}, steps);
    const std::vector<cl_uint> counted = q.read(steps);

    std::cout << "27 reaches 1 in " << counted[2] << " steps.\n";
    return counted == std::vector<cl_uint>{23, 10, 111, 18} ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
