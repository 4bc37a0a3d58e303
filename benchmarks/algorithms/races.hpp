// The table of races, and their data.
#pragma once

#include "contender.hpp"

#include <map>
#include <string_view>

namespace bench {

/// Makes an input for a race of this size.
using generator = column (*)(u32 size);

struct race {
    std::string_view name;
    unsigned power; ///< Of two, which is its size.
    work job;
    std::vector<generator> inputs;
    bool is_scored = false;  ///< It belongs to "the race", which the targets against CUB are for.
    bool is_open = false;    ///< Thrust and Boost.Compute take part on a GPU too.
    std::string_view peer{}; ///< It takes part on a GPU in any case, where CUB lacks the work.
    u32 output_size = 0;
    bool shows_growth = false; ///< It also runs at an eighth of its size.
};

/// A CPU gets smaller sizes.
std::vector<race> races_for(bool is_gpu);

/// Makes each input once, for all the races that share it.
class input_cache {
public:
    task task_of(const race& one);

private:
    std::map<generator, std::map<u32, column>> made_;
};

} // namespace bench
