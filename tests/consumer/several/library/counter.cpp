#include <clpp.hpp>

#include <cstddef>

std::size_t count_devices() { return clpp::devices().size(); }
