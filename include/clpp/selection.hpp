/// @file
/// Choosing a device.
#pragma once

#include <clpp/device.hpp>
#include <clpp/platform.hpp>

#include <string_view>

namespace clpp {

/// The best device that `text` describes: "gpu", "cpu", "accelerator", "P:D" (the indices of a
/// platform and its device), a UUID, or part of a name, in any letter case.
///
/// @param text Not empty.
/// @throws error if no available device matches. The message lists those that exist.
///
/// @code{.cpp}
/// const clpp::device gpu = clpp::select_device("gpu");
/// @endcode
[[nodiscard]] device select_device(std::string_view text);

/// The device that the environment variable CLPP_DEVICE describes, as for `select_device`. Without
/// it, the first of the best kind: a discrete GPU, an integrated GPU, an accelerator, a CPU.
///
/// @throws error if there is no device, or CLPP_DEVICE matches none. The message lists those that
/// exist.
///
/// @code{.cpp}
/// const clpp::context best{clpp::default_device()};
/// @endcode
[[nodiscard]] device default_device();

} // namespace clpp

#ifndef CLPP_COMPILED
#include <clpp/impl/selection.ipp>
#endif
