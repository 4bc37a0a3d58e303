// Finds the kernels of a file, and reads their parameters.
#pragma once

#include "model.hpp"
#include "parsed_file.hpp"
#include "settings.hpp"

namespace bindgen {

/// Fails, with its file and line, for a parameter or a field that a host cannot pass.
interface read_interface(const parsed_file& file, const settings& given);

} // namespace bindgen
