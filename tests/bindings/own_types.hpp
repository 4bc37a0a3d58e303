// A struct as a user may have it already: with the kernel's layout, but none of clpp's types.
#pragma once

#include <array>

namespace mine {

struct part {
    int id;
    std::array<float, 2> weights;
};

struct particle {
    std::array<float, 3> position;
    float unused;
    std::array<float, 4> colour;
    part parts[2]; // NOLINT(*-avoid-c-arrays)
    std::array<char, 8> rest;
};

} // namespace mine
