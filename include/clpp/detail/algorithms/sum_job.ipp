// The launches of a reduction or a scan: one if tiles may wait, and otherwise level by level.
#pragma once

#include <clpp/detail/algorithms/job.ipp>
#include <clpp/detail/algorithms/kernels/levels_cl.ipp>
#include <clpp/detail/algorithms/kernels/look_back_cl.ipp>
#include <clpp/detail/algorithms/kernels/selection_cl.ipp>
#include <clpp/detail/algorithms/kernels/sums_cl.ipp>
#include <clpp/detail/algorithms/kernels/work_group_cl.ipp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp::detail {

/// Whether the sums of a type are the same in any grouping.
inline bool is_exact(const recording& code, element_type type) {
    const auto members = code.members_of(type);
    return type.is_tuple()
               ? std::all_of(members.begin(), members.end(),
                             [&](const auto& member) { return is_exact(code, member.type); })
               : type.is_integer() || type.is_bool();
}

/// The size in the kernels of what a recorded function gives.
inline std::size_t size_of_result(const algorithm_call& call, const recording& code,
                                  std::string_view function) {
    return call.facts().size_of(code.result_of(function));
}

/// Adds the functions that make a pair of these two types and that take each out, under these
/// `names`. Returns the type of the pair.
inline element_type add_pair_functions(recording& code,
                                       const std::array<std::string_view, 3>& names,
                                       element_type one, element_type other) {
    const value_id first = code.begin(names[0], {one, other});
    code.end(code.add_tuple({first, first + 1}));
    const element_type pair = code.result_of(names[0]);
    code.end(code.add_tuple_member(code.begin(names[1], {pair}), 0));
    code.end(code.add_tuple_member(code.begin(names[2], {pair}), 1));
    return pair;
}

/// The same for the usual pair, of a count or an index and a `value`.
inline element_type add_pair_functions(recording& code, element_type value) {
    return add_pair_functions(code, {"make_pair", "first_of", "second_of"},
                              element_type_of<cl_uint>, value);
}

/// Its kernels are "reduce_elements" and "scan_elements", or others with
/// the same parameters.
class sum_job : public job {
public:
    /// `recipe` defines `sum_t`, `combine` and `finish`. The layers follow it, and then whatever is
    /// included later.
    sum_job(algorithm_call& its_call, const recording& code, std::size_t elements,
            const tiling& cut, bool scans, std::initializer_list<std::string_view> recipe)
        : job{its_call, code, elements, cut}, groups_{groups_for(elements)},
          sums_{cut.tiles(elements)} {
        define("SCANS", scans ? 1 : 0);
        include(recipe);
        include_group_layers();
        if (tiles().waits) {
            define_macros(list_streams(code));
            include({kernels::look_back});
        } else {
            include({kernels::levels, kernels::level_link});
        }
    }

    /// Sets the numbers of work-groups and of partial sums, for kernels that do not leave one sum
    /// for each tile.
    void regroup(std::size_t groups, std::size_t sums) noexcept {
        groups_ = groups;
        sums_ = sums;
    }

    /// Reserves the memory for sums of this size, and builds the program.
    void build(std::size_t sum_size) {
        status_ = tiles().waits ? reserve_tree(sum_size) : reserve_levels(sum_size);
        job::build();
    }

    void reduce() {
        launch_on_elements("reduce_elements");
        for (std::size_t level = 0; level < levels_.size(); ++level) {
            launch_on_level("reduce_sums", level);
        }
    }

    void scan() {
        if (!levels_.empty()) {
            launch_on_elements("reduce_elements");
        }
        scan_tile_sums();
        launch_on_elements("scan_elements");
    }

    void scan_tile_sums() {
        for (std::size_t level = 0; level + 1 < levels_.size(); ++level) {
            launch_on_level("reduce_sums", level);
        }
        for (std::size_t level = levels_.size(); level-- != 0;) {
            launch_on_level("scan_sums", level);
        }
    }

    void launch_on_elements(std::string_view name) { launch_with_sums(name, groups_); }

