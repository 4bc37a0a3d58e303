#pragma once

#include "support/drivers.hpp"

namespace test::bug {

inline constexpr driver_bug links_missing_functions{
    oclgrind, "a link succeeds although a function is missing"};

inline constexpr driver_bug cannot_link_libraries{
    rusticl, "a library and a compiled program get different versions of SPIR-V"};

inline constexpr driver_bug drops_warnings{rusticl, "a good build has no log"};

} // namespace test::bug
