// What a source holds. It never changes, so copies of the source and its programs share it.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace clpp::detail {

struct source_state {
    std::string name{};
    std::string text{};
    std::vector<std::string> files{};
    std::vector<std::string> search{}; ///< Where a driver must look for `#include MACRO`.
};

inline std::shared_ptr<const source_state> share(source_state&& state) {
    return std::make_shared<const source_state>(std::move(state));
}

/// Appends those of `items` that `list` lacks.
inline void add_missing(std::vector<std::string>& list, const std::vector<std::string>& items) {
    std::unordered_set<std::string> present{list.begin(), list.end()};
    for (const std::string& item : items) {
        if (present.insert(item).second) {
            list.push_back(item);
        }
    }
}

} // namespace clpp::detail
