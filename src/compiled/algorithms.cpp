// The part of clpp::compiled for the algorithms.
#define CLPP_DETAIL_COMPILE_ALGORITHMS
#include <clpp/algorithms.hpp>
