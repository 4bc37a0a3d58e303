// Included after clpp.hpp: each translation unit gets its own copy of this user's code.
#pragma once

#include <vector>

static inline bool round_trip(const clpp::queue& q, const clpp::buffer<int>& one, int value) {
    q.fill(one, value);
    return q.async().read(one).get() == std::vector{value};
}
