#pragma once

#include <clpp/detail/kernel/constant_arguments.ipp>
#include <clpp/detail/kernel/launcher.hpp>
#include <clpp/detail/kernel/link_list.ipp>
#include <clpp/detail/kernel/memory_check.ipp>

#include <utility>
#include <vector>

namespace clpp::detail {

/// The arguments that `preset` has set. Each vector has an element for each parameter.
struct preset_list {
    preset_list(std::size_t size, bool are_set)
        : types(size), bound(size), copies(size), is_set(size, are_set) {}

    std::vector<argument_type> types;
    std::vector<bound_argument> bound;
    std::vector<std::shared_ptr<const void>> copies;
    std::vector<bool> is_set;
};

struct launcher::slow_path_state {
    bool has_images = false;
    bool has_constants = false;
    type_list_id accepted_types = 0; ///< 0 while the arguments are preset.
    /// For each list of types that has been accepted, its id and then what `check_launch` gave.
    std::vector<std::uint64_t> known_types;
    const std::uint64_t* forbidden_bits = nullptr; ///< The part of that for `accepted_types`.
    std::size_t unchecked_local_bytes = 0; ///< Any fewer are known to fit the device last used.
    std::vector<group_limits> known_limits;
    std::shared_ptr<preset_list> presets; ///< NULL if there are none.
    link_list links;
};

CLPP_DETAIL_BODY launcher::launcher(cl_kernel kernel, signature its_signature)
    : kernel_{kernel}, context_{query_raw<cl_context>(kernel, kernel_info::context)},
      one_device_{query<context_info, CL_CONTEXT_NUM_DEVICES>(getter_of(context_)) == 1},
      signature_{std::move(its_signature)}, slow_{std::make_shared<slow_path_state>()} {
    for (const parameter& one : signature_.parameters) {
        slow_->has_images |= one.access != CL_KERNEL_ARG_ACCESS_NONE;
        slow_->has_constants |= one.address == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    }
}

CLPP_DETAIL_BODY void launcher::assume_arguments_are_set() {
    slow_->presets = std::make_shared<preset_list>(signature_.parameters.size(), true);
}

CLPP_DETAIL_BODY void launcher::launch_bound(const submission& to, const geometry& shape,
                                             type_list_id id, const argument_type* types,
                                             const bound_argument* first, std::size_t size) {
    const std::span arguments{first, size};
    std::unique_lock lock{mutex_};
    routine_ = {};
    if (slow_->accepted_types != id) {
        accept(id, types, arguments.size(), lock);
    }
    cl_uint index = 0;
    std::size_t local_bytes = 0;
    bool is_guarded = false;
    for (const bound_argument& argument : arguments) {
        if (const std::uint64_t forbidden = slow_->forbidden_bits[index]) {
            is_guarded = true;
            if ((argument.quantity & forbidden) != 0) {
                fail_quantity(signature_, index, types[index], argument);
            }
        }
        set(index, argument);
        use_memory(*to.state, signature_, index, types[index], argument);
        local_bytes = add_sizes(local_bytes, argument.local_bytes());
        ++index;
    }
    if (slow_->has_images) {
        require_images_apart(signature_, types, first);
    }
    enqueue(to, shape, local_bytes, first);
    // If the driver refuses a launch with `constant` arguments, the message needs their sizes.
    if (!slow_->has_constants && !slow_->has_images) {
        routine_ = is_guarded ? routine{0, id, slow_->forbidden_bits} : routine{id};
    }
}

CLPP_DETAIL_BODY void launcher::set(cl_uint index, const bound_argument& argument) {
    if (argument.context && *argument.context != context_) {
        fail_foreign(index, *argument.context);
    }
    if (argument.local_bytes() > INT32_MAX) { // See quirk::allocates_local_arguments.
        fail_local_size(signature_, index, argument.size);
    }
    if (argument.alignment() != fully_aligned) {
        require_alignment(context_, signature_, index, argument);
    }
    if (argument.set == nullptr) {
        set_plainly(index, argument);
    } else if (const cl_int status = argument.set(kernel_, index, argument.value);
               status != CL_SUCCESS) {
        fail_binding(index, status);
    }
}

CLPP_DETAIL_BODY void launcher::launch(const submission& to, const geometry& shape) {
    const std::lock_guard lock{mutex_};
    const std::size_t local_bytes = require_presets();
    use_presets(*to.state);
    enqueue(to, shape, local_bytes, slow_->presets ? slow_->presets->bound.data() : nullptr);
}

CLPP_DETAIL_BODY group_limits launcher::check_for_recording(cl_command_queue queue) {
    const std::lock_guard lock{mutex_};
    require_launchable(queue, require_presets());
    return limits_;
}

CLPP_DETAIL_BODY void launcher::prepare_replay(queue_state& queue) {
    const std::lock_guard lock{mutex_};
    use_presets(queue);
}

CLPP_DETAIL_BODY void launcher::preset(std::size_t index, const argument_type& type,
                                       kept_argument argument) {
    require_parameter(signature_, index, set_argument_call);
    if ((argument.bound.quantity & check_argument(signature_, index, type)) != 0) {
        fail_quantity(signature_, index, type, argument.bound);
    }
    const std::lock_guard lock{mutex_};
    if (!slow_->presets) {
        slow_->presets = std::make_shared<preset_list>(signature_.parameters.size(), false);
    }
    preset_list& presets = *slow_->presets;
    // The next launch with arguments of its own must drop these.
    routine_ = {};
    slow_->accepted_types = 0;
    // If the driver refuses the new argument, the old one may be gone too.
    presets.is_set[index] = false;
    slow_->links.replace(kernel_, index, type);
    set(static_cast<cl_uint>(index), argument.bound);
    presets.types[index] = type;
    presets.bound[index] = argument.bound;
    presets.copies[index].swap(argument.copy); // The old copy is destroyed after unlocking.
    presets.is_set[index] = true;
}

CLPP_DETAIL_BODY void launcher::accept(type_list_id id, const argument_type* first,
                                       std::size_t size, std::unique_lock<postponing_mutex>& lock) {
    const std::span types{first, size};
    std::vector<std::uint64_t>& known = slow_->known_types;
    const std::size_t stride = 1 + signature_.parameters.size();
    const auto find_row = [&] {
        std::size_t found = 0;
        while (found < known.size() && known[found] != id) {
            found += stride;
        }
        return found;
    };
    std::size_t row = find_row();
    if (row == known.size()) {
        lock.unlock(); // The check of a struct's members may run the compiler.
        const std::vector<std::uint64_t> bits = check_launch(signature_, types);
        lock.lock();
        row = find_row();
        slow_->accepted_types = 0; // The next line may move `forbidden_bits`.
        known.resize((std::max)(known.size(), row + stride));
        for (std::size_t i = 0; i < stride; ++i) {
            known[row + i] = i == 0 ? id : bits[i - 1];
        }
    }
    // Destroying an argument may run user code, so the lock is released for that. Another thread
    // may preset new arguments meanwhile.
    while (std::shared_ptr<preset_list> dropped = std::move(slow_->presets)) {
        lock.unlock();
        dropped.reset();
        lock.lock();
    }
    routine_ = {};
    slow_->accepted_types = 0; // In case the next line throws halfway.
    slow_->links.replace(kernel_, types);
    slow_->accepted_types = id;
    slow_->forbidden_bits = known.data() + row + 1;
}

CLPP_DETAIL_BODY std::size_t launcher::require_presets() const {
    const preset_list* const presets = slow_->presets.get();
    std::size_t local_bytes = 0;
    for (std::size_t i = 0; i < signature_.parameters.size(); ++i) {
        if (presets == nullptr) {
            fail_count(signature_, 0);
        }
        if (!presets->is_set[i]) {
            fail<argument_error>(CL_INVALID_KERNEL_ARGS, set_argument_call,
                                 {locate(signature_, i), " has not been given to set_arg"});
        }
        local_bytes = add_sizes(local_bytes, presets->bound[i].local_bytes());
    }
    if (slow_->has_images) {
        require_images_apart(signature_, presets->types.data(), presets->bound.data());
    }
    return local_bytes;
}

CLPP_DETAIL_BODY void launcher::use_presets(queue_state& queue) const {
    const preset_list* const presets = slow_->presets.get();
    for (std::size_t i = 0; presets != nullptr && i < presets->bound.size(); ++i) {
        use_memory(queue, signature_, i, presets->types[i], presets->bound[i]);
    }
}

CLPP_DETAIL_BODY void launcher::switch_queue(cl_command_queue queue) {
    require_context(context_of(queue), context_, launch_call, "kernel");
    auto* const device = query_raw<cl_device_id>(queue, queue_info::device);
    std::size_t known = 0;
    while (known < slow_->known_limits.size() && slow_->known_limits[known].device != device) {
        ++known;
    }
    if (known == slow_->known_limits.size()) {
        slow_->known_limits.push_back(read_group_limits(kernel_, device));
    }
    if (limits_.device != device) {
        limits_ = slow_->known_limits[known];
        slow_->unchecked_local_bytes = 0;
    }
    // A queue may die, and a new queue may get its address. In a context of one device that is
    // harmless: the limits are the same, and the driver refuses a queue of another context. With
    // several devices, every launch must ask for the queue's device.
    known_queue_ = one_device_ ? queue : nullptr;
}

CLPP_DETAIL_BODY void launcher::require_launchable(cl_command_queue queue,
                                                   std::size_t local_bytes) {
    if (queue != known_queue_) {
        switch_queue(queue);
    }
    if (local_bytes >= slow_->unchecked_local_bytes) {
        require_local_memory(kernel_, signature_, limits_, local_bytes, false);
        slow_->unchecked_local_bytes = local_bytes + 1;
    }
}

CLPP_DETAIL_BODY void launcher::enqueue(const submission& to, const geometry& shape,
                                        std::size_t local_bytes, const bound_argument* arguments) {
    require_launchable(to.queue, local_bytes);
    if (shape.is_empty()) {
        enqueue_nothing(to);
        return;
    }
    const geometry items = fit_to_index_limits(fit(shape, limits_), limits_, name());
    const cl_int status = clEnqueueNDRangeKernel(
        to.queue, kernel_, items.dimensions,
        items.offset != sizes3{} ? items.offset.data() : nullptr, items.global.data(),
        items.local[0] != 0 ? items.local.data() : nullptr, to.wait_count, to.waits, to.done);
    if (status != CL_SUCCESS) {
        if (status == CL_OUT_OF_RESOURCES && slow_->has_constants) {
            require_constant_limits(signature_, arguments, limits_.device);
        }
        fail_enqueue(status, to.queue, items, local_bytes);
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

CLPP_DETAIL_BODY void launcher::fail_line(cl_int status, cl_command_queue queue, line items) const {
    fail_enqueue(status, queue, {1, {items.global, 1, 1}, {items.local, 1, 1}}, 0);
}

CLPP_DETAIL_BODY void launcher::fail_enqueue(cl_int status, cl_command_queue queue,
                                             const geometry& items, std::size_t local_bytes) const {
    require_context(context_of(queue), context_, launch_call, "kernel");
    if (status == CL_OUT_OF_RESOURCES) {
        require_local_memory(kernel_, signature_, limits_, local_bytes, true);
    }
    fail_launch(status, name(), items, limits_);
}

} // namespace clpp::detail
