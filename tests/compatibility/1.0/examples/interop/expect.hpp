#pragma once

#include <stdexcept>
#include <string>

/// Throws unless `claim` holds.
inline void expect(bool holds, const std::string& claim) {
    if (!holds) {
        throw std::logic_error{"It is not true that " + claim};
    }
}
