#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/kernel/argument_check.hpp>
#include <clpp/detail/kernel/constant_arguments.hpp>
#include <clpp/detail/kernel/launcher.hpp>
#include <clpp/detail/kernel/link_list.hpp>
#include <clpp/detail/kernel/memory_check.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

namespace clpp::detail {

struct launcher::records {
    /// The arguments of `preset`. Each vector is empty, or has an element for each parameter.
    struct preset_list {
        std::vector<argument_type> types{};
        std::vector<bound_argument> bound{};
        std::vector<std::shared_ptr<const void>> copies{};
        std::vector<bool> is_set{};

        static preset_list of_size(std::size_t size, bool are_set) {
            return {std::vector<argument_type>(size), std::vector<bound_argument>(size),
                    std::vector<std::shared_ptr<const void>>(size),
                    std::vector<bool>(size, are_set)};
        }
    };

    struct checked_types {
        type_list_id id = 0;
        std::vector<std::uint64_t> forbidden_bits;
    };

    explicit records(const signature& kernel) : constants{kernel} {
        for (const parameter& one : kernel.parameters) {
            has_images = has_images || one.access != CL_KERNEL_ARG_ACCESS_NONE;
        }
    }

    bool has_images = false;
    type_list_id accepted_types = 0;               ///< 0 while the arguments are preset.
    const std::uint64_t* forbidden_bits = nullptr; ///< Of those types.
    std::vector<checked_types> earlier_types;
    std::size_t unchecked_local_bytes = 0; ///< Any fewer are known to fit the device last used.
    std::vector<group_limits> earlier_limits;
    preset_list presets;
    constant_arguments constants;
    link_list links;
};

CLPP_DETAIL_BODY launcher::launcher(cl_kernel kernel, signature its_signature, bool set_elsewhere)
    : kernel_{kernel}, context_{query_raw<cl_context>(kernel, kernel_info::context)},
      one_device_{query<context_info, CL_CONTEXT_NUM_DEVICES>(getter_of(context_)) == 1},
      signature_{std::move(its_signature)}, records_{std::make_shared<records>(signature_)} {
    if (set_elsewhere) {
        records_->presets = records::preset_list::of_size(signature_.parameters.size(), true);
    }
}

CLPP_DETAIL_BODY void launcher::launch_bound(const submission& to, const geometry& shape,
                                             type_list_id id, const argument_type* types,
                                             const bound_argument* first, std::size_t size) {
    const std::span arguments{first, size};
    std::unique_lock held{mutex_};
    routine_ = {};
    if (records_->accepted_types != id) {
        accept(id, types, arguments.size(), held);
    }
    cl_uint index = 0;
    std::size_t local_bytes = 0;
    bool is_guarded = false;
    for (const bound_argument& argument : arguments) {
        if (const std::uint64_t forbidden = records_->forbidden_bits[index]) {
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
    if (records_->has_images) {
        require_images_apart(signature_, types, first);
    }
    enqueue(to, shape, local_bytes);
    // If the driver refuses a launch with `constant` arguments, the message needs their sizes.
    if (!records_->constants.are_possible() && !records_->has_images) {
        routine_ = is_guarded ? routine{0, id, records_->forbidden_bits} : routine{id};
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
    records_->constants.note(index, argument);
}

CLPP_DETAIL_BODY void launcher::launch(const submission& to, const geometry& shape) {
    const std::lock_guard held{mutex_};
    const std::size_t local_bytes = require_presets();
    use_presets(*to.state);
    enqueue(to, shape, local_bytes);
}

CLPP_DETAIL_BODY group_limits launcher::rehearse(cl_command_queue queue) {
    const std::lock_guard held{mutex_};
    require_launchable(queue, require_presets());
    return limits_;
}

CLPP_DETAIL_BODY void launcher::prepare_replay(queue_state& queue) {
    const std::lock_guard held{mutex_};
    use_presets(queue);
}

CLPP_DETAIL_BODY void launcher::preset(std::size_t index, const argument_type& type,
                                       kept_argument argument) {
    require_parameter(signature_, index, set_argument_call);
    if ((argument.bound.quantity & check_argument(signature_, index, type)) != 0) {
        fail_quantity(signature_, index, type, argument.bound);
    }
    const std::lock_guard held{mutex_};
    records::preset_list& presets = records_->presets;
    if (presets.bound.empty()) {
        presets = records::preset_list::of_size(signature_.parameters.size(), false);
    }
    // The next launch with arguments of its own must drop these.
    routine_ = {};
    records_->accepted_types = 0;
    presets.is_set[index] =
        false; // If the driver refuses the new one, the old one may be gone too.
    records_->links.replace(kernel_, index, type);
    set(static_cast<cl_uint>(index), argument.bound);
    presets.types[index] = type;
    presets.bound[index] = argument.bound;
    presets.copies[index].swap(argument.copy); // So the old one dies after the lock is open.
    presets.is_set[index] = true;
}

CLPP_DETAIL_BODY void launcher::accept(type_list_id id, const argument_type* first,
                                       std::size_t size, std::unique_lock<postponing_mutex>& held) {
    const std::span types{first, size};
    std::vector<records::checked_types>& earlier = records_->earlier_types;
    std::size_t known = 0;
    while (known < earlier.size() && earlier[known].id != id) {
        ++known;
    }
    if (known == earlier.size()) {
        earlier.push_back({id, check_launch(signature_, types)});
    }
    // The arguments are released with the lock open, so another thread may preset new ones.
    while (!records_->presets.bound.empty()) {
        records::preset_list dropped = std::exchange(records_->presets, {});
        held.unlock();
        dropped.copies.clear();
        held.lock();
    }
    routine_ = {};
    records_->accepted_types = 0; // In case the next line throws halfway.
    records_->links.replace(kernel_, types);
    records_->accepted_types = id;
    records_->forbidden_bits = earlier[known].forbidden_bits.data();
}

CLPP_DETAIL_BODY std::size_t launcher::require_presets() const {
    const records::preset_list& presets = records_->presets;
    if (presets.bound.size() != signature_.parameters.size()) {
        fail_count(signature_, 0);
    }
    std::size_t local_bytes = 0;
    for (std::size_t i = 0; i < presets.bound.size(); ++i) {
        if (!presets.is_set[i]) {
            fail<argument_error>(CL_INVALID_KERNEL_ARGS, set_argument_call,
                                 {locate(signature_, i), " has not been given to set_arg"});
        }
        local_bytes = add_sizes(local_bytes, presets.bound[i].local_bytes());
    }
    if (records_->has_images) {
        require_images_apart(signature_, presets.types.data(), presets.bound.data());
    }
    return local_bytes;
}

CLPP_DETAIL_BODY void launcher::use_presets(queue_state& queue) const {
    const records::preset_list& presets = records_->presets;
    for (std::size_t i = 0; i < presets.bound.size(); ++i) {
        use_memory(queue, signature_, i, presets.types[i], presets.bound[i]);
    }
}

CLPP_DETAIL_BODY void launcher::switch_queue(cl_command_queue queue) {
    require_context(context_of(queue), context_, launch_call, "kernel");
    auto* const device = query_raw<cl_device_id>(queue, queue_info::device);
    std::size_t known = 0;
    while (known < records_->earlier_limits.size() &&
           records_->earlier_limits[known].device != device) {
        ++known;
    }
    if (known == records_->earlier_limits.size()) {
        records_->earlier_limits.push_back(read_group_limits(kernel_, device));
    }
    if (limits_.device != device) {
        limits_ = records_->earlier_limits[known];
        records_->unchecked_local_bytes = 0;
    }
    // A queue may die, and a new one get its address. In a context of one device the limits hold
    // for the new one too, and the driver refuses it if it is of another context. With several
    // devices, every launch must ask.
    known_queue_ = one_device_ ? queue : nullptr;
}

CLPP_DETAIL_BODY void launcher::require_launchable(cl_command_queue queue,
                                                   std::size_t local_bytes) {
    if (queue != known_queue_) {
        switch_queue(queue);
    }
    if (local_bytes >= records_->unchecked_local_bytes) {
        require_local_memory(kernel_, signature_, limits_, local_bytes, false);
        records_->unchecked_local_bytes = local_bytes + 1;
    }
}

CLPP_DETAIL_BODY void launcher::enqueue(const submission& to, const geometry& shape,
                                        std::size_t local_bytes) {
    require_launchable(to.queue, local_bytes);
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
        if (const std::string limit = records_->constants.broken_limit(signature_, limits_.device);
            !limit.empty()) {
            fail<argument_error>(status, launch_call, {limit});
        }
    }
    fail_launch(status, name(), items, limits_);
}

} // namespace clpp::detail
