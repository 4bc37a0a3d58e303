// Sums any number of values. Each pass leaves one sum for each work-group, until one is left.
#include <clpp.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <iostream>
#include <numeric>
#include <vector>

constexpr const char* code = R"(
// Each work-item takes two values. The size of a work-group must be a power of two.
kernel void sum_groups(global const uint* in, uint n, global uint* out, local uint* own) {
    const size_t i = 2 * get_global_id(0);
    const size_t me = get_local_id(0);
    own[me] = (i < n ? in[i] : 0) + (i + 1 < n ? in[i + 1] : 0);
    for (size_t width = get_local_size(0) / 2; width > 0; width /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < width) own[me] += own[me + width];
    }
    if (me == 0) out[get_group_id(0)] = own[0];
})";

int main() try {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::queue q{ctx, dev};
    const clpp::kernel sum_groups{clpp::program{ctx, code}.build(), "sum_groups"};

    // The sizes of `out` and `own` depend on the work-group size, so it is chosen here.
    const std::size_t largest = sum_groups.get_work_group_info<CL_KERNEL_WORK_GROUP_SIZE>(dev);
    const std::size_t group = std::bit_floor(std::min<std::size_t>(largest, 64));

    const auto sum = [&](clpp::buffer<const cl_uint> values) -> cl_uint {
        while (values.size() > 1) {
            const auto n = static_cast<cl_uint>(values.size());
            const clpp::buffer<cl_uint> sums{ctx, (n + 2 * group - 1) / (2 * group)};
            q.launch(sum_groups, clpp::range{sums.size() * group}.local(group), values, n, sums,
                     clpp::local<cl_uint>{group});
            values = sums; // The old buffer lives until the launch is over.
        }
        return values.empty() ? 0 : q.read(values)[0];
    };

    std::cout << dev.get_info<CL_DEVICE_NAME>() << '\n';
    bool right = true;
    for (const std::size_t size : {0U, 1U, 2U, 127U, 128U, 129U, 16'411U}) {
        std::vector<cl_uint> host(size);
        std::iota(host.begin(), host.end(), 1U);
        const cl_uint result = sum(clpp::make_buffer(ctx, host));
        const cl_uint expected = std::accumulate(host.begin(), host.end(), 0U);
        std::cout << size << " values: " << result << ", on the host " << expected << '\n';
        right &= result == expected;
    }
    return right ? 0 : 1;
} catch (const clpp::error& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
