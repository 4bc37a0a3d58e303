#pragma once

#include <clpp/svm.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY cl_bitfield svm_flags(const context& ctx, svm_grain grain) {
    constexpr const char* call = "clSVMAlloc";
    constexpr cl_bitfield fine_flag = 1U << 10U;
    constexpr cl_bitfield atomics_flag = 1U << 11U;
    cl_bitfield flags = CL_MEM_READ_WRITE;
    require_feature(ctx, has_svm<>, call, "shared virtual memory");
    if (grain != svm_grain::coarse) {
        require_feature(ctx, has_svm<1U << 1U>, call, "fine-grained shared virtual memory");
        flags |= fine_flag;
    }
    if (grain == svm_grain::atomic) {
        require_feature(ctx, has_svm<1U << 3U>, call, "atomics in shared virtual memory");
        flags |= atomics_flag;
    }
    return flags;
}

} // namespace clpp::detail
