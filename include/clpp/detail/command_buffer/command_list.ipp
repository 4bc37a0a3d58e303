// What the copies of a `command_buffer` share.
#pragma once

#include <clpp/detail/command_buffer/native_commands.ipp>
#include <clpp/event.hpp>
#include <clpp/queue.hpp>

#include <functional>
#include <memory>
#include <vector>

namespace clpp::detail {

/// One command, both to record in the driver and to enqueue directly. `enqueue` owns what it uses.
struct recorded_step {
    std::function<void(const submission&)> enqueue;
    std::function<cl_int(native_commands&)> record;
    /// Checks the command's memory and reports its use, which the driver's own replay would not do.
    std::function<void(const submission&)> prepare_replay;
};

class command_list {
public:
    explicit command_list(queue home) noexcept : home_{std::move(home)} {}

    [[nodiscard]] const queue& home() const noexcept { return home_; }
    [[nodiscard]] bool is_native() const noexcept { return native_ != nullptr; }

    void add(recorded_step step) { steps_.push_back(std::move(step)); }

    /// Hands the steps to the driver, if it takes them all: it may refuse, say, a kernel that
    /// prints.
    void finish() {
        const device dev = home_.get_info<CL_QUEUE_DEVICE>();
        if (steps_.empty() || !native_commands::available(dev, home_.get())) {
            return;
        }
        auto native = std::make_unique<native_commands>(home_.get_info<CL_QUEUE_CONTEXT>(), dev);
        cl_int status = native->begin(home_.get());
        for (const recorded_step& step : steps_) {
            status = status == CL_SUCCESS ? step.record(*native) : status;
        }
        if (status == CL_SUCCESS && native->finish() == CL_SUCCESS) {
            native_ = std::move(native);
        }
    }

    void replay(const submission& to) const {
        if (native_ && to.queue == home_.get()) {
            for (const recorded_step& step : steps_) {
                step.prepare_replay(to);
            }
            native_->replay(to);
        } else {
            replay_steps(to);
        }
    }

private:
    void replay_steps(const submission& to) const {
        require_context(context_of(to).get(), context_of(home_.get()), "clpp::queue::replay",
                        "command buffer");
        if (steps_.empty()) {
            enqueue_nothing(to);
            return;
        }
        command_chain chain{to};
        for (const recorded_step& step : steps_) {
            chain.add(&step == &steps_.back(), step.enqueue);
        }
    }

    queue home_;
    std::vector<recorded_step> steps_;
    std::unique_ptr<native_commands> native_;
};

} // namespace clpp::detail
