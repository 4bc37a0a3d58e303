#include <clpp.hpp>

// The newest that the headers know, which is also what opencl.hpp would default to.
#define CL_HPP_TARGET_OPENCL_VERSION CL_TARGET_OPENCL_VERSION
#include <CL/opencl.hpp>

#include "round_trip.hpp"

bool before_opencl_hpp(const clpp::queue& q, const clpp::buffer<int>& one) {
    return round_trip(q, one, 4);
}
