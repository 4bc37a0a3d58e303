// Numbers as literals that C++ and OpenCL C read alike.
#pragma once

#include <cstddef>
#include <string>

namespace bindgen {

std::string integer_literal(long long value);
std::string integer_literal(unsigned long long value);

/// The shortest for a type of `size` bytes, or "INFINITY" or "-INFINITY". Not for a NaN.
std::string fraction_literal(double value, std::size_t size);

} // namespace bindgen
