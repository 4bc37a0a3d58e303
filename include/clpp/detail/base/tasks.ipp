#pragma once

#include <clpp/detail/base/tasks.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY void task_list::push(std::unique_ptr<task> added) noexcept {
    task*& link = empty() ? first_ : last_->next_;
    link = last_ = added.release();
}

CLPP_DETAIL_BODY std::unique_ptr<task> task_list::pop() noexcept {
    std::unique_ptr<task> taken{first_};
    if (taken) {
        first_ = std::exchange(taken->next_, nullptr);
    }
    return taken;
}

CLPP_DETAIL_BODY void run_when_safe(std::unique_ptr<task> work) noexcept {
    this_thread.postponed.push(std::move(work));
    run_postponed();
}

CLPP_DETAIL_BODY void run_postponed(unsigned deepest) noexcept {
    thread_state& mine = this_thread;
    while (!mine.postponed.empty() && mine.locks == 0 && mine.nesting < deepest) {
        ++mine.nesting;
        mine.postponed.pop()->run();
        --mine.nesting;
    }
}

} // namespace clpp::detail
