#include "opencl_device.hpp"
#include "stage.hpp"

#include <boost/compute/algorithm.hpp>
#include <boost/compute/algorithm/nth_element.hpp>
#include <boost/compute/function.hpp>
#include <boost/compute/iterator.hpp>
#include <boost/compute/lambda.hpp>
#include <boost/compute/random/threefry_engine.hpp>
#include <boost/compute/random/uniform_real_distribution.hpp>
#include <boost/compute/types/tuple.hpp>

namespace bench {
namespace {

namespace compute = boost::compute;
using compute::command_queue;
using compute::lambda::_1;
using boost_stage = stage<opencl_device>;

/// A buffer as Boost.Compute's iterators see it.
template <class T>
class range {
public:
    template <class Element>
    explicit range(const clpp::buffer<Element>& all) : all_{all.get()}, size_{all.size()} {}

    [[nodiscard]] auto at(std::size_t i) const { return compute::make_buffer_iterator<T>(all_, i); }
    [[nodiscard]] auto begin() const { return at(0); }
    [[nodiscard]] auto end() const { return at(size_); }

private:
    compute::buffer all_;
    std::size_t size_;
};

template <class T>
range(const clpp::buffer<T>&) -> range<T>;

/// Boost.Compute takes its queue as a mutable reference.
template <class Action>
void time_on_queue(boost_stage& s, Action action) {
    s.time([action = std::move(action), q = command_queue{s.device.q.get()}]() mutable {
        return action(q);
    });
}

template <class T>
void transform(boost_stage& s, u32 n) {
    time_on_queue(s, [in = range{s.input<T>()}, out = range{s.result<T>(n)}](command_queue& q) {
        compute::transform(in.begin(), in.end(), out.begin(), (_1 * 3U) + 1U, q);
    });
}

template <class T, class Sum>
void reduce(boost_stage& s) {
    time_on_queue(s, [in = range{s.input<T>()}](command_queue& q) {
        Sum sum{};
        compute::reduce(in.begin(), in.end(), &sum, compute::plus<Sum>{}, q);
        return sum;
    });
}

template <class T>
void scan(boost_stage& s, u32 n) {
    time_on_queue(s, [in = range{s.input<T>()}, out = range{s.result<T>(n)}](command_queue& q) {
        compute::inclusive_scan(in.begin(), in.end(), out.begin(), q);
    });
}

template <class T>
void copy_if(boost_stage& s, u32 n) {
    time_on_queue(s, [in = range{s.input<T>()}, out = range{s.result<T>(n)}](command_queue& q) {
        return compute::copy_if(in.begin(), in.end(), out.begin(), (_1 & 1U) == 1U, q).get_index();
    });
}

void reduce_by_key(boost_stage& s, u32 n) {
    const range heads{s.result(n)};
    const range sums{s.result(n)};
    time_on_queue(s, [=, keys = range{s.input(0)}, values = range{s.input(1)}](command_queue& q) {
        return compute::reduce_by_key(keys.begin(), keys.end(), values.begin(), heads.begin(),
                                      sums.begin(), q)
            .first.get_index();
    });
}

template <class Key>
void sort(boost_stage& s) {
    time_on_queue(s, [keys = range{s.in_place<Key>()}](command_queue& q) {
        compute::sort(keys.begin(), keys.end(), q);
    });
}

void sort_fractions(boost_stage& s) {
    BOOST_COMPUTE_FUNCTION(bool, is_smaller_fraction, (u32 a, u32 b), {
        return (a >> 16) * ((b & 0xFFFF) | 1) < (b >> 16) * ((a & 0xFFFF) | 1);
    });
    time_on_queue(s, [=, keys = range{s.in_place()}](command_queue& q) {
        compute::stable_sort(keys.begin(), keys.end(), is_smaller_fraction, q);
    });
}

/// `Moved` is a type of OpenCL C with the size of a value.
template <class Value, class Moved = Value>
void sort_by_key(boost_stage& s) {
    const range keys{s.in_place(0)};
    const range<Moved> values{s.in_place<Value>(1)};
    time_on_queue(s, [=](command_queue& q) {
        compute::stable_sort_by_key(keys.begin(), keys.end(), values.begin(), q);
    });
}

void filtered_sum(boost_stage& s, u32 n) {
    using row = boost::tuple<u32, u32, u32, u32>;
    BOOST_COMPUTE_FUNCTION(u64, revenue, (row r), {
        return r.v0 >= 365 && r.v0 < 730 && r.v1 >= 5 && r.v1 <= 7 && r.v2 < 24
                   ? convert_ulong(r.v3) * r.v1
                   : 0;
    });
    time_on_queue(s, [=, days = range{s.input(0)}, discounts = range{s.input(1)},
                      quantities = range{s.input(2)},
                      prices = range{s.input(3)}](command_queue& q) {
        const auto first = compute::make_zip_iterator(
            boost::make_tuple(days.begin(), discounts.begin(), quantities.begin(), prices.begin()));
        u64 sum = 0;
        compute::transform_reduce(first, first + n, &sum, revenue, compute::plus<u64>{}, q);
        return sum;
    });
}

void count_hits(boost_stage& s, u32 n) {
    BOOST_COMPUTE_FUNCTION(bool, is_hit, (u32 i), {
        const uint x = (i * 2654435761U) >> 17;
        const uint y = ((i ^ (i >> 15)) * 2246822519U) >> 17;
        return x * x + y * y < (1U << 30);
    });
    time_on_queue(s, [=](command_queue& q) {
        return compute::count_if(compute::make_counting_iterator(0U),
                                 compute::make_counting_iterator(n), is_hit, q);
    });
}

template <class Operation>
void set_operation(boost_stage& s, u32 n, Operation operation) {
    time_on_queue(s, [operation, a = range{s.input(0)}, b = range{s.input(1)},
                      out = range{s.result(n)}](command_queue& q) {
        return operation(a.begin(), a.end(), b.begin(), b.end(), out.begin(), q).get_index();
    });
}

/// Threefry is its fastest engine, because the others launch kernels for every thousand numbers.
void random_floats(boost_stage& s, u32 n) {
    time_on_queue(s, [out = range{s.result<float>(n)}](command_queue& q) {
        compute::threefry_engine<> engine{q, seed};
        compute::uniform_real_distribution<float>{}.generate(out.begin(), out.end(), engine, q);
    });
}

void set_up(boost_stage& s, const task& todo) {
    const u32 n = todo.size;
    switch (todo.job) {
    case work::copy:
        return time_on_queue(s,
                             [in = range{s.input()}, out = range{s.result(n)}](command_queue& q) {
                                 compute::copy(in.begin(), in.end(), out.begin(), q);
                             });
    case work::transform:
        return transform<u32>(s, n);
    case work::transform_bytes:
        return transform<u8>(s, n);
    case work::reduce:
        return reduce<u32, u32>(s);
    case work::reduce_bytes:
        return reduce<u8, u32>(s);
    case work::reduce_shorts:
        return reduce<u16, u32>(s);
    case work::reduce_floats:
        return reduce<float, float>(s);
    case work::min_element:
        return time_on_queue(s, [in = range{s.input()}](command_queue& q) {
            return compute::min_element(in.begin(), in.end(), q).get_index();
        });
    case work::scan:
        return scan<u32>(s, n);
    case work::scan_bytes:
        return time_on_queue(
            s, [in = range{s.input<u8>()}, out = range{s.result(n)}](command_queue& q) {
                compute::exclusive_scan(in.begin(), in.end(), out.begin(), q);
            });
    case work::scan_longs:
        return scan<u64>(s, n);
    case work::copy_if:
        return copy_if<u32>(s, n);
    case work::copy_if_bytes:
        return copy_if<u8>(s, n);
    case work::stable_partition:
        return time_on_queue(s, [all = range{s.in_place()}](command_queue& q) {
            return compute::stable_partition(all.begin(), all.end(), (_1 & 1U) == 1U, q)
                .get_index();
        });
    case work::unique:
        return time_on_queue(s, [all = range{s.in_place()}](command_queue& q) {
            return compute::unique(all.begin(), all.end(), q).get_index();
        });
    case work::reduce_by_key:
        return reduce_by_key(s, n);
    case work::sort:
        return sort<u32>(s);
    case work::sort_floats:
        return sort<float>(s);
    case work::sort_longs:
        return sort<u64>(s);
    case work::sort_doubles:
        return sort<double>(s);
    case work::sort_fractions:
        return sort_fractions(s);
    case work::sort_by_key:
        return sort_by_key<u32>(s);
    case work::sort_records:
        return sort_by_key<record, compute::uint8_>(s);
    case work::filtered_sum:
        return filtered_sum(s, n);
    case work::count_hits:
        return count_hits(s, n);
    case work::merge:
        return time_on_queue(s, [a = range{s.input(0)}, b = range{s.input(1)},
                                 out = range{s.result(n)}](command_queue& q) {
            compute::merge(a.begin(), a.end(), b.begin(), b.end(), out.begin(), q);
        });
    case work::set_union:
        return set_operation(s, n, [](auto&&... all) { return compute::set_union(all...); });
    case work::set_intersection:
        return set_operation(s, n, [](auto&&... all) { return compute::set_intersection(all...); });
    case work::set_difference:
        return set_operation(s, n, [](auto&&... all) { return compute::set_difference(all...); });
    case work::set_symmetric_difference:
        return set_operation(
            s, n, [](auto&&... all) { return compute::set_symmetric_difference(all...); });
    case work::remove_if:
        return time_on_queue(s, [all = range{s.in_place()}](command_queue& q) {
            return compute::remove_if(all.begin(), all.end(), (_1 & 1U) == 1U, q).get_index();
        });
    case work::find_if:
        return time_on_queue(s, [in = range{s.input()}](command_queue& q) {
            return compute::find_if(in.begin(), in.end(), (_1 & 1U) == 1U, q).get_index();
        });
    case work::any_of:
        return time_on_queue(s, [in = range{s.input()}](command_queue& q) {
            return compute::any_of(in.begin(), in.end(), (_1 & 1U) == 1U, q);
        });
    case work::equal:
        return time_on_queue(s, [a = range{s.input(0)}, b = range{s.input(1)}](command_queue& q) {
            return compute::equal(a.begin(), a.end(), b.begin(), q);
        });
    case work::is_sorted:
        return time_on_queue(s, [in = range{s.input()}](command_queue& q) {
            return compute::is_sorted(in.begin(), in.end(), q);
        });
    case work::minmax_element:
        return time_on_queue(s, [in = range{s.input()}](command_queue& q) {
            const auto [least, greatest] = compute::minmax_element(in.begin(), in.end(), q);
            return both_places(least.get_index(), greatest.get_index());
        });
    case work::nth_element:
        return time_on_queue(s, [n, all = range{s.in_place()}](command_queue& q) {
            compute::nth_element(all.begin(), all.at(n / 2), all.end(), q);
        });
    case work::random_floats:
        return random_floats(s, n);
    case work::shuffle:
        return time_on_queue(s, [all = range{s.in_place()}](command_queue& q) {
            compute::random_shuffle(all.begin(), all.end(), q);
        });
    case work::histogram:
    case work::histogram_bytes:
    case work::lower_bound: // Its search takes one value at a time.
    case work::reduce_each:
    case work::sort_each:
    case work::inclusive_scan_by_key:
    case work::exclusive_scan_by_key:
    case work::top_k:
    case work::reduce_by_index:
    case work::reduce_by_index_floats:
        return;
    }
}

} // namespace

contender with_boost(const clpp::queue& q) {
    return make_contender("Boost.Compute", opencl_device{q}, set_up);
}

} // namespace bench