    void launch_with_sums(std::string_view name, std::size_t groups) {
        launch(name, groups, status_, tiles().waits ? call().number_next_pass() : cl_uint{0});
    }

private:
    /// The sums of the tiles of the level below. The last level is one tile.
    struct level_of_sums {
        cl_uint from;
        cl_uint size;
    };

    /// Defines FOR_STREAMS, which tells kernels::tile_loads what memory to prefetch.
    static std::string list_streams(const recording& code) {
        std::string macro = "#define FOR_STREAMS(action)";
        std::array<bool, recording::most_memories> is_listed{};
        for (const recording::function& read : code.functions()) {
            for (value_id value = read.first; value < read.end; ++value) {
                const recording::step& step = code[value];
                if (is_streamed(code, read, step) &&
                    !std::exchange(is_listed.at(step.detail), true)) {
                    append(macro, {" action(j->memory", step.detail, ")"});
                }
            }
        }
        return macro + "\n";
    }

    /// For kernels::look_back.
    buffer_bytes reserve_tree(std::size_t sum_size) {
        constexpr std::size_t most_upper_levels = 9;
        const std::size_t nodes =
            sums_ + (most_upper_levels * ((sums_ / tiles().sub_groups->width) + 1));
        const std::size_t words = nodes * divide_up(sum_size, sizeof(cl_uint));
        return call().reserve(scratch::status, element_type_of<cl_ulong>, words).memory.bytes;
    }

    buffer_bytes reserve_levels(std::size_t sum_size) {
        std::size_t all = 0;
        for (std::size_t count = sums_; count > 1; count = tiles().tiles(count)) {
            levels_.push_back({static_cast<cl_uint>(all), static_cast<cl_uint>(count)});
            all += count;
        }
        return call()
            .reserve(scratch::sums, element_type_of<cl_uchar>,
                     (std::max)(all, std::size_t{1}) * sum_size)
            .memory.bytes;
    }

    void launch_on_level(std::string_view name, std::size_t index) {
        const auto [from, count] = levels_[index];
        const cl_uint above = index + 1 < levels_.size() ? levels_[index + 1].from : CL_UINT_MAX;
        launch(name, groups_for(count), status_, from, count, above);
    }

    std::size_t groups_; // The number of work-groups that read the elements.
    std::size_t sums_;   // The number of partial sums that they leave.
    std::vector<level_of_sums> levels_;
    buffer_bytes status_{};
};

/// A job with the scan of sums_cl.ipp, for a recipe whose sums have the type `sum`.
inline sum_job plan_scan(algorithm_call& call, const recording& code, std::size_t size,
                         element_type sum, std::initializer_list<std::string_view> recipe) {
    const bool is_sum_exact = is_exact(code, sum);
    const tiling tiles =
        tiling_for_sums(call.profile(), call.facts().size_of(sum), is_sum_exact, true);
    sum_job scanning{call, code, size, tiles, true, recipe};
    if (tiles.is_serial()) {
        scanning.define("EXACT", is_sum_exact ? 1 : 0);
        scanning.include({kernels::serial_tile_sum, kernels::serial_reduce, kernels::serial_scan});
    } else {
        scanning.include({kernels::tile_sums});
    }
    return scanning;
}

/// A job with the kernels of selection_cl.ipp.
inline sum_job plan_selection(algorithm_call& call, const recording& code, std::size_t size,
                              std::size_t element_size, bool may_wait,
                              std::initializer_list<std::string_view> recipe) {
    const tiling tiles = tiling_for_compaction(call.profile(), element_size, sizeof(cl_uint), true,
                                               may_wait && call.profile().groups_may_wait);
    sum_job selecting{call, code, size, tiles, true, recipe};
    if (tiles.is_serial()) {
        selecting.include(
            {kernels::serial_tile_sum, kernels::serial_reduce, kernels::serial_selection});
    } else {
        selecting.include({kernels::choose_in_tile, kernels::tile_selection});
    }
    return selecting;
}

} // namespace clpp::detail
