#pragma once

#include "support/drivers.hpp"

namespace test::bug {

inline constexpr driver_bug links_missing_functions{
    oclgrind, "a link succeeds although a function is missing"};

inline constexpr driver_bug cannot_link_libraries{
    rusticl, "a library and a compiled program get different versions of SPIR-V"};

inline constexpr driver_bug drops_warnings{rusticl, "a good build has no log"};

inline constexpr driver_bug ignores_flags{oclgrind, "-Werror has no effect"};

#ifdef _WIN32
inline constexpr unsigned behind_wine = pocl3 | pocl7;
#else
inline constexpr unsigned behind_wine = other;
#endif
inline constexpr driver_bug opens_no_files{behind_wine, "behind Wine, it knows no Windows paths"};

} // namespace test::bug
