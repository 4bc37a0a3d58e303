/// @file
/// Parallel algorithms on buffers. An add-on: `clpp.hpp` does not include it.
#pragma once

#include <clpp/algorithms/reductions.hpp>
#include <clpp/buffer.hpp>
#include <clpp/detail/algorithms/callables.hpp>
#include <clpp/detail/algorithms/device_range.hpp>
#include <clpp/detail/algorithms/map_calls.hpp>
#include <clpp/detail/algorithms/sort_calls.hpp>
#include <clpp/detail/algorithms/sum_calls.hpp>
#include <clpp/function.hpp>
#include <clpp/program_cache.hpp>
#include <clpp/queue.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <tuple>
#include <utility>

namespace clpp {

class algorithms;

namespace detail {

struct device_profile;

/// For tests and benchmarks, which take a path that is not the device's own.
algorithms make_algorithms(const queue& q, const device_profile& profile);

template <class Range>
concept index_range = readable_buffer<Range> && std::integral<value_in<Range>>;

} // namespace detail

/// Runs the algorithms on one queue, and owns their kernels and scratch memory. Copies share those,
/// and threads may share an object.
///
/// A range is a buffer or a part of one, with up to 4,000,000,000 elements. A callable is a
/// `function`, or is generic, as `[](auto x) { return x + 1; }` and `std::plus{}` are. Its first
/// call builds its kernels, and later ones with other captured values or sizes do not.
///
/// Calls keep the queue's order, even if it is out-of-order, and wait only to return a value. Each
/// throws before it changes any data: `argument_error` for wrong sizes or a forbidden overlap,
/// `unsupported_error` for a type that the device lacks, and `error` if there is no room for its
/// scratch memory.
///
/// @code{.cpp}
/// const clpp::algorithms alg{q};
/// const clpp::buffer<int> numbers{ctx, 1000};
/// alg.iota(numbers);
/// alg.transform(numbers, numbers, [](auto n) { return n * 7919 % 1000; });
/// alg.sort(numbers, std::greater{});
/// @endcode
class algorithms : public reductions<algorithms> {
public:
    /// Builds nothing yet.
    explicit algorithms(const queue& q);

    /// Keeps the kernels on disk too, for later runs of the program, unless the queue's context has
    /// devices of several models.
    algorithms(const queue& q, const program_cache& cache);

    /// Another handle to the same kernels and memory. There is no move, so none is ever empty.
    algorithms(const algorithms&) = default;
    /// Makes this a handle to those of another.
    algorithms& operator=(const algorithms&) = default;
    /// Does not wait: what has been enqueued still runs.
    ~algorithms() = default;

    /// The algorithms that give a value, which leave it in `result` and do not wait.
    ///
    /// @param result One element of the value's type, which for a count or an index is `cl_uint`.
    ///
    /// @code{.cpp}
    /// const clpp::algorithms alg{q};
    /// const clpp::buffer<int> totals{ctx, 2};
    /// alg.into(totals.part(1, 1)).reduce(clpp::make_buffer(ctx, std::vector{1, 2, 3}));
    /// @endcode
    template <detail::writable_buffer Result>
    detail::result_writer<Result> into(const Result& result) const {
        return {engine_, result};
    }

    /// Sets the element at each index to `first + index`.
    template <detail::writable_buffer Output>
    void iota(const Output& output, const detail::value_in<Output>& first = {}) const {
        using T = detail::value_in<Output>;
        detail::tape code;
        detail::record<T, cl_uint>(code, "transform",
                                   [&](const auto& index) { return first + index; });
        detail::run_iota(*engine_, code, detail::range_to_compute(output));
    }

    /// `transform(inputs..., output, callable)` sets each element of the output to what the
    /// callable makes of those of the inputs. All have one size, and the output may be one of the
    /// inputs.
    ///
    /// @code{.cpp}
    /// const clpp::algorithms alg{q};
    /// const auto xs = clpp::make_buffer(ctx, std::vector{1.0F, 2.0F});
    /// const auto ys = clpp::make_buffer(ctx, std::vector{3.0F, 4.0F});
    /// const float a = 2;
    /// alg.transform(xs, ys, ys, [a](auto x, auto y) { return a * x + y; });
    /// @endcode
    template <detail::readable_buffer First, detail::readable_buffer Second, class... Rest>
        requires(sizeof...(Rest) >= 1 && sizeof...(Rest) <= detail::most_inputs)
    void transform(const First& first, const Second& second, const Rest&... rest) const {
        transform_tied(std::tie(first, second, rest...),
                       std::make_index_sequence<sizeof...(Rest)>{});
    }

