#pragma once

#include <clpp/detail/algorithms/sum_calls.hpp>
#include <clpp/detail/algorithms/sum_job.ipp>

#include <array>
#include <cstring>

namespace clpp::detail {

/// The one element that the kernels leave an algorithm's result in.
class result_cell {
public:
    result_cell(algorithm_call& call, const result_place& place)
        : call_{call}, place_{place},
          range_{place.on_device != nullptr ? *place.on_device
                                            : call.reserve(scratch::result, place.type, 1)} {
        if (range_.size() != 1) {
            fail<argument_error>(CL_INVALID_VALUE, call.name(),
                                 {"the range for the result has ", range_.size(),
                                  " elements, not 1; part(index, 1) takes one"});
        }
    }

    [[nodiscard]] const device_range& range() const noexcept { return range_; }
    [[nodiscard]] bool goes_to_host() const noexcept { return place_.on_device == nullptr; }

    /// For a result that needs no kernel.
    void set(const void* value) const {
        if (goes_to_host()) {
            std::memcpy(place_.on_host, value, place_.type->size);
        } else {
            call_.enqueue([&](const submission& to) { enqueue_fill(to, range_.bytes, value); });
        }
    }

    void set_to_zero() const {
        const cl_uint zero = 0;
        set(&zero);
    }

    /// After the kernels.
    void deliver() const {
        if (goes_to_host()) {
            call_.enqueue([&](const submission& to) {
                enqueue_blocking(to, [&](const submission& on) {
                    enqueue_read(on, range_.bytes, place_.on_host, 1);
                });
            });
        }
    }

