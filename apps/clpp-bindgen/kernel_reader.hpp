// Tells kernels from other functions, and reads their parameters.
#pragma once

#include "libclang.hpp"
#include "model.hpp"
#include "type_reader.hpp"

namespace bindgen {

/// Whether `cursor` is the definition of a kernel, and clang could make sense of its head.
bool is_kernel(CXCursor cursor);

/// Throws `unbindable` for a parameter or a field that a host cannot pass.
kernel read_kernel(CXCursor function, type_reader& types);

} // namespace bindgen