    /// `output[i] = values[indices[i]]`. An index outside `values` leaves its element as it is.
    template <detail::index_range Indices, detail::readable_buffer Values,
              detail::output_for<Values> Output>
    void gather(const Indices& indices, const Values& values, const Output& output) const {
        const detail::device_range from = detail::range_to_move(values);
        detail::run_gather(*engine_, detail::range_to_compute(indices), from,
                           {detail::bytes_of(output), from.type});
    }

    /// `output[indices[i]] = values[i]`. A value whose index is outside `output` is dropped. No
    /// index should come twice.
    template <detail::readable_buffer Values, detail::index_range Indices,
              detail::output_for<Values> Output>
    void scatter(const Values& values, const Indices& indices, const Output& output) const {
        const detail::device_range from = detail::range_to_move(values);
        detail::run_scatter(*engine_, from, detail::range_to_compute(indices),
                            {detail::bytes_of(output), from.type});
    }

    /// Sets each element of the output to those of `values` up to and with its own, combined.
    ///
    /// @param values A buffer or a part of one. As in the standard library, the sums have its type.
    /// @param output Of the same size. It may be `values` itself.
    /// @param combine Must be associative. It need not be commutative, nor have an identity.
    template <detail::readable_buffer Values, detail::writable_buffer Output,
              class Combine = std::plus<>>
    void inclusive_scan(const Values& values, const Output& output, Combine combine = {}) const {
        detail::tape code;
        scan<detail::value_in<Values>>(code, values, output, combine, false);
    }

    /// The same after `initial`, whose type the sums then have: `0U` keeps those of bytes from
    /// wrapping.
    template <detail::readable_buffer Values, detail::writable_buffer Output, class Combine,
              buffer_element T>
    void inclusive_scan(const Values& values, const Output& output, Combine combine,
                        const T& initial) const {
        detail::tape code;
        scan<T>(code, values, output, combine, false, [&](auto& sum) {
            auto first = detail::stand_in_for<detail::device_value<T>>(code, initial);
            return detail::stand_in_for<detail::device_value<T>>(
                code, detail::call_recording(combine, code, first, sum));
        });
    }

    /// Sets each element of the output to `initial` and the values before its own, combined. The
    /// sums have the type of `initial`, which by default is that of the values.
    template <detail::readable_buffer Values, detail::writable_buffer Output,
              buffer_element T = detail::value_in<Values>, class Combine = std::plus<>>
    void exclusive_scan(const Values& values, const Output& output, const T& initial = {},
                        Combine combine = {}) const {
        detail::tape code;
        detail::record_value(code, "initial", initial);
        scan<T>(code, values, output, combine, true);
    }

    /// Sorts, and keeps equal keys in their order.
    ///
    /// @param keys A buffer or a part of one.
    /// @param compare A strict weak order. Numbers under a plain `<` or `>` are sorted by their
    ///     digits, which is many times as fast, and NaNs go last either way. Whatever any other
    ///     comparison answers, no key is lost; if it is no such order, theirs is unspecified.
    template <detail::writable_buffer Keys, class Compare = std::less<>>
    void sort(const Keys& keys, Compare compare = {}) const {
        detail::run_sort(*engine_, order<Keys, Keys>(compare), detail::range_to_compute(keys),
                         nullptr);
    }

    /// The same, and moves each of the `values` along with its key.
    template <detail::writable_buffer Keys, detail::writable_buffer Values,
              class Compare = std::less<>>
    void sort_by_key(const Keys& keys, const Values& values, Compare compare = {}) const {
        const detail::device_range carried = detail::range_to_move(values);
        detail::run_sort(*engine_, order<Keys, Keys>(compare), detail::range_to_compute(keys),
                         &carried);
    }

