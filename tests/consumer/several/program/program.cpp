#include <clpp.hpp>

#include <cstddef>

#ifndef CLPP_COMPILED
#error "clpp::compiled did not reach this directory"
#endif

std::size_t count_devices();

int main() { return count_devices() != 0 && count_devices() == clpp::devices().size() ? 0 : 1; }
