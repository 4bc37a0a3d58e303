#include "sweep.hpp"

#include <clpp/pinned.hpp>
#include <clpp/pool.hpp>
#include <clpp/staging.hpp>
#include <clpp/trace.hpp>

using fake::with_fake;

namespace {

clpp::staging small_ring(const fake::stage& s) {
    return clpp::staging{s.q, {.chunk_bytes = 12, .threads = 2, .min_bytes = 1, .force = true}};
}

void reuse_across_queues(const fake::stage& s) {
    const clpp::buffer_pool pool{s.q};
    const clpp::queue other{s.ctx};
    other.fill(pool.allocate<float>(16), 1.0F);
    s.q.finish();
    other.launch(s.scale, clpp::range{16}, pool.allocate<float>(16), 2.0F);
}

void trace_two_commands(fake::stage& s) {
    const clpp::trace log;
    const auto traced = log.record(clpp::queue{s.ctx, s.dev, CL_QUEUE_PROFILING_ENABLE});
    traced.write(s.floats, s.host);
    traced.async().read(s.floats, s.host).wait();
    static_cast<void>(log.table() + log.chrome_json());
}

} // namespace

TEST_CASE_METHOD(with_fake, "sweep of pinned memory and staging") {
    SWEEP_ABSORBING(s.q.read(s.floats, std::span{clpp::pinned_array<float>{s.ctx, 16}.data(), 16}));
    SWEEP_ABSORBING(small_ring(s).write(s.floats, s.host));
    SWEEP_ABSORBING(small_ring(s).read(s.floats));
}

TEST_CASE_METHOD(with_fake, "sweep of the pool and the trace") {
    SWEEP_ABSORBING(reuse_across_queues(s));
    SWEEP_ABSORBING(trace_two_commands(s));
}
