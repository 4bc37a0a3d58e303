// Reads a file for several devices, and joins what they show.
#pragma once

#include "model.hpp"
#include "settings.hpp"
#include "source_tree.hpp"

namespace bindgen {

/// Adds to `tree` what macros include. Fails with clang's messages if the file has errors.
interface read_interface(const settings& given, source_tree& tree);

} // namespace bindgen
