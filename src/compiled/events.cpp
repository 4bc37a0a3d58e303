// The part of clpp::compiled for events and the state of queues.
#define CLPP_DETAIL_COMPILE_EVENTS
#include <clpp.hpp>
