#pragma once

#include <clpp/detail/base/immortal.hpp>
#include <clpp/detail/event_ties.hpp>

#include <map>
#include <mutex>
#include <utility>

namespace clpp::detail {

struct tie_table {
    struct entry {
        event_tie tie;
        std::ptrdiff_t handles = 0;
    };

    std::mutex mutex; // Guards what follows.
    std::map<cl_event, entry> entries;
};

CLPP_DETAIL_SHARED inline tie_table& the_tie_table() noexcept {
    static immortal<tie_table> table;
    return *table;
}

CLPP_DETAIL_BODY void tie_to(cl_event event, event_tie tie) {
    tie_table& table = the_tie_table();
    const std::lock_guard held{table.mutex};
    tie_table::entry& entry = table.entries[event];
    std::swap(entry.tie, tie); // What lingered there dies with the lock open.
    entry.handles = 1;
    tied_events = table.entries.size();
}

CLPP_DETAIL_BODY std::shared_ptr<outcome> outcome_of(cl_event event) noexcept {
    tie_table& table = the_tie_table();
    const std::lock_guard held{table.mutex};
    const auto found = table.entries.find(event);
    return found != table.entries.end() ? found->second.tie.result : nullptr;
}

CLPP_DETAIL_BODY void count_handles(cl_event event, int change) noexcept {
    tie_table& table = the_tie_table();
    event_tie ended; // Declared first, to die with the lock open.
    const std::lock_guard held{table.mutex};
    const auto found = table.entries.find(event);
    if (found == table.entries.end()) {
        return;
    }
    found->second.handles += change;
    if (found->second.handles == 0) {
        ended = std::move(found->second.tie);
        table.entries.erase(found);
        tied_events = table.entries.size();
    }
}

} // namespace clpp::detail