    /// Throws unless all that a selection keeps fits in `room`. Only a doubtful case is counted.
    void require_room(sum_job& selecting, std::size_t room) const {
        if (room >= selecting.size()) {
            return;
        }
        if (!goes_to_host()) {
            fail<argument_error>(CL_INVALID_VALUE, call_.name(),
                                 {"the output has ", room,
                                  " elements, but without waiting for the count it needs all ",
                                  selecting.size(), " of the input"});
        }
        selecting.reduce();
        deliver();
        if (const cl_uint kept = *static_cast<const cl_uint*>(place_.on_host); kept > room) {
            fail<argument_error>(
                CL_INVALID_VALUE, call_.name(),
                {"the result has ", kept, " elements, but the output only ", room});
        }
    }

private:
    algorithm_call& call_;
    result_place place_;
    device_range range_;
};

inline sum_job plan_selection(algorithm_call& call, const tape& code, std::string_view weigh,
                              std::string_view store, const device_range& values,
                              const device_range& output, const result_cell& count) {
    sum_job selecting{call,
                      code,
                      values.size(),
                      sum_shape::of_counts(*values.type),
                      sum_job::use::select,
                      {kernels::counting, weigh, store}};
    selecting.add("values", values);
    selecting.add("output", output);
    selecting.add("result", count.range());
    selecting.build();
    return selecting;
}

CLPP_DETAIL_BODY void run_reduce(engine& shared, const char* name, const tape& code,
                                 std::span<const device_range> inputs, const void* initial,
                                 const result_place& result) {
    run_algorithm(shared, name, [&](algorithm_call& call) {
        call.require_ranges(inputs, {result.on_device});
        call.require_size(inputs.back(), "second input", inputs.front().size(), "first");
        const result_cell total{call, result};
        if (inputs.front().size() == 0) {
            total.set(initial);
            return;
        }
        sum_job reducing{call,
                         code,
                         inputs.front().size(),
                         sum_shape::of_values(*result.type, *result.type),
                         sum_job::use::reduce,
                         {kernels::reduce}};
        reducing.add_inputs(inputs);
        reducing.add("result", total.range());
        reducing.build();
        reducing.reduce();
        total.deliver();
    });
}

CLPP_DETAIL_BODY void run_find_first_least(engine& shared, const char* name, const tape& code,
                                           const device_range& values, const result_place& result) {
    run_algorithm(shared, name, [&](algorithm_call& call) {
        call.require_ranges({&values, 1}, {result.on_device});
        const result_cell index{call, result};
        if (values.size() == 0) {
            index.set_to_zero();
            return;
        }
        sum_job reducing{call,
                         code,
                         values.size(),
                         sum_shape::of_pairs(*values.type, *values.type, true),
                         sum_job::use::reduce,
                         {kernels::find_first_least}};
        reducing.add("values", values);
        reducing.add("result", index.range());
        reducing.build();
        reducing.reduce();
        index.deliver();
    });
}

CLPP_DETAIL_BODY void run_scan(engine& shared, const tape& code, const device_range& values,
                               const device_range& output, const element_type* sum,
                               bool is_exclusive) {
    const char* name =
        is_exclusive ? "clpp::algorithms::exclusive_scan" : "clpp::algorithms::inclusive_scan";
    run_algorithm(shared, name, [&](algorithm_call& call) {
        call.require_ranges({&values, 1}, {&output}, true);
        call.require_size(values, "input", output.size(), "output");
        if (values.size() != 0) {
            plan_scan(call, code, values, output, sum, is_exclusive).scan();
        }
    });
}

CLPP_DETAIL_BODY void run_copy_if(engine& shared, const tape& code, const device_range& values,
                                  const device_range& output, const result_place& result) {
    run_algorithm(shared, "clpp::algorithms::copy_if", [&](algorithm_call& call) {
        call.require_ranges({&values, 1}, {&output, result.on_device});
        const result_cell count{call, result};
        if (values.size() == 0) {
            count.set_to_zero();
            return;
        }
        sum_job selecting = plan_selection(call, code, kernels::weigh_by_predicate,
                                           kernels::compacting_store, values, output, count);
        count.require_room(selecting, output.size());
        selecting.scan();
        count.deliver();
    });
}

/// A selection from a copy of `values`, back into them.
inline void select_in_place(engine& shared, const char* name, const tape& code, bool is_partition,
                            const device_range& values, const result_place& result) {
    run_algorithm(shared, name, [&](algorithm_call& call) {
        call.require_ranges({}, {&values, result.on_device});
        const result_cell count{call, result};
        if (values.size() == 0) {
            count.set_to_zero();
            return;
        }
        const device_range before = call.reserve(scratch::spare_keys, values.type, values.size());
        sum_job selecting = plan_selection(
            call, code, is_partition ? kernels::weigh_by_predicate : kernels::weigh_by_difference,
            is_partition ? kernels::partitioning_store : kernels::compacting_store, before, values,
            count);
        call.copy(values, before);
        if (is_partition) {
            selecting.reduce();
        }
        selecting.scan();
        count.deliver();
    });
}

CLPP_DETAIL_BODY void run_partition(engine& shared, const tape& code, const device_range& values,
                                    const result_place& result) {
    select_in_place(shared, "clpp::algorithms::stable_partition", code, true, values, result);
}

CLPP_DETAIL_BODY void run_unique(engine& shared, const tape& code, const device_range& values,
                                 const result_place& result) {
    select_in_place(shared, "clpp::algorithms::unique", code, false, values, result);
}

CLPP_DETAIL_BODY void run_reduce_by_key(engine& shared, const tape& code, const device_range& keys,
                                        const device_range& values, const device_range& output_keys,
                                        const device_range& output, const result_place& result) {
    run_algorithm(shared, "clpp::algorithms::reduce_by_key", [&](algorithm_call& call) {
        call.require_ranges(std::array{keys, values}, {&output_keys, &output, result.on_device});
        call.require_size(values, "range of values", keys.size(), "range of keys");
        const result_cell count{call, result};
        if (keys.size() == 0) {
            count.set_to_zero();
            return;
        }
        sum_job selecting{call,
                          code,
                          keys.size(),
                          sum_shape::of_pairs(*values.type, *keys.type, values.type->is_exact()),
                          sum_job::use::both,
                          {kernels::reduce_by_key}};
        selecting.add("keys", keys);
        selecting.add("values", values);
        selecting.add("output_keys", output_keys);
        selecting.add("output", output);
        selecting.add("result", count.range());
        selecting.build();
        count.require_room(selecting, (std::min)(output_keys.size(), output.size()));
        selecting.scan();
        count.deliver();
    });
}

} // namespace clpp::detail
