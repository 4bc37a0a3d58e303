// What a source holds. It never changes, so copies of the source and its programs share it.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace clpp::detail {

class include_graph;

struct source_state {
    std::string name{};
    std::string text{};
    std::vector<std::string> files{};
    /// One for each source that was joined. None for a program's plain text.
    std::vector<std::shared_ptr<const include_graph>> parts{};
    std::string doubt{}; ///< Why the driver must read the files itself, or nothing.
};

inline std::shared_ptr<const source_state> share(source_state&& state) {
    return std::make_shared<const source_state>(std::move(state));
}

} // namespace clpp::detail
