// Compiled into two libraries, each with a kernels.cl of its own.
#include "embedded.hpp"
#include "kernels.cl.hpp"

#include <clpp.hpp>

#include <vector>

/// What the bound kernel gives, and what the embedded one does.
std::vector<int> LIBRARY(const clpp::context& ctx, const clpp::queue& q) {
    std::vector<kernels_cl::setting> settings(3);
    settings.back().gain = 1;
    const clpp::buffer<int> bound{ctx, 1};
    const clpp::buffer<int> embedded{ctx, 1};
    q.launch(kernels_cl::kernels{ctx}.mark, clpp::range{1}, bound, settings.back());
    q.launch(clpp::kernel{clpp::program{ctx, sources::kernels_cl}.build(), "mark"}, clpp::range{1},
             embedded, settings.back());
    return {q.read_at(bound, 0), q.read_at(embedded, 0)};
}
