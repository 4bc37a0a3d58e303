#include "sweep.hpp"

#include <clpp/algorithms.hpp>
#include <clpp/detail/algorithms/device_profile.ipp>

#include <array>
#include <functional>
#include <string>

using fake::with_fake;

namespace {

namespace views = clpp::views;
using clpp::algorithms;
using clpp::detail::device_profile;

const std::string algorithms_cache_folder = FAKE_VENDORS "../swept_algorithms";

constexpr auto is_positive = [](auto x) { return x > 0; };

template <class T = cl_uint>
clpp::buffer<T> fresh(const fake::stage& s, std::size_t size = 16) {
    return {s.ctx, size};
}

constexpr device_profile serial{.is_serial = true};
constexpr device_profile tiled{};
constexpr device_profile waiting{.groups_may_wait = true};
constexpr device_profile doubted{.sub_groups = {.source = clpp::detail::back_end::intel},
                                 .doubts_sub_groups = true};

algorithms on_path(const fake::stage& s, const device_profile& path) {
    return clpp::detail::make_algorithms(s.q, path);
}

void call_a_function(const fake::stage& s) {
    const clpp::function<float(float)> twice{"twice", "float twice(float x) { return 2 * x; }"};
    algorithms{s.q}.transform(s.floats, s.floats, twice);
}

/// The report of bad indices is read into memory of the queue, so that read may outlast a call that
/// throws. It must not outlast the queue.
void look_up_and_wait(const fake::stage& s) {
    const clpp::queue q{s.ctx};
    const auto table = fresh(s);
    algorithms{q}.transform(fresh(s), fresh(s), [&](auto i) { return clpp::lookup(table, i); });
    q.async().fill(table, 0U).wait();
}

/// So much goes to the kernel in a buffer.
void capture_much(const fake::stage& s) {
    algorithms{s.q}.transform(s.floats, s.floats,
                              [factors = std::array<clpp::float16, 9>{}](auto x) {
                                  auto lanes = clpp::convert<clpp::float16>(x);
                                  for (const clpp::float16& factor : factors) {
                                      lanes *= factor;
                                  }
                                  return lanes.x;
                              });
}

} // namespace

TEST_CASE_METHOD(with_fake, "sweep of the algorithms for single elements") {
    SWEEP_ABSORBING(algorithms{s.q}.iota(s.floats));
    SWEEP_ABSORBING(call_a_function(s));
    SWEEP_ABSORBING(capture_much(s));
    SWEEP_ABSORBING(look_up_and_wait(s));
    SWEEP_ABSORBING(static_cast<void>(algorithms{s.q}.to_buffer(views::zip(s.floats, fresh(s)))));
    SWEEP_ABSORBING(algorithms{s.q}.for_each(s.floats, [](auto& x) { x += 1; }));
    SWEEP_ABSORBING(algorithms{s.q}.gather(fresh(s), s.floats, fresh<float>(s)));
    SWEEP_ABSORBING(algorithms{s.q}.scatter(s.floats, fresh(s), fresh<float>(s)));
    SWEEP_ABSORBING(algorithms{s.q}.lower_bound(s.floats, s.floats, fresh(s)));
    SWEEP_ABSORBING(algorithms{s.q}.histogram(s.floats, fresh(s)));
}

TEST_CASE_METHOD(with_fake, "sweep of reductions and scans") {
    SWEEP_ABSORBING(algorithms{s.q}.reduce(s.floats));
    SWEEP_ABSORBING(algorithms{s.q}.min_element(s.floats));
    SWEEP_ABSORBING(algorithms{s.q}.into(fresh<float>(s, 1)).reduce(s.floats));
    SWEEP_ABSORBING(algorithms{s.q}.into(fresh<float>(s, 1)).reduce(s.floats.part(0, 0)));
    SWEEP_ABSORBING(on_path(s, doubted).reduce(s.floats));
    SWEEP_ABSORBING(algorithms{s.q}.exclusive_scan(s.floats, s.floats));
    SWEEP_ABSORBING(on_path(s, tiled).inclusive_scan(s.floats, s.floats));
    SWEEP_ABSORBING(on_path(s, waiting).inclusive_scan(s.floats, s.floats));
}

