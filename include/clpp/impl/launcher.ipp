#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/kernel/argument_check.hpp>
#include <clpp/detail/kernel/launcher.hpp>

#include <algorithm>
#include <cstddef>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

namespace clpp::detail {

CLPP_DETAIL_BODY launcher::launcher(cl_kernel kernel, signature its_signature, bool set_elsewhere)
    : kernel_{kernel}, context_{query_raw<cl_context>(kernel, kernel_info::context)},
      one_device_{query<context_info, CL_CONTEXT_NUM_DEVICES>(getter_of(context_)) == 1},
      signature_{std::move(its_signature)},
      presets_(set_elsewhere ? signature_.parameters.size() : 0) {
    for (slot& parameter : presets_) {
        parameter.is_set = true;
    }
}

CLPP_DETAIL_BODY launcher::~launcher() = default;

CLPP_DETAIL_BODY void launcher::launch(const submission& to, const geometry& shape) {
    const std::lock_guard held{mutex_};
    enqueue(to, shape, use_presets(to.queue));
}

CLPP_DETAIL_BODY group_limits launcher::rehearse(cl_command_queue queue) {
    const std::lock_guard held{mutex_};
    require_launchable(queue, use_presets(queue));
    return limits_;
}

CLPP_DETAIL_BODY void launcher::preset(std::size_t index, const argument_type& type,
                                       kept_argument argument) {
    require_parameter(signature_, index, set_argument_call);
    check_argument(signature_, index, type);
    const std::lock_guard held{mutex_};
    if (presets_.empty()) {
        presets_ = std::vector<slot>(signature_.parameters.size());
    }
    accepted_types_ = nullptr; // The next launch with arguments of its own must drop these.
    slot& target = presets_[index];
    target.is_set = false; // If the driver refuses the new one, the old one may be gone too.
    links_.replace(kernel_, index, type);
    set(static_cast<cl_uint>(index), argument.bound);
    std::swap(target.argument, argument); // So the old one dies after the lock is open.
    target.is_set = true;
}

CLPP_DETAIL_BODY void launcher::accept(std::span<const argument_type> types,
                                       std::unique_lock<postponing_mutex>& held) {
    if (std::find(earlier_types_.begin(), earlier_types_.end(), types.data()) ==
        earlier_types_.end()) {
        check_arguments(signature_, types);
        earlier_types_.push_back(types.data());
    }
    // The arguments are released with the lock open, so another thread may preset new ones.
    while (!presets_.empty()) {
        std::vector<slot> dropped;
        dropped.swap(presets_);
        held.unlock();
        dropped.clear();
        held.lock();
    }
    accepted_types_ = nullptr; // In case the next line throws halfway.
    links_.replace(kernel_, types);
    accepted_types_ = types.data();
}

CLPP_DETAIL_BODY std::size_t launcher::use_presets(cl_command_queue queue) const {
    if (presets_.size() != signature_.parameters.size()) {
        fail_count(signature_, 0);
    }
    std::size_t local_bytes = 0;
    for (std::size_t i = 0; i < presets_.size(); ++i) {
        if (!presets_[i].is_set) {
            fail<argument_error>(CL_INVALID_KERNEL_ARGS, set_argument_call,
                                 {locate(signature_, i), " has not been given to set_arg"});
        }
        local_bytes = add_sizes(local_bytes, presets_[i].argument.bound.local_bytes());
        note_use(presets_[i].argument.bound.lent, queue);
    }
    return local_bytes;
}

CLPP_DETAIL_BODY void launcher::switch_queue(cl_command_queue queue) {
    require_context(context_of(queue), context_, launch_call, "kernel");
    auto* const device = query_raw<cl_device_id>(queue, queue_info::device);
    std::size_t known = 0;
    while (known < earlier_limits_.size() && earlier_limits_[known].device != device) {
        ++known;
    }
    if (known == earlier_limits_.size()) {
        earlier_limits_.push_back(read_group_limits(kernel_, device));
    }
    if (limits_.device != device) {
        limits_ = earlier_limits_[known];
        unchecked_local_bytes_ = 0;
    }
    // A queue may die, and a new one get its address. In a context of one device the limits hold
    // for the new one too, and the driver refuses it if it is of another context. With several
    // devices, every launch must ask.
    known_queue_ = one_device_ ? queue : nullptr;
}

CLPP_DETAIL_BODY void launcher::check_local_memory(std::size_t local_bytes) {
    require_local_memory(kernel_, signature_, limits_, local_bytes, false);
    unchecked_local_bytes_ = local_bytes + 1;
}

CLPP_DETAIL_BODY void launcher::enqueue_any(const submission& to, const geometry& shape,
                                            std::size_t local_bytes) const {
    if (shape.is_empty()) {
        enqueue_nothing(to);
        return;
    }
    const geometry items = within_reach(fit(shape, limits_), limits_, name());
    const cl_int status = clEnqueueNDRangeKernel(
        to.queue, kernel_, items.dimensions,
        items.offset != sizes3{} ? items.offset.data() : nullptr, items.global.data(),
        items.local[0] != 0 ? items.local.data() : nullptr, to.wait_count, to.waits, to.done);
    if (status != CL_SUCCESS) {
        fail_enqueue(status, to.queue, shape, local_bytes);
    }
}

CLPP_DETAIL_BODY void launcher::fail_foreign(cl_uint index, cl_context its_context) const {
    fail<argument_error>(
        its_context == nullptr ? CL_INVALID_MEM_OBJECT : CL_INVALID_CONTEXT, set_argument_call,
        {locate(signature_, index),
         its_context == nullptr
             ? ": the argument is empty: default-constructed, moved from or detached"
             : ": the argument belongs to another context than the kernel"});
}

CLPP_DETAIL_BODY void launcher::fail_binding(cl_uint index, cl_int status) const {
    if (status == CL_OUT_OF_HOST_MEMORY || status == CL_OUT_OF_RESOURCES) {
        fail_with(status, set_argument_call, {locate(signature_, index)});
    }
    const parameter& wanted = signature_.parameters[index];
    fail<argument_error>(status, set_argument_call,
                         {locate(signature_, index), ": the driver refused the argument for ",
                          wanted.address != 0 ? spell(wanted) : "it"});
}

CLPP_DETAIL_BODY void launcher::fail_enqueue(cl_int status, cl_command_queue queue, geometry shape,
                                             std::size_t local_bytes) const {
    require_context(context_of(queue), context_, launch_call, "kernel");
    if (status == CL_OUT_OF_RESOURCES) {
        require_local_memory(kernel_, signature_, limits_, local_bytes, true);
        if (const std::string limit = constants_.broken_limit(signature_, limits_.device);
            !limit.empty()) {
            fail<argument_error>(status, launch_call, {limit});
        }
    }
    fail_launch(status, name(), fit(shape, limits_), limits_);
}

} // namespace clpp::detail
