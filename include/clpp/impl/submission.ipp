#pragma once

#include <clpp/detail/event/event_state.hpp>
#include <clpp/detail/event/exit_wait.hpp>
#include <clpp/detail/event/queue_state.hpp>
#include <clpp/detail/event/submission.hpp>

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace clpp::detail {

CLPP_DETAIL_BODY queue_handle::queue_handle(cl_command_queue raw, bool is_ours)
    : state_{std::make_shared<queue_state>(raw, is_ours)}, needs_events_{&state_->needs_events()} {
    if (is_ours && has_quirk(state_->device(), quirk::compiler_dies_at_exit)) {
        exit_wait::add(state_);
    }
    state_->add_handle();
}

CLPP_DETAIL_BODY queue_handle::queue_handle(const queue_handle& other) noexcept
    : state_{other.state_}, needs_events_{other.needs_events_} {
    if (state_) {
        state_->add_handle();
    }
}

CLPP_DETAIL_BODY queue_handle& queue_handle::operator=(queue_handle other) noexcept {
    state_.swap(other.state_);
    needs_events_ = other.needs_events_;
    return *this;
}

CLPP_DETAIL_BODY queue_handle::~queue_handle() {
    if (state_) {
        state_->remove_handle();
    }
}

CLPP_DETAIL_BODY void log_command(queue_state& queue, cl_event adopted) noexcept {
    event_reference done = event_reference::adopt(adopted);
    try {
        command_log::entries entry = command_log::prepare();
        queue.log(entry, std::move(done));
    } catch (...) { // NOLINT(bugprone-empty-catch): the command is on its way regardless.
    }
}

CLPP_DETAIL_BODY const context& context_of(const submission& to) noexcept {
    return to.state->owner();
}

CLPP_DETAIL_BODY bool is_in_order(const queue_state& queue) noexcept { return queue.is_in_order(); }

/// What a command is to wait for.
struct wait_list {
    std::vector<cl_event> events;
    std::vector<std::shared_ptr<wait_node>> nodes; ///< Of those events that gates can still affect.

    /// Checks the events, and flushes their queues, as the command could otherwise wait for ever.
    wait_list(const queue_state& queue, const std::vector<event>& awaited) {
        constexpr const char* call = "clpp::queue::after";
        events.reserve(awaited.size());
        for (const event& one : awaited) {
            events.push_back(raw(one, call));
            const event_state* const state = state_of(one).get();
            require_context(queue.owner().get(),
                            state != nullptr && state->queue
                                ? state->queue->owner().get()
                                : query_raw<cl_context>(one.get(), event_info::context),
                            call, "event");
            const cl_int status = status_of(one);
            const failure known = state != nullptr ? state->known_failure() : failure{};
            if (known || status < 0) { // See quirk::ignores_earlier_failure.
                const cl_int code = known ? known.code : status;
                throw_failure({abandoned, known.cause}, call,
                              {"event ", events.size() - 1, " has failed with ", error_name(code),
                               " (", code, ")"});
            }
            if (status != CL_COMPLETE) {
                add_node(queue, one);
                flush_for(one, queue.raw());
            }
        }
    }

private:
    void add_node(const queue_state& queue, const event& awaited) {
        if (const event_state* const state = state_of(awaited).get(); state != nullptr) {
            if (state->node && (state->node->is_pending() || state->node->get_failure())) {
                nodes.push_back(state->node);
            }
        } else if (queue_of(awaited.get()) == nullptr) {
            nodes.push_back(std::make_shared<wait_node>(queue.owner(),
                                                        event_reference::retain(awaited.get()),
                                                        gate_kind::foreign_user_event));
        }
    }
};

CLPP_DETAIL_BODY event submit_after(queue_state& queue, const std::vector<event>& awaited,
                                    any_enqueuer enqueue) {
    require_own_process("clpp::queue");
    const wait_list waits{queue, awaited};

    // Whatever can fail comes first: a command in flight may be using the caller's memory.
    const auto state = std::make_shared<event_state>(event_state{queue.shared_from_this()});
    command_log::entries entry = command_log::prepare();
    std::shared_ptr<wait_node> node;
    wait_node::list links;
    if (!waits.nodes.empty()) {
        queue.prepare_for_gate();
        node = std::make_shared<wait_node>(state->queue, queue.next_position());
        links = node->prepare_to_follow(waits.nodes.size() + 1);
    }

    cl_event done = nullptr;
    try {
        enqueue({queue.raw(), &queue, CL_FALSE, static_cast<cl_uint>(waits.events.size()),
                 waits.events.empty() ? nullptr : waits.events.data(), &done});
    } catch (...) {
        if (done != nullptr) {
            queue.log(entry, event_reference::adopt(done));
        }
        throw;
    }
    if (node) {
        queue.append(node, waits.nodes, links);
    }
    state->node = node ? node : queue.last_node();
    const bool is_retained = done != nullptr && clRetainEvent(done) == CL_SUCCESS;
    state->position = queue.log(entry, event_reference::adopt(is_retained ? done : nullptr));
    return make_event(done, state);
}

CLPP_DETAIL_BODY void enqueue_blocking(const submission& to, any_enqueuer enqueue) {
    constexpr const char* call = "clpp::queue";
    queue_state& queue = *to.state;
    require_may_block(call);
    queue.require_sound(call);
    prepare_to_block();
    try {
        enqueue(to);
    } catch (const error& refusal) {
        if (reports_failed_command(refusal.code())) {
            queue.catch_up();
            queue.require_sound(call); // The first failure may have more to say.
            queue.report(queue.next_position(), refusal.code());
        }
        throw;
    }
    queue.catch_up();
    release_parked();
    queue.require_sound(call);
}

CLPP_DETAIL_BODY void enqueue_nothing(const submission& to) {
    if (to.done != nullptr || to.wait_count != 0) {
        check(clEnqueueMarkerWithWaitList(to.queue, to.wait_count, to.waits, to.done),
              "clEnqueueMarkerWithWaitList");
    }
}

CLPP_DETAIL_BODY void enqueue_barrier(const submission& to) {
    check(clEnqueueBarrierWithWaitList(to.queue, to.wait_count, to.waits, to.done),
          "clEnqueueBarrierWithWaitList");
}

CLPP_DETAIL_BODY event fence_on(queue_state& queue) {
    return submit_after(queue, {}, [](const submission& to) { enqueue_nothing(to); });
}

// The steps of a submission with a wait list may be the first commands behind a gate.
CLPP_DETAIL_BODY command_chain::command_chain(const submission& whole) noexcept
    : next_{whole}, done_{whole.done},
      needs_events_{whole.wait_count != 0 || whole.state->needs_events() ||
                    !whole.state->is_in_order()} {}

CLPP_DETAIL_BODY void command_chain::add(bool is_last, any_enqueuer enqueue) {
    cl_event done = nullptr;
    next_.done = is_last ? done_ : needs_events_ ? &done : nullptr;
    enqueue(next_);
    previous_ = event_reference::adopt(done);
    next_.wait_count = previous_ ? 1 : 0;
    next_.waits = previous_ ? address_of_raw(previous_) : nullptr;
    if (previous_) {
        log_command(*next_.state, event_reference{previous_}.detach());
    }
}

CLPP_DETAIL_BODY void enqueue_ahead_of_all(const submission& to, any_enqueuer enqueue) {
    if (to.state->is_in_order()) {
        enqueue(to);
        return;
    }
    command_chain chain{to};
    chain.add(false, enqueue);
    chain.add(true, [](const submission& step) { enqueue_barrier(step); });
}

CLPP_DETAIL_BODY void enqueue_to_completion(const submission& to, any_enqueuer enqueue) {
    if (to.blocking == CL_FALSE) {
        enqueue(to);
        return;
    }
    cl_event own = nullptr;
    submission tracked = to;
    tracked.done = to.done != nullptr ? to.done : &own;
    enqueue(tracked);
    const event_reference released = event_reference::adopt(own);
    if (const failure why{wait_for(*tracked.done)}) {
        to.state->report(to.state->next_position(), why.code);
    }
}

} // namespace clpp::detail