    /// For each of the `values`, writes the index of the first element of `sorted` that is not
    /// before it.
    template <detail::readable_buffer Sorted, detail::readable_buffer Values,
              detail::writable_buffer Output, class Compare = std::less<>>
        requires detail::index_range<Output> &&
                 (sizeof(detail::value_in<Output>) >= sizeof(cl_uint))
    void lower_bound(const Sorted& sorted, const Values& values, const Output& output,
                     Compare compare = {}) const {
        detail::run_lower_bound(*engine_, order<Sorted, Values>(compare),
                                detail::range_to_compute(sorted), detail::range_to_compute(values),
                                detail::range_to_compute(output));
    }

    /// Sets `counts[i]` to the number of values whose bin is `i`. Those of no such bin are left
    /// out.
    ///
    /// @param values A buffer or a part of one.
    /// @param counts One `cl_uint` for each bin.
    /// @param bin_of Gives an element's bin, whose fraction is dropped. By default, the element.
    template <detail::readable_buffer Values, detail::writable_buffer Counts,
              class BinOf = std::identity>
        requires std::same_as<detail::value_in<Counts>, cl_uint>
    void histogram(const Values& values, const Counts& counts, BinOf bin_of = {}) const {
        detail::tape code;
        detail::record<cl_long, detail::value_in<Values>>(code, "transform", [&](auto& element) {
            const auto bin = detail::stand_in_for<
                detail::value_type_of<decltype(detail::call_recording(bin_of, code, element))>>(
                code, detail::call_recording(bin_of, code, element));
            if constexpr (std::integral<detail::value_type_of<decltype(bin)>>) {
                return bin;
            } else {
                // To convert a number that no integer can hold would be undefined.
                return select(bin >= 0 && bin < 0x1p32F, bin, -1);
            }
        });
        detail::run_histogram(*engine_, code, detail::range_to_compute(values),
                              detail::range_to_compute(counts));
    }

    /// The device memory that is kept for later calls. A sort needs as much as it sorts.
    [[nodiscard]] std::size_t scratch_bytes() const;

    /// Frees that memory, once the commands that use it are done.
    void release_scratch() const noexcept;

private:
    friend reductions<algorithms>;
    friend algorithms detail::make_algorithms(const queue&, const detail::device_profile&);

    explicit algorithms(std::shared_ptr<detail::engine> shared) noexcept
        : engine_{std::move(shared)} {}

    template <class T, class Run>
    [[nodiscard]] T give(T result, const Run& run) const {
        run(*engine_, detail::result_place{detail::element_type_of<T>, &result, nullptr});
        return result;
    }

    template <class Run>
    [[nodiscard]] std::size_t count(const Run& run) const {
        return give(cl_uint{}, run);
    }

    template <class... Arguments, std::size_t... Input>
    void transform_tied(const std::tuple<const Arguments&...>& all,
                        std::index_sequence<Input...> /*inputs*/) const {
        using types = std::tuple<Arguments...>;
        using output = std::tuple_element_t<sizeof...(Input), types>;
        static_assert(
            detail::writable_buffer<output>,
            "transform takes its inputs, then an output that is not const, then the callable");
        detail::tape code;
        detail::record<detail::value_in<output>,
                       detail::value_in<std::tuple_element_t<Input, types>>...>(
            code, "transform", std::get<sizeof...(Input) + 1>(all));
        detail::run_transform(*engine_, code,
                              std::array{detail::range_to_compute(std::get<Input>(all))...},
                              detail::range_to_compute(std::get<sizeof...(Input)>(all)));
    }

    template <class Sum, class Values, class Output, class Combine, class Deliver = std::identity>
    void scan(detail::tape& code, const Values& values, const Output& output, Combine& combine,
              bool is_exclusive, Deliver deliver = {}) const {
        detail::record<Sum, detail::value_in<Values>>(code, "transform", std::identity{});
        detail::record<Sum, Sum, Sum>(code, "combine", combine);
        detail::record<detail::value_in<Output>, Sum>(code, "deliver", deliver);
        detail::run_scan(*engine_, code, detail::range_to_compute(values),
                         detail::range_to_compute(output), detail::element_type_of<Sum>,
                         is_exclusive);
    }

    template <class First, class Second, class Compare>
    static detail::tape order(Compare& compare) {
        detail::tape code;
        detail::record<bool, detail::value_in<First>, detail::value_in<Second>>(code, "precedes",
                                                                                compare);
        return code;
    }

    std::shared_ptr<detail::engine> engine_;
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ALGORITHMS)
#include <clpp/detail/algorithms/algorithms.ipp>
#endif
