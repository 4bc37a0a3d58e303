#pragma once

#include <clpp/sampler.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY void require_sampling(const context& ctx, const sampling& how, const char* call) {
    require_feature(ctx, has_images, call, "images");
    // OpenCL accepts this combination, but leaves undefined what a kernel then reads.
    if (!how.normalized_coords &&
        (how.addressing == CL_ADDRESS_REPEAT || how.addressing == CL_ADDRESS_MIRRORED_REPEAT)) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {"a sampler that repeats needs normalized coordinates"});
    }
}

CLPP_DETAIL_BODY cl_sampler create_sampler(const context& ctx, const sampling& how) {
    constexpr const char* call = "clCreateSampler";
    require_sampling(ctx, how, call);
    cl_int status = CL_SUCCESS;
    CLPP_DETAIL_ALLOW_DEPRECATED_BEGIN
    cl_sampler created = clCreateSampler(ctx.get(), how.normalized_coords ? CL_TRUE : CL_FALSE,
                                         how.addressing, how.filter, &status);
    CLPP_DETAIL_ALLOW_DEPRECATED_END
    check(status, call);
    return created;
}

} // namespace clpp::detail
