// Three algorithms with clpp.
#include <clpp.hpp>
#include <clpp/algorithms.hpp>

#include <vector>

int main() {
    const clpp::context ctx{clpp::default_device()};
    const clpp::algorithms alg{clpp::queue{ctx}};
    const auto values = clpp::make_buffer(ctx, std::vector{3, 1, 2});
    alg.sort(values);
    alg.inclusive_scan(values, values);
    return alg.reduce(values) == 10 ? 0 : 1;
}
