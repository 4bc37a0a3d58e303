// Gates: the events that the host sets, which are user events and continuations.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/parking.hpp>
#include <clpp/detail/event/status.hpp>
#include <clpp/detail/event/wait_graph.hpp>

#include <atomic>
#include <memory>
#include <utility>

namespace clpp::detail {

/// Owns a new event. If it is still unset when the gate dies, it fails. Mind
/// quirk::many_user_events_are_slow before making one where none is needed.
class gate {
public:
    gate(const context& ctx, gate_kind kind)
        : node_{std::make_shared<wait_node>(ctx, create(ctx), kind)} {}
    gate(const gate&) = delete;
    gate& operator=(const gate&) = delete;

    ~gate() {
        if (!is_set_ && !is_forked_child && !node_->catch_up()) {
            node_->set({abandoned});
        }
        release_parked();
    }

    [[nodiscard]] cl_event get() const noexcept { return node_->gate(); }
    [[nodiscard]] const std::shared_ptr<wait_node>& node() const noexcept { return node_; }

    /// Completes or fails the event, and returns the driver's status.
    cl_int set(const failure& outcome) noexcept {
        const cl_int status = node_->set(outcome);
        if (status == CL_SUCCESS) {
            is_set_ = true;
        }
        return status;
    }

private:
    static event_reference create(const context& ctx) {
        constexpr const char* call = "clCreateUserEvent";
        require_own_process(call);
        cl_int status = CL_SUCCESS;
        event_reference made = event_reference::adopt(clCreateUserEvent(raw(ctx, call), &status));
        check(status, call);
        return made;
    }

    std::shared_ptr<wait_node> node_;
    std::atomic<bool> is_set_{false};
};

} // namespace clpp::detail
