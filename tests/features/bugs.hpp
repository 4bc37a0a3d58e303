// The bugs of drivers that the tests of optional features must step around.
#pragma once

#include "support/drivers.hpp"

namespace test::bug {

inline constexpr driver_bug usm_migration_leaks{pocl7,
                                                "a migration of unified memory leaks 16 bytes"};

} // namespace test::bug
