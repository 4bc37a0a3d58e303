#pragma once

#include <clpp/detail/event/command_tracker.ipp>
#include <clpp/detail/memory/queue_set.ipp>
#include <clpp/detail/memory/resource_kinds.hpp>

#include <exception>

namespace clpp::detail {

/// Memory of the user's under a buffer or an image.
class host_memory final : public resource {
public:
    /// If the memory is not borrowed, nothing waits for it, and this only tells launches its
    /// alignment.
    host_memory(context owner, const void* host, bool is_borrowed) noexcept
        : resource{std::move(owner)}, alignment_{alignment_of(host)}, is_borrowed_{is_borrowed} {
        ask_for_reports();
    }
    host_memory(const host_memory&) = delete;
    host_memory& operator=(const host_memory&) = delete;

    /// A kernel's preset argument or a command buffer may have used the memory after the user's
    /// last handle died.
    ~host_memory() override { wait_for_commands(); }

    [[nodiscard]] std::size_t alignment() const noexcept override { return alignment_; }

    void note_use(queue_state& queue) override {
        if (is_borrowed_) {
            users_.add(queue);
            queue.note_host_memory();
        }
    }

    /// Commands that wait for a user event are not waited for, because this thread may be the one
    /// to set that event.
    void wait_for_commands() noexcept {
        if (this_thread.in_driver_callback) {
            return;
        }
        for (const std::shared_ptr<queue_state>& queue : users_.take()) {
            if (std::uncaught_exceptions() > exceptions_) {
                queue->events().abandon_user_events();
            }
            queue->events().finish_what_can_run();
        }
    }

private:
    std::size_t alignment_;
    bool is_borrowed_;
    int exceptions_ = std::uncaught_exceptions();
    queue_set users_;
};

/// An object that the driver would free under a running command. When its last handle dies, each
/// queue that has used it takes over a reference.
class kept_for_commands final : public resource {
public:
    /// The `basis` is what a `resource` is made from.
    template <class... Basis>
    explicit kept_for_commands(std::shared_ptr<const void> object, Basis&&... basis) noexcept
        : resource{std::forward<Basis>(basis)...}, object_{std::move(object)} {
        ask_for_reports();
    }
    kept_for_commands(const kept_for_commands&) = delete;
    kept_for_commands& operator=(const kept_for_commands&) = delete;

    ~kept_for_commands() override {
        stop_asking_for_reports();
        for (const std::shared_ptr<queue_state>& queue : users_.take()) {
            try {
                command_tracker::of(*queue).keep_until_done(object_);
            } catch (...) {
                queue->events().finish_what_can_run();
            }
        }
    }

    void note_use(queue_state& queue) override {
        users_.add(queue);
        resource::note_use(queue);
    }

private:
    std::shared_ptr<const void> object_;
    queue_set users_;
};

CLPP_DETAIL_BODY std::shared_ptr<resource> make_resource(const context& owner) {
    return std::make_shared<resource>(owner);
}

CLPP_DETAIL_BODY std::shared_ptr<resource> borrow_host_memory(const context& owner,
                                                              const void* host) {
    /// Shared by the user's handles alone, and not by what keeps the memory for later commands.
    struct handles {
        explicit handles(std::shared_ptr<host_memory> borrowed) : memory{std::move(borrowed)} {}
        handles(const handles&) = delete;
        handles& operator=(const handles&) = delete;
        ~handles() { memory->wait_for_commands(); }

        std::shared_ptr<host_memory> memory;
    };
    const auto all = std::make_shared<handles>(std::make_shared<host_memory>(owner, host, true));
    return {all, all->memory.get()};
}

CLPP_DETAIL_BODY std::shared_ptr<resource> describe_resource(cl_mem object) {
    const context owner = context::retain(query_raw<cl_context>(object, mem_info::context));
    const void* const host = query<mem_info, CL_MEM_HOST_PTR>(getter_of(object));
    if (alignment_of(host) == fully_aligned) {
        return make_resource(owner);
    }
    return std::make_shared<host_memory>(owner, host, false);
}

/// A reference to any object, for a `std::shared_ptr` to hold.
template <counted Raw>
class bare_reference : public handle<bare_reference<Raw>, Raw> {
public:
    bare_reference() = default;

    static std::shared_ptr<const void> share(Raw object) {
        return std::make_shared<const bare_reference>(bare_reference::retain(object));
    }
};

inline bool has_quirk(const context& ctx, quirk which) {
    return has_quirk(ctx.devices().at(0).get(), which);
}

CLPP_DETAIL_BODY std::shared_ptr<resource>
make_view(const std::shared_ptr<resource>& whole, cl_mem raw, cl_mem view, const placement& place) {
    struct handles {
        std::shared_ptr<resource> of_whole;
        bare_reference<cl_mem> raw; // See quirk::forgets_released_objects.
        std::shared_ptr<resource> of_view;
    };
    const auto all = std::make_shared<handles>(
        handles{whole, bare_reference<cl_mem>::retain(raw),
                has_quirk(whole->owner(), quirk::commands_need_their_slices)
                    ? std::make_shared<kept_for_commands>(bare_reference<cl_mem>::share(view),
                                                          *whole, place)
                    : std::make_shared<resource>(*whole, place)});
    return {all, all->of_view.get()};
}

CLPP_DETAIL_BODY std::shared_ptr<resource> make_sampler_resource(cl_sampler sampler) {
    const context owner = context::retain(query_raw<cl_context>(sampler, sampler_info::context));
    if (!has_quirk(owner, quirk::launches_need_their_samplers)) {
        return make_resource(owner);
    }
    return std::make_shared<kept_for_commands>(bare_reference<cl_sampler>::share(sampler), owner);
}

} // namespace clpp::detail
