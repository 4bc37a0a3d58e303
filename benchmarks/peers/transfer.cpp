// Blocking transfers between a std::vector and a buffer. Pinned memory shows what the bus can do.
#include "race.hpp"

#include <clpp/pinned.hpp>
#include <clpp/staging.hpp>

#include <CL/opencl.hpp>
#include <boost/compute/core.hpp>

namespace bench {
namespace {

/// Both ends of a transfer, for each binding.
struct ends {
    ends(const track& on, std::size_t bytes)
        : data{random_floats(bytes / sizeof(float), 1)}, host{data}, pinned{on.ctx, data.size()},
          device{on.ctx, data.size()}, stage{on.q}, hpp_queue{on.q.get(), true},
          hpp_buffer{device.get(), true}, boost_queue{on.q.get()}, boost_buffer{device.get()} {
        std::ranges::copy(data, pinned.begin());
        on.q.write(device, data);
    }

    std::vector<float> data;
    std::vector<float> host;
    clpp::pinned_array<float> pinned;
    clpp::buffer<float> device;
    clpp::staging stage;
    cl::CommandQueue hpp_queue;
    cl::Buffer hpp_buffer;
    boost::compute::command_queue boost_queue;
    boost::compute::buffer boost_buffer;
};

void upload(benchmark::State& state, const track& on, std::size_t bytes) {
    ends e{on, bytes};
    const float* from = e.host.data();
    const auto in_c = [&] {
        clpp::check(clEnqueueWriteBuffer(on.q.get(), e.device.get(), CL_TRUE, 0, bytes, from, 0,
                                         nullptr, nullptr),
                    "clEnqueueWriteBuffer");
    };
    race(state, on,
         {[&] { on.q.fill(e.device, -1); }, [&] { return on.q.read(e.device) == e.data; }},
         {{"C", in_c},
          {"opencl.hpp",
           [&] { e.hpp_queue.enqueueWriteBuffer(e.hpp_buffer, CL_TRUE, 0, bytes, from); }},
          {"Boost.Compute",
           [&] { e.boost_queue.enqueue_write_buffer(e.boost_buffer, 0, bytes, from); }},
          {"clpp", [&] { on.q.write(e.device, e.host); }},
          {"clpp staging", [&] { e.stage.write(e.device, e.host); }},
          {"clpp pinned", [&] { on.q.write(e.device, e.pinned); }}});
}

void download(benchmark::State& state, const track& on, std::size_t bytes) {
    ends e{on, bytes};
    float* into = e.host.data();
    const auto in_c = [&] {
        clpp::check(clEnqueueReadBuffer(on.q.get(), e.device.get(), CL_TRUE, 0, bytes, into, 0,
                                        nullptr, nullptr),
                    "clEnqueueReadBuffer");
    };
    const auto spoil = [&] {
        std::ranges::fill(e.host, -1.0F);
        std::ranges::fill(e.pinned, -1.0F);
    };
    race(state, on, {spoil, [&] { return e.host == e.data; }},
         {{"C", in_c},
          {"opencl.hpp",
           [&] { e.hpp_queue.enqueueReadBuffer(e.hpp_buffer, CL_TRUE, 0, bytes, into); }},
          {"Boost.Compute",
           [&] { e.boost_queue.enqueue_read_buffer(e.boost_buffer, 0, bytes, into); }},
          {"clpp", [&] { on.q.read(e.device, e.host); }},
          {"clpp staging", [&] { e.stage.read(e.device, e.host); }},
          {"clpp pinned", [&] { on.q.read(e.device, e.pinned); },
           [&] { return std::ranges::equal(e.pinned, e.data); }}});
}

} // namespace

void enter_transfers() {
    for (std::size_t kibibytes = 4; kibibytes <= GiB / KiB; kibibytes *= 4) {
        const std::size_t bytes = kibibytes * KiB;
        const auto rounds = static_cast<int>(std::clamp<std::size_t>(2 * GiB / bytes, 9, 1001));
        enter("upload/" + std::to_string(bytes), rounds,
              [bytes](benchmark::State& state, const track& on) { upload(state, on, bytes); });
        enter("download/" + std::to_string(bytes), rounds,
              [bytes](benchmark::State& state, const track& on) { download(state, on, bytes); });
    }
}

} // namespace bench
