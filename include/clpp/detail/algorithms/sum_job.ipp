// The launches of a reduction or a scan: one with warps, and otherwise level by level.
#pragma once

#include <clpp/detail/algorithms/job.ipp>
#include <clpp/detail/algorithms/kernels/one_pass_cl.ipp>
#include <clpp/detail/algorithms/kernels/sum_recipes_cl.ipp>
#include <clpp/detail/algorithms/kernels/sums_cl.ipp>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace clpp::detail {

/// What the host must know of a recipe's types.
struct sum_shape {
    std::size_t size;      ///< Of `sum_t`.
    std::size_t item_size; ///< Of `item_t`.
    bool is_exact;         ///< Whether the sums are the same in any grouping.
};

/// For at least one element.
class sum_job : public job {
public:
    /// `select` is `both`, for the recipe kernels::counting. `add_integers` is `reduce`, for a
    /// recording that has the function "no_sum".
    enum class use : std::uint8_t { reduce, add_integers, scan, both, select };

    sum_job(algorithm_call& its_call, const recording& code, std::size_t elements,
            const sum_shape& shape, use wanted, std::initializer_list<std::string_view> recipe)
        : job{its_call, code, elements, tiling_of(its_call.profile(), shape, wanted)},
          groups_{tiles().tiles(elements)} {
        define("REDUCES", wanted != use::scan ? 1 : 0);
        define("SCANS", wanted >= use::scan ? 1 : 0);
        define("EXACT", shape.is_exact ? 1 : 0);
        include(recipe);
        if (takes_votes(call().profile(), shape, wanted)) {
            include({kernels::group_scan, kernels::look_back, kernels::one_pass_selection});
        } else if (is_one_pass() && wanted == use::add_integers) {
            include({kernels::group_scan, kernels::look_back, kernels::one_pass_integer_sum});
            groups_ = (std::min)(groups_, 64 * call().profile().compute_units);
        } else if (is_one_pass()) {
            include({kernels::group_scan, kernels::look_back, kernels::group_tiles,
                     kernels::one_pass_sums});
        } else if (tiles().path == algorithm_path::portable) {
            include({kernels::group_scan, kernels::group_tiles, kernels::portable_sums,
                     kernels::level_kernels});
        } else {
            include({kernels::serial_sums, kernels::level_kernels});
        }
        sums_ = is_one_pass() ? reserve_status(shape) : reserve_levels(shape);
    }

    void reduce() {
        if (is_one_pass()) {
            run_one_pass("reduce_elements");
            return;
        }
        for (std::size_t level = 0; level < levels_.size(); ++level) {
            run(level == 0 ? "reduce_elements" : "reduce_sums", level);
        }
    }

    void scan() {
        if (is_one_pass()) {
            run_one_pass("scan_elements");
            return;
        }
        for (std::size_t level = 0; level + 1 < levels_.size(); ++level) {
            run(level == 0 ? "reduce_elements" : "reduce_sums", level);
        }
        for (std::size_t level = levels_.size(); level-- != 0;) {
            run(level == 0 ? "scan_elements" : "scan_sums", level);
        }
    }

private:
    /// The elements, or the sums of the tiles of the level below. The last level is one tile.
    struct level_of_sums {
        cl_uint from;
        cl_uint size;
    };

    static bool takes_votes(const device_profile& profile, const sum_shape& shape,
                            use wanted) noexcept {
        return wanted == use::select && selects_by_votes(profile, shape.item_size);
    }

    static tiling tiling_of(const device_profile& profile, const sum_shape& shape,
                            use wanted) noexcept {
        return takes_votes(profile, shape, wanted)
                   ? tiling_for_votes(shape.item_size)
                   : tiling_for_sums(profile, shape.size, shape.item_size, shape.is_exact,
                                     wanted >= use::scan);
    }

    [[nodiscard]] bool is_one_pass() const noexcept {
        return tiles().path == algorithm_path::warps;
    }

    /// The tree of kernels::look_back.
    buffer_bytes reserve_status(const sum_shape& shape) {
        const std::size_t count = tiles().tiles(size());
        const std::size_t nodes = count + 4 * (count / 32 + 1);
        const std::size_t words = nodes * divide_up(shape.size, sizeof(cl_uint));
        return call().reserve(scratch::status, element_type_of<cl_ulong>, words).memory.bytes;
    }

    buffer_bytes reserve_levels(const sum_shape& shape) {
        std::size_t sums = 0;
        levels_.push_back({0, static_cast<cl_uint>(size())});
        while (tiles().tiles(levels_.back().size) > 1) {
            const std::size_t above = tiles().tiles(levels_.back().size);
            levels_.push_back({static_cast<cl_uint>(sums), static_cast<cl_uint>(above)});
            sums += above;
        }
        return call()
            .reserve(scratch::sums, element_type_of<cl_uchar>, sums * shape.size)
            .memory.bytes;
    }

    void run_one_pass(std::string_view name) {
        launch(name, groups_, sums_, call().number_next_pass());
    }

    void run(std::string_view name, std::size_t index) {
        const auto [from, count] = levels_[index];
        const cl_uint above = index + 1 < levels_.size() ? levels_[index + 1].from : CL_UINT_MAX;
        launch(name, groups_for(count), sums_, from, count, above);
    }

    std::size_t groups_; // For a launch in one pass.
    std::vector<level_of_sums> levels_;
    buffer_bytes sums_{};
};

} // namespace clpp::detail
