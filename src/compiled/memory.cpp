// The part of clpp::compiled for buffers, images and the other kernel arguments.
#define CLPP_DETAIL_COMPILE_MEMORY
#include <clpp.hpp>
