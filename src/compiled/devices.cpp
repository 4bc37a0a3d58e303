// The part of clpp::compiled for errors, queries, devices and contexts.
#define CLPP_DETAIL_COMPILE_DEVICES
#include <clpp.hpp>
