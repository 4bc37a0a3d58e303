// Sorts a clpp buffer with Boost.Compute, reads one of its vectors with clpp, and checks the
// reference counts.
#define CL_TARGET_OPENCL_VERSION 120

#include "expect.hpp"

#include <clpp.hpp>

#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/core.hpp>
#include <boost/compute/utility/program_cache.hpp>

#include <cstddef>
#include <iostream>
#include <vector>

namespace compute = boost::compute;

namespace {

cl_uint owners(const clpp::buffer<int>& memory) {
    return memory.get_info<CL_MEM_REFERENCE_COUNT>();
}

// No command uses this buffer: a driver may hold references of its own for those.
void count_references(const clpp::context& ctx) {
    const clpp::buffer<int> ours{ctx, 4};
    {
        const compute::buffer theirs{ours.get()}; // Boost.Compute retains unless told not to.
        expect(owners(ours) == 2, "Boost.Compute shares the buffer");

        auto again = clpp::buffer<int>::retain(theirs.get());
        expect(again == ours && owners(ours) == 3, "retain shares it back");

        const compute::buffer moved{again.detach(), /*retain=*/false};
        expect(owners(ours) == 3, "detach gives our reference away");
    }
    expect(owners(ours) == 1, "each reference was released once");
}

} // namespace

int main() try {
    const clpp::context ctx{clpp::default_device()};
    const clpp::queue q{ctx};
    compute::command_queue their_queue{q.get()};
    count_references(ctx);

    const auto ours = clpp::make_buffer(ctx, std::vector{3, 1, 2});
    const compute::buffer shared{ours.get()};
    compute::sort(compute::make_buffer_iterator<int>(shared, 0),
                  compute::make_buffer_iterator<int>(shared, ours.size()), their_queue);
    expect(q.read(ours) == std::vector{1, 2, 3}, "Boost.Compute sorted our buffer");

    // The buffer of a compute::vector may be longer than the vector.
    const compute::vector<int> theirs(std::size_t{2}, 7, their_queue);
    const auto view = clpp::buffer<int>::retain(theirs.get_buffer().get()).slice(0, theirs.size());
    expect(q.read(view) == std::vector{7, 7}, "clpp reads their vector");

    // Boost.Compute keeps its programs in a global, and not every driver can be called at exit.
    compute::program_cache::get_global_cache(their_queue.get_context())->clear();
    std::cout << "The results and the reference counts are right.\n";
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
