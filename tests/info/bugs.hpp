#pragma once

#include "support/drivers.hpp"

#include <array>
#include <string_view>

namespace test::bug {

/// A bug that concerns one query.
struct query_bug {
    std::string_view query;
    driver_bug bug;
};

inline constexpr auto of_queries = std::to_array<query_bug>({
    {"CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES", {pocl3 | pocl7, "the bit field has 4 bytes, not 8"}},
});

} // namespace test::bug
