// A shared library that exports nothing else.
#pragma once

#include <clpp.hpp>

namespace hidden {

[[gnu::visibility("default")]] clpp::continuation watch(const clpp::event& awaited);

/// Throws `clpp::argument_error` while a read waits for `ahead`.
[[gnu::visibility("default")]] void unwind_past_transfer(const clpp::queue& q,
                                                         const clpp::event& ahead);

} // namespace hidden
