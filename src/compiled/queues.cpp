// The part of clpp::compiled for queues and their commands.
#define CLPP_DETAIL_COMPILE_QUEUES
#include <clpp.hpp>
