// What the copies of an `algorithms` object share: its programs and its scratch memory.
#pragma once

#include <clpp/build_options.hpp>
#include <clpp/detail/algorithms/program_writer.ipp>
#include <clpp/detail/algorithms/tiling.ipp>
#include <clpp/detail/base/quirks.hpp>
#include <clpp/detail/device/features.hpp>
#include <clpp/detail/pool/pool_block.ipp>
#include <clpp/kernel.hpp>
#include <clpp/pool.hpp>
#include <clpp/program.hpp>
#include <clpp/program_cache.hpp>
#include <clpp/queue.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace clpp::detail {

/// The uses of scratch memory, of which one call may have several at once.
enum class scratch : std::uint8_t {
    result,
    sums,
    status,
    spare_keys,
    spare_values,
    surveyed,
    table,
    order,
    unsorted,
    count
};

/// The scratch memory of one call. The next may reuse it at once, as its commands run after these.
struct workspace {
    std::array<buffer<std::byte>, static_cast<std::size_t>(scratch::count)> memory;
    cl_uint passes = 0; ///< Since `status` was cleared.
};

/// Thrown, before anything is enqueued, if a call must start again with smaller work-groups.
struct groups_were_too_large {
    std::size_t size;
};

/// Its lock is held only to look at the lists: never over a build, an allocation or a command.
class engine {
public:
    engine(queue home, std::optional<program_cache> cache, const device_profile& profile)
        : queue_{std::move(home)}, cache_{std::move(cache)}, profile_{profile} {
        // A cache builds for all devices of the context, and our programs are written for this one.
        const std::string model = device_.get_info<CL_DEVICE_NAME>();
        if (std::ranges::any_of(context_.devices(), [&](const device& other) {
                return other.get_info<CL_DEVICE_NAME>() != model;
            })) {
            cache_.reset();
        }
    }

    [[nodiscard]] const queue& home() const noexcept { return queue_; }
    [[nodiscard]] const context& owner() const noexcept { return context_; }
    [[nodiscard]] bool is_in_order() const noexcept { return is_in_order_; }

    [[nodiscard]] const device_profile& profile() const noexcept { return profile_; }

    /// The kernels of a program, which is built if this is its first use. None if the device cannot
    /// run them in the plan's work-groups.
    const std::vector<kernel>& kernels_for(const program_plan& plan, const tape& code,
                                           const char* call) {
        std::string key;
        key.reserve(512);
        plan.append_key(key);
        code.append_key(key);
        {
            const std::lock_guard lock{mutex_};
            if (const auto found = programs_.find(key); found != programs_.end()) {
                return found->second;
            }
        }
        std::vector<kernel> built = build(plan, code, call);
        const std::lock_guard lock{mutex_};
        return programs_.try_emplace(std::move(key), std::move(built)).first->second;
    }

    /// A list of one workspace, to be given back.
    std::list<workspace> borrow_workspace() {
        std::list<workspace> borrowed;
        const std::lock_guard lock{mutex_};
        if (idle_.empty()) {
            borrowed.emplace_back();
        } else {
            borrowed.splice(borrowed.end(), idle_, idle_.begin());
        }
        return borrowed;
    }

    void give_back(std::list<workspace>& lent) noexcept {
        const std::lock_guard lock{mutex_};
        idle_.splice(idle_.begin(), lent);
    }

    /// The pool caches nothing. It is there because it makes a full device show at once.
    [[nodiscard]] buffer<std::byte> allocate(std::size_t bytes) const {
        return allocator_.allocate<std::byte>(block_size_for(bytes, largest_allocation_));
    }

    [[nodiscard]] std::size_t scratch_bytes() const { return allocator_.stats().lent_bytes; }

    void release_scratch() noexcept {
        std::list<workspace> released;
        const std::lock_guard lock{mutex_};
        released.swap(idle_);
    }

private:
    std::vector<kernel> build(const program_plan& plan, const tape& code, const char* call) {
        const program_writer writer{plan, code,
                                    !has_quirk(device_.get(), quirk::prototypes_conflict)};
        if (writer.types().has_floating(sizeof(double)) && !has_doubles(device_)) {
            fail_unsupported(device_, call,
                             "double, which a literal such as 0.5 is too; write 0.5F");
        }
        if (writer.types().has_floating(sizeof(half)) && !device_.has_extension("cl_khr_fp16")) {
            fail_unsupported(
                device_, call,
                "cl_khr_fp16, which a half needs to be computed with, compared or converted");
        }
        build_options options;
        options.without_argument_info();
        if ((device_.get_info<CL_DEVICE_SINGLE_FP_CONFIG>() &
             CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0) {
            options.flag(build_flag::fp32_correctly_rounded_divide_sqrt);
        }
        const program built = cache_ ? cache_->build(context_, writer.text(), options)
                                     : program{context_, writer.text()}.build_for(device_, options);
        std::vector<kernel> kernels = built.kernels();
        for (const kernel& one : kernels) {
            if (plan.tiles.path == algorithm_path::portable &&
                one.get_work_group_info<CL_KERNEL_WORK_GROUP_SIZE>(device_) < plan.tiles.group) {
                return {};
            }
        }
        return kernels;
    }

    queue queue_;
    context context_ = queue_.get_info<CL_QUEUE_CONTEXT>();
    device device_ = queue_.get_info<CL_QUEUE_DEVICE>();
    bool is_in_order_ = state_of(queue_, "clpp::algorithms").is_in_order();
    std::size_t largest_allocation_ = static_cast<std::size_t>(
        (std::min)(device_.get_info<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(), cl_ulong{SIZE_MAX}));
    std::optional<program_cache> cache_;
    device_profile profile_;
    buffer_pool allocator_{queue_, 0};

    std::mutex mutex_;                                    // Guards what follows.
    std::map<std::string, std::vector<kernel>> programs_; // No kernels: their groups are too large.
    std::list<workspace> idle_;
};

} // namespace clpp::detail
