#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <clpp.hpp>

#include "round_trip.hpp"

static_assert(CL_TARGET_OPENCL_VERSION == 120);

bool old_target(const clpp::queue& q, const clpp::buffer<int>& one) {
    return round_trip(q, one, 2);
}
