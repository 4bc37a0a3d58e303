// The check of the contenders' results.
#pragma once

#include "contender.hpp"

#include <optional>

namespace bench {

/// Compares each result of a race with the first one. It keeps its memory for all races, because
/// fresh pages take longer than the copies from a GPU.
class verifier {
public:
    void start_race() { number_.reset(); }

    /// Throws if the result differs. `number` is what the last run returned.
    void check(work job, const attempt& done, u64 number);

private:
    std::optional<u64> number_;
    std::vector<std::byte> expected_;
    std::vector<std::byte> found_;
};

} // namespace bench
