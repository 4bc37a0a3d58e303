// The passes of the two sorts, over plain memory. Each is built first, and can then run.
#pragma once

#include <clpp/detail/algorithms/kernels/merge_cl.ipp>
#include <clpp/detail/algorithms/kernels/radix_cl.ipp>
#include <clpp/detail/algorithms/kernels/sweep_cl.ipp>
#include <clpp/detail/algorithms/sum_job.ipp>

#include <algorithm>
#include <bit>
#include <optional>

namespace clpp::detail {

/// Gives a job the ranges between which its passes move keys and values.
inline void add_sorted_ranges(job& sorting, const plain_range& keys,
                              const std::optional<plain_range>& values) {
    algorithm_call& call = sorting.call();
    sorting.add("keys", keys);
    sorting.add("spare_keys", call.reserve(scratch::spare_keys, keys.type, sorting.size()));
    sorting.define("PAIRS", values ? 1 : 0);
    if (values) {
        sorting.add("values", *values);
        sorting.add("spare_values",
                    call.reserve(scratch::spare_values, values->type, sorting.size()));
    }
}

/// For a recording that has "precedes".
class merge_sort {
public:
    merge_sort(algorithm_call& call, const recording& code, const plain_range& keys,
               const std::optional<plain_range>& values)
        : sorting_{call, code, keys.memory.size(), tiling_for_merge(call.profile())},
          // The keys end where they began, so the last pass may only copy.
          passes_{static_cast<cl_uint>(
              round_up(static_cast<std::size_t>(std::bit_width(sorting_.size() - 1)), 2))},
          splits_{call.reserve(scratch::table, element_type_of<cl_uint>,
                               sorting_.tiles().tiles(sorting_.size()))},
          spoiled_{call.reserve(scratch::surveyed, element_type_of<cl_uint>, passes_ + 1)} {
        add_sorted_ranges(sorting_, keys, values);
        sorting_.add("splits", splits_);
        sorting_.add("spoiled", spoiled_);
        sorting_.include({kernels::merge});
        sorting_.build();
    }

    void run() {
        sorting_.call().clear(splits_.memory.bytes);
        sorting_.call().clear(spoiled_.memory.bytes);
        for (cl_uint pass = 0; pass < passes_; ++pass) {
            sorting_.launch("merge_runs", sorting_.groups_for(sorting_.size()), pass);
        }
        sorting_.launch("undo_spoiled_pass", sorting_.tiles().tiles(sorting_.size()), passes_);
    }

private:
    job sorting_;
    cl_uint passes_;
    plain_range splits_;
    plain_range spoiled_;
};

/// For numbers as keys, with values of at most 8 bytes.
class radix_sort {
public:
    radix_sort(algorithm_call& call, const plain_range& keys,
               const std::optional<plain_range>& values, bool is_descending)
        : sorting_{call, no_callables_, keys.memory.size(),
                   tiling_for_radix(call.profile(), keys.type.size,
                                    values ? values->type.size : 0)},
          passes_{
              static_cast<cl_uint>((std::max)(8 / digit_bits() * keys.type.size, std::size_t{2}))},
          surveyed_{call.reserve(scratch::surveyed, element_type_of<cl_uint>,
                                 2 + (std::size_t{passes_} << digit_bits()))} {
        const std::size_t key_size = keys.type.size;
        add_sorted_ranges(sorting_, {keys.memory, unsigned_type(key_size)}, values);
        sorting_.add("surveyed", surveyed_);
        sorting_.alias("bits_t", unsigned_type((std::max)(key_size, sizeof(cl_uint))));
        sorting_.define("DIGIT_BITS", digit_bits());
        sorting_.define("PASSES", passes_);
        sorting_.define("DESCENDING", is_descending ? 1 : 0);
        sorting_.define("SIGNED", keys.type.kind == number_kind::signed_integer ? 1 : 0);
        sorting_.define("EXPONENT_BITS", keys.type.kind != number_kind::floating ? 0
                                         : key_size == 2                         ? 5
                                         : key_size == 4                         ? 8
                                                                                 : 11);
        if (path() == algorithm_path::warps) {
            plan_sweeps();
        } else {
            plan_counted_passes(key_size + (values ? values->type.size : 0));
        }
        sorting_.build();
    }

    radix_sort(const radix_sort&) = delete;
    radix_sort& operator=(const radix_sort&) = delete;
    ~radix_sort() = default;

    void run() {
        sorting_.call().clear(surveyed_.memory.bytes);
        sorting_.launch("survey", sorting_.shares_for(sorting_.size()),
                        static_cast<cl_uint>(groups_ << digit_bits()));
        for (cl_uint pass = 0; pass < passes_; ++pass) {
            if (table_scan_) {
                sorting_.launch("count_digits", groups_, pass);
                table_scan_->scan();
            }
            sorting_.launch(mover_, groups_, pass);
        }
    }

private:
    [[nodiscard]] algorithm_path path() const noexcept { return sorting_.tiles().path; }
    [[nodiscard]] std::size_t digit_bits() const noexcept {
        return path() == algorithm_path::portable ? 4 : 8;
    }

    void plan_sweeps() {
        const tiling& large = sorting_.tiles();
        const tiling lesser{large.path, large.group, 4};
        const bool is_small =
            large.tiles(sorting_.size()) < sorting_.call().profile().compute_units / 2;
        mover_ = is_small ? "sweep_small" : "sweep";
        groups_ = (is_small ? lesser : large).tiles(sorting_.size());
        // A word of the status has two flags beside a place.
        const bool fits_32_bits = sorting_.size() + large.group * large.items < std::size_t{1}
                                                                                    << 30U;
        sorting_.add("table",
                     sorting_.call().reserve(scratch::table, unsigned_type(fits_32_bits ? 4 : 8),
                                             2 * groups_ << digit_bits()));
        sorting_.define("SMALL_ITEMS", lesser.items);
        sorting_.include({kernels::radix, kernels::group_scan, kernels::sweep});
    }

    void plan_counted_passes(std::size_t element_size) {
        groups_ = sorting_.groups_for(sorting_.size());
        const plain_range table = sorting_.call().reserve(scratch::table, element_type_of<cl_uint>,
                                                          groups_ << digit_bits());
        sorting_.add("table", table);
        if (path() == algorithm_path::serial) {
            sorting_.define("BATCH", radix_batch_size(sorting_.call().profile(), element_size));
            sorting_.include({kernels::radix, kernels::serial_radix});
        } else {
            sorting_.include({kernels::radix, kernels::group_scan, kernels::portable_radix});
        }
        table_scan_.emplace(
            sum_job{sorting_.call(),
                    no_callables_,
                    table.memory.size(),
                    {sizeof(cl_uint), sizeof(cl_uint), true},
                    sum_job::use::scan,
                    {kernels::table_elements, kernels::plain_weights, kernels::inclusive_scan}});
        table_scan_->add("table", table);
        table_scan_->build();
    }

    recording no_callables_;
    job sorting_;
    cl_uint passes_;
    plain_range surveyed_;
    std::size_t groups_ = 0;
    std::string_view mover_ = "scatter_digits";
    std::optional<sum_job> table_scan_;
};

} // namespace clpp::detail
