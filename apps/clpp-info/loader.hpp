// The ICD loader: the OpenCL library, which forwards calls to the drivers.
#pragma once

#include "inventory.hpp"
#include "options.hpp"
#include "properties.hpp"
#include "text.hpp"

#include <optional>
#include <string>

namespace clpp_info {

/// Nothing if the loader does not describe itself.
std::optional<properties> describe_loader(const options& chosen);

/// The newest version whose functions the loader has, as "3.0".
std::string detected_loader_version();

/// The lines of a warning if some platform is newer than the loader; else none.
strings old_loader_warning(const inventory& found);

} // namespace clpp_info
