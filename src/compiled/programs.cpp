// The part of clpp::compiled for sources and programs.
#define CLPP_DETAIL_COMPILE_PROGRAMS
#include <clpp.hpp>
