// The part of clpp::compiled for the program cache.
#define CLPP_DETAIL_COMPILE_CACHE
#include <clpp.hpp>
