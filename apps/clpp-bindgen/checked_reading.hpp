// Finds the device for which a file compiles, or tells why there is none.
#pragma once

#include "directives.hpp"
#include "parsed_file.hpp"
#include "settings.hpp"
#include "source_tree.hpp"

namespace bindgen {

/// The file without an error, as the first of its profiles reads it. Another profile may step in
/// where the first lacks only something of that device, and has not found a mistake in the file.
parsed_file read_without_errors(const settings& given, source_tree& tree, directives& scanned);

} // namespace bindgen
