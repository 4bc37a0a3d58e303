#pragma once

#include <clpp/detail/command_buffer/command_list.ipp>
#include <clpp/detail/queue/buffer_calls.hpp>
#include <clpp/detail/queue/overlap.ipp>
#include <clpp/recorder.hpp>

namespace clpp {
namespace detail {

inline constexpr const char* recorder_call = "clpp::recorder";
inline constexpr const char* replay_call = "clpp::queue::replay";

/// Bytes of a buffer, with the references that keep them.
struct kept_bytes {
    explicit kept_bytes(const buffer_bytes& borrowed)
        : bytes{borrowed}, shared{share(bytes.shared)}, object{memory::retain(bytes.memory)} {}

    buffer_bytes bytes;
    std::shared_ptr<resource> shared;
    memory object;
};

} // namespace detail

CLPP_DETAIL_BODY recorder::recorder(const queue& q) {
    detail::raw(q, detail::recorder_call);
    recording_ = std::make_shared<detail::command_list>(q);
}

CLPP_DETAIL_BODY void recorder::add_launch(const kernel& original, const range& items,
                                           std::span<const detail::argument_type> types,
                                           std::initializer_list<detail::kept_argument> arguments) {
    using namespace detail;
    // The recording has its own clone of the kernel, whose arguments stay set between replays.
    const kernel code = original.clone();
    launcher& prepared = launcher_of(code);
    check_launch(prepared.get_signature(), types);
    for (std::size_t i = 0; i < types.size(); ++i) {
        prepared.preset(i, types[i], arguments.begin()[i]);
    }
    const group_limits limits = prepared.check_for_recording(recording_->home().get());
    const geometry shape = geometry_of(items);
    if (shape.is_empty()) {
        return;
    }
    const geometry fitted = fit_to_index_limits(fit(shape, limits), limits, prepared.name());
    // PoCL crashes when it records an invalid work-group size
    // (quirk::recording_bad_group_size_crashes). A size that seems invalid may still be legal on
    // this device, so it is replayed as an ordinary launch.
    const bool is_plain = fitted.local[0] == 0 || broken_rule(fitted, limits).empty();
    recording_->add({[=](const submission& to) { launcher_of(code).launch(to, shape); },
                     [=](native_commands& native) {
                         return is_plain ? native.launch(code.get(), fitted)
                                         : CL_INVALID_WORK_GROUP_SIZE;
                     },
                     [=](const submission& to) { launcher_of(code).prepare_replay(*to.state); }});
}

CLPP_DETAIL_BODY void recorder::add_copy(const detail::buffer_bytes& from,
                                         const detail::buffer_bytes& into) {
    using namespace detail;
    const context ctx = recording_->home().get_info<CL_QUEUE_CONTEXT>();
    require_buffer_of(ctx, from, recorder_call);
    require_buffer_of(ctx, into, recorder_call);
    require_same_size(from, into.size / into.element_size, "destination", recorder_call);
    if (into.size == 0) {
        return;
    }
    recording_->add({[source = kept_bytes{from}, target = kept_bytes{into}](const submission& to) {
                         enqueue_copy(to, source.bytes, target.bytes);
                     },
                     [=](native_commands& native) {
                         return overlap_across_objects(footprint_of(from), footprint_of(into))
                                    ? CL_MEM_COPY_OVERLAP
                                    : native.copy(from, into);
                     },
                     [=](const submission& to) {
                         require_usable(to, from, access::read, replay_call);
                         require_usable(to, into, access::write, replay_call);
                     }});
}

CLPP_DETAIL_BODY void recorder::add_fill(const detail::buffer_bytes& into,
                                         std::span<const std::byte> value) {
    using namespace detail;
    require_buffer_of(recording_->home().get_info<CL_QUEUE_CONTEXT>(), into, recorder_call);
    if (into.size == 0) {
        return;
    }
    const std::vector<std::byte> pattern{value.begin(), value.end()};
    recording_->add(
        {[target = kept_bytes{into}, pattern](const submission& to) {
             enqueue_fill(to, target.bytes, pattern.data());
         },
         [=](native_commands& native) {
             const std::size_t period = fill_period(pattern.data(), pattern.size());
             return period != 0 ? native.fill(into, pattern.data(), period) : CL_INVALID_VALUE;
         },
         [=](const submission& to) { require_usable(to, into, access::write, replay_call); }});
}

} // namespace clpp
