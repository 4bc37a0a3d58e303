// The part of clpp::compiled for kernels and their launches.
#define CLPP_DETAIL_COMPILE_KERNELS
#include <clpp.hpp>
