// The same three algorithms with Boost.Compute, from the headers of those alone.
#define CL_TARGET_OPENCL_VERSION 300
#include <boost/compute/algorithm/inclusive_scan.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/container/vector.hpp>

#include <vector>

namespace compute = boost::compute;

int main() {
    compute::command_queue q = compute::system::default_queue();
    const std::vector host{3, 1, 2};
    compute::vector<int> values{host.begin(), host.end(), q};
    compute::sort(values.begin(), values.end(), q);
    compute::inclusive_scan(values.begin(), values.end(), values.begin(), q);
    int total = 0;
    compute::reduce(values.begin(), values.end(), &total, q);
    return total == 10 ? 0 : 1;
}
