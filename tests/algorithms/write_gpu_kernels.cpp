// Writes the algorithms' OpenCL C for a GPU that is not at hand, for tools/check-gpus:
//
//   write_gpu_kernels gfx1030|gfx906|tgllp FOLDER
//
// The calls are made on the default device, with that GPU's profile. A program's text is known
// whether or not that device can build it.
#include <clpp.hpp>
#include <clpp/algorithms.hpp>
#include <clpp/detail/algorithms/device_profile.ipp>

#include <exception>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <string>

namespace {

using clpp::algorithms;
using clpp::detail::back_end;

const std::map<std::string, clpp::detail::sub_group_facts> gpus{
    {"gfx1030", {back_end::amdgcn, 32, true, true, false}},
    {"gfx906", {back_end::amdgcn, 64, true, true, false}},
    {"tgllp", {back_end::khronos, 16, true, true, true}},
};

struct kernel_writer {
    clpp::context ctx{clpp::default_device()};
    clpp::queue q{ctx};
    clpp::detail::device_profile profile;
    std::filesystem::path folder;

    void write(const std::string& name, const std::function<void(const algorithms&)>& call) const {
        const algorithms alg = clpp::detail::make_algorithms(q, profile);
        try {
            call(alg);
        } catch (const clpp::build_error&) { // NOLINT(bugprone-empty-catch): the text is listed.
        }
        int index = 0;
        for (const std::string& text : alg.sources()) {
            std::ofstream{folder / (name + "_" + std::to_string(index++) + ".cl")} << text;
        }
    }

    template <class T>
    void write_all(const std::string& type) const {
        const auto xs = q.filled(100, T{1});
        const auto ys = q.filled(100, T{1});
        const auto keys = q.filled(100, T{1});
        const auto out = q.filled(100, T{1});
        const auto indices = q.filled(100, 0U);
        const auto is_large = [](auto x) { return x > 5; };
        const auto by_merging = [](auto a, auto b) { return !(a >= b); };
        const auto greatest = [](auto a, auto b) { return clpp::select(a < b, b, a); };
        const auto add = [&](const char* name, const auto& call) { write(name + type, call); };
        add("transform_", [&](auto& alg) { alg.transform(xs, ys, out, std::plus{}); });
        add("sum_", [&](auto& alg) { alg.reduce(xs); });
        add("reduce_", [&](auto& alg) { alg.reduce(xs, T{}, greatest); });
        add("min_element_", [&](auto& alg) { alg.min_element(xs); });
        add("inclusive_scan_", [&](auto& alg) { alg.inclusive_scan(xs, out); });
        add("exclusive_scan_", [&](auto& alg) { alg.exclusive_scan(xs, out); });
        add("copy_if_", [&](auto& alg) { alg.copy_if(xs, out, is_large); });
        add("stable_partition_", [&](auto& alg) { alg.stable_partition(xs, is_large); });
        add("unique_", [&](auto& alg) { alg.unique(xs); });
        add("reduce_by_key_", [&](auto& alg) { alg.reduce_by_key(xs, ys, keys, out); });
        add("histogram_", [&](auto& alg) { alg.histogram(xs, indices); });
        add("lower_bound_", [&](auto& alg) { alg.lower_bound(xs, ys, indices); });
        add("find_if_", [&](auto& alg) { alg.find_if(xs, is_large); });
        add("minmax_element_", [&](auto& alg) { alg.minmax_element(xs); });
        add("scan_by_key_", [&](auto& alg) { alg.inclusive_scan_by_key(xs, ys, out); });
        add("reduce_each_", [&](auto& alg) { alg.reduce_each(xs | clpp::views::chunk(1), out); });
        add("sort_each_", [&](auto& alg) { alg.sort_each(xs | clpp::views::segments(indices)); });
        // Bins of floats would be written with doubles if this device has them, and not all GPUs
        // do.
        add("reduce_by_index_",
            [&](auto& alg) { alg.reduce_by_index(indices, xs, q.filled(9, 0)); });
        add("merge_", [&](auto& alg) { alg.merge(xs.part(0, 50), ys.part(0, 50), out); });
        add("set_difference_", [&](auto& alg) { alg.set_difference(xs, ys, out); });
        add("top_k_", [&](auto& alg) { alg.top_k(xs, out); });
        add("nth_element_", [&](auto& alg) { alg.nth_element(xs, 1); });
        add("shuffle_", [&](auto& alg) { alg.shuffle(xs, 1); });
        add("random_", [&](auto& alg) { alg.copy(clpp::views::random(100, 1), out); });
        add("sort_", [&](auto& alg) { alg.sort(xs); });
        add("sort_by_key_", [&](auto& alg) { alg.sort_by_key(xs, ys); });
        add("sort_indices_", [&](auto& alg) { alg.sort_by_key(xs, indices); });
        add("merge_sort_", [&](auto& alg) { alg.sort(xs, by_merging); });
        add("merge_sort_views_", [&](auto& alg) {
            alg.sort_by_key(xs | clpp::views::reverse, ys | clpp::views::reverse, by_merging);
        });
        add("merge_sort_by_key_", [&](auto& alg) { alg.sort_by_key(xs, ys, by_merging); });
    }
};

} // namespace

int main(int argc, char** argv) try {
    if (argc != 3 || !gpus.contains(argv[1])) {
        std::cerr << "Usage: write_gpu_kernels gfx1030|gfx906|tgllp FOLDER\n";
        return 2;
    }
    const kernel_writer writer{.profile = {.sub_groups = gpus.at(argv[1])}, .folder = argv[2]};
    writer.write_all<cl_uchar>("uchar");
    writer.write_all<cl_short>("short");
    writer.write_all<cl_uint>("uint");
    writer.write_all<cl_float>("float");
    writer.write_all<cl_long>("long");
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
