// The bugs of drivers that the tests of images must step around.
#pragma once

#include "support/drivers.hpp"

namespace test::bug {

inline constexpr driver_bug image_copies_buffer{rusticl,
                                                "an image made from a buffer is a copy of it"};

inline constexpr driver_bug sampler_dies_early{pocl7, "a launch does not keep its samplers alive"};

inline constexpr driver_bug refuses_layer_copies{
    nvidia, "it refuses to copy some layers of a 1D array to a buffer"};

} // namespace test::bug
