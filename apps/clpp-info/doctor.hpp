// --doctor: follows the way from the loader to a running kernel, and says where it ends.
#pragma once

namespace clpp_info {

/// Prints the findings. True if the default device has run a kernel correctly.
bool run_doctor();

} // namespace clpp_info