TEST_CASE_METHOD(with_fake, "sweep of selections") {
    SWEEP_ABSORBING(algorithms{s.q}.copy_if(s.floats, fresh<float>(s, 4), is_positive));
    SWEEP_ABSORBING(algorithms{s.q}.stable_partition(s.floats, is_positive));
    SWEEP_ABSORBING(on_path(s, waiting).stable_partition(s.floats, is_positive));
    SWEEP_ABSORBING(algorithms{s.q}.unique(s.floats));
    SWEEP_ABSORBING(algorithms{s.q}.reduce_by_key(fresh(s), s.floats, fresh(s), fresh<float>(s)));
}

TEST_CASE_METHOD(with_fake, "sweep of sorts") {
    SWEEP_ABSORBING(on_path(s, serial).sort(fresh<cl_uchar>(s)));
    SWEEP_ABSORBING(on_path(s, waiting).sort(s.floats));
    SWEEP_ABSORBING(algorithms{s.q}.sort_by_key(fresh<cl_uchar>(s), fresh<clpp::float4>(s)));
    SWEEP_ABSORBING(algorithms{s.q}.sort(s.floats, [](auto a, auto b) { return a - b < 0; }));
    SWEEP_ABSORBING(algorithms{s.q}.sort(views::zip(fresh<cl_uchar>(s), fresh<cl_uchar>(s))));
}

TEST_CASE_METHOD(with_fake, "sweep of searches, merges and set operations") {
    SWEEP_ABSORBING(algorithms{s.q}.find_if(s.floats, is_positive));
    SWEEP_ABSORBING(algorithms{s.q}.into(fresh(s, 1)).is_sorted(s.floats));
    SWEEP_ABSORBING(algorithms{s.q}.minmax_element(s.floats));
    SWEEP_ABSORBING(algorithms{s.q}.merge(fresh(s), fresh(s), fresh(s, 32)));
    SWEEP_ABSORBING(algorithms{s.q}.set_union(fresh(s), fresh(s), fresh(s)));
}

TEST_CASE_METHOD(with_fake, "sweep of segments and bins") {
    SWEEP_ABSORBING(
        on_path(s, tiled).reduce_each(fresh(s, 9000) | views::chunk(1000), fresh(s, 9)));
    SWEEP_ABSORBING(on_path(s, serial).sort_each(fresh(s, 5000) | views::chunk(1000)));
    SWEEP_ABSORBING(algorithms{s.q}.exclusive_scan_by_key(fresh(s), s.floats, s.floats));
    SWEEP_ABSORBING(
        algorithms{s.q}.reduce_by_index(fresh(s), s.floats, fresh<float>(s), clpp::skip_outside));
}

TEST_CASE_METHOD(with_fake, "sweep of ranks and random numbers") {
    SWEEP_ABSORBING(algorithms{s.q}.top_k(fresh<cl_uchar>(s), fresh<cl_uchar>(s, 2)));
    SWEEP_ABSORBING(algorithms{s.q}.nth_element(fresh<cl_uchar>(s), 3));
    SWEEP_ABSORBING(algorithms{s.q}.shuffle(s.floats, 1));
    SWEEP_ABSORBING(algorithms{s.q}.copy(views::random(16, 1), fresh(s)));
}

TEST_CASE_METHOD(with_fake, "sweep of algorithms with a cache, and out of order") {
    // Nothing fits, as a program from the fake driver's binary would lack the kernels.
    SWEEP_ABSORBING(
        algorithms{s.q, clpp::program_cache{algorithms_cache_folder, 1}}.iota(s.floats));
    SWEEP_ABSORBING(
        algorithms{clpp::queue{s.ctx, s.dev, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}}.reduce(
            s.floats));
}
