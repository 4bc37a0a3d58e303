#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

#include <clpp.hpp>

#include "round_trip.hpp"

bool after_opencl_hpp(const clpp::queue& q, const clpp::buffer<int>& one) {
    return round_trip(q, one, 3);
}
