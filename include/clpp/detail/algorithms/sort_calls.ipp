#pragma once

#include <clpp/detail/algorithms/kernels/merge_cl.ipp>
#include <clpp/detail/algorithms/kernels/radix_cl.ipp>
#include <clpp/detail/algorithms/kernels/sweep_cl.ipp>
#include <clpp/detail/algorithms/map_job.ipp>
#include <clpp/detail/algorithms/sort_calls.hpp>
#include <clpp/detail/algorithms/sum_job.ipp>

#include <algorithm>
#include <bit>
#include <optional>

namespace clpp::detail {

/// Gives a job the ranges between which its passes move keys and values.
inline void add_sorted_ranges(job& sorting, const device_range& keys, const device_range* values) {
    sorting.add("keys", keys);
    sorting.add("spare_keys", sorting.call().reserve(scratch::spare_keys, keys.type, keys.size()));
    sorting.define("PAIRS", values != nullptr ? 1 : 0);
    if (values != nullptr) {
        sorting.add("values", *values);
        sorting.add("spare_values",
                    sorting.call().reserve(scratch::spare_values, values->type, keys.size()));
    }
}

inline void merge_sort(algorithm_call& call, const tape& code, const device_range& keys,
                       const device_range* values) {
    job sorting{call, code, keys.size(), tiling_for_merge(call.profile())};
    add_sorted_ranges(sorting, keys, values);
    // The keys end where they began, so the last pass may only copy.
    const auto needed = static_cast<cl_uint>(std::bit_width(keys.size() - 1));
    const cl_uint passes = needed + needed % 2;
    const device_range splits =
        call.reserve(scratch::table, element_type_of<cl_uint>, sorting.tiles().tiles(keys.size()));
    const device_range spoiled =
        call.reserve(scratch::surveyed, element_type_of<cl_uint>, passes + 1);
    sorting.add("splits", splits);
    sorting.add("spoiled", spoiled);
    sorting.include({kernels::merge});
    sorting.build();
    call.clear(splits.bytes);
    call.clear(spoiled.bytes);
    for (cl_uint pass = 0; pass < passes; ++pass) {
        sorting.launch("merge_runs", sorting.groups_for(keys.size()), pass);
    }
    sorting.launch("undo_spoiled_pass", sorting.tiles().tiles(keys.size()), passes);
}

inline const element_type* unsigned_type(std::size_t size) noexcept {
    return size == 1   ? element_type_of<cl_uchar>
           : size == 2 ? element_type_of<cl_ushort>
           : size == 4 ? element_type_of<cl_uint>
                       : element_type_of<cl_ulong>;
}

/// A tape whose callables, in the given roles, all pass on one `uint` or add two.
inline tape plain_uint_tape(bool with_sums) {
    const element_type* const type = element_type_of<cl_uint>;
    tape code;
    for (const std::string_view role : {"transform", "deliver"}) {
        code.begin(role);
        code.end(code.add_parameter(type));
    }
    if (with_sums) {
        code.begin("combine");
        code.end(code.add_formula(type, "$0 + $1",
                                  {code.add_parameter(type), code.add_parameter(type)}));
    }
    return code;
}

/// For numbers as keys, with values of at most 8 bytes.
class radix_sort {
public:
    radix_sort(algorithm_call& call, const device_range& keys, const device_range* values,
               bool is_descending)
        : sorting_{call, no_callables_, keys.size(),
                   tiling_for_radix(call.profile(), keys.type->size,
                                    values != nullptr ? values->type->size : 0)},
          passes_{
              static_cast<cl_uint>((std::max)(8 * keys.type->size / digit_bits(), std::size_t{2}))},
          surveyed_{call.reserve(scratch::surveyed, element_type_of<cl_uint>,
                                 2 + (std::size_t{passes_} << digit_bits()))} {
        const std::size_t key_size = keys.type->size;
        add_sorted_ranges(sorting_, {keys.bytes, unsigned_type(key_size)}, values);
        sorting_.add("surveyed", surveyed_);
        sorting_.alias("bits_t", unsigned_type((std::max)(key_size, sizeof(cl_uint))));
        sorting_.define("DIGIT_BITS", digit_bits());
        sorting_.define("PASSES", passes_);
        sorting_.define("DESCENDING", is_descending ? 1 : 0);
        sorting_.define("SIGNED", keys.type->kind == number_kind::signed_integer ? 1 : 0);
        sorting_.define("EXPONENT_BITS", keys.type->kind != number_kind::floating ? 0
                                         : key_size == 2                          ? 5
                                         : key_size == 4                          ? 8
                                                                                  : 11);
        if (path() == algorithm_path::warps) {
            plan_sweeps();
        } else {
            plan_counted_passes(key_size + (values != nullptr ? values->type->size : 0));
        }
        sorting_.build();
    }

    void run() {
        sorting_.call().clear(surveyed_.bytes);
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
        const device_range table = sorting_.call().reserve(scratch::table, element_type_of<cl_uint>,
                                                           groups_ << digit_bits());
        sorting_.add("table", table);
        if (path() == algorithm_path::serial) {
            sorting_.define("BATCH", radix_batch_size(sorting_.call().profile(), element_size));
            sorting_.include({kernels::radix, kernels::serial_radix});
        } else {
            sorting_.include({kernels::radix, kernels::group_scan, kernels::portable_radix});
        }
        sums_ = plain_uint_tape(true);
        table_scan_.emplace(plan_scan(sorting_.call(), sums_, table, table, table.type, false));
    }

    tape no_callables_;
    tape sums_;
    job sorting_;
    cl_uint passes_;
    device_range surveyed_;
    std::size_t groups_ = 0;
    std::string_view mover_ = "scatter_digits";
    std::optional<sum_job> table_scan_;
};

/// Large values are moved once, after their indices have been sorted in their place.
inline void radix_sort_by_order(algorithm_call& call, const device_range& keys,
                                const device_range& values, bool is_descending) {
    const device_range order = call.reserve(scratch::order, element_type_of<cl_uint>, keys.size());
    const device_range unsorted = call.reserve(scratch::unsorted, values.type, keys.size());
    const tape code = plain_uint_tape(false);
    job numbering = plan_map(call, code, kernels::iota, keys.size(), sizeof(cl_uint));
    numbering.add("output", order);
    job gathering = plan_indexed(call, code, kernels::gather, order, unsorted, values);
    gathering.build();
    radix_sort sorting{call, keys, &order, is_descending};

    run_map(numbering);
    call.copy(values, unsorted);
    sorting.run();
    run_map(gathering, keys.size());
}

CLPP_DETAIL_BODY void run_sort(engine& shared, const tape& code, const device_range& keys,
                               const device_range* values) {
    run_algorithm(
        shared, values != nullptr ? "clpp::algorithms::sort_by_key" : "clpp::algorithms::sort",
        [&](algorithm_call& call) {
            call.require_ranges({}, {&keys, values});
            if (values != nullptr) {
                call.require_size(*values, "range of values", keys.size(), "range of keys");
            }
            if (keys.size() == 0) {
                return;
            }
            const std::optional<bool> is_descending =
                keys.type->is_number() ? code.is_greater("precedes") : std::nullopt;
            if (!is_descending) {
                merge_sort(call, code, keys, values);
            } else if (values != nullptr && values->type->size > sizeof(cl_ulong)) {
                radix_sort_by_order(call, keys, *values, *is_descending);
            } else {
                radix_sort{call, keys, values, *is_descending}.run();
            }
        });
}

} // namespace clpp::detail
