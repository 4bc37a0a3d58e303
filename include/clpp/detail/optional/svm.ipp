#pragma once

#include <clpp/svm.hpp>

#include <bit>

namespace clpp::detail {

CLPP_DETAIL_BODY cl_bitfield svm_flags(const context& ctx, svm_grain grain, cl_mem_flags access) {
    constexpr const char* call = "clSVMAlloc";
    constexpr cl_bitfield fine_flag = 1U << 10U;
    constexpr cl_bitfield atomics_flag = 1U << 11U;
    if (access != CL_MEM_READ_WRITE && access != CL_MEM_READ_ONLY && access != CL_MEM_WRITE_ONLY) {
        fail<argument_error>(
            CL_INVALID_VALUE, call,
            {"the flags are ", access,
             ", but must be one of CL_MEM_READ_WRITE, "
             "CL_MEM_READ_ONLY and CL_MEM_WRITE_ONLY; the svm_grain gives the others"});
    }
    cl_bitfield flags = access;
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

CLPP_DETAIL_BODY std::size_t svm_alignment(std::align_val_t asked, std::size_t at_least) {
    const auto bytes = static_cast<std::size_t>(asked);
    if (!std::has_single_bit(bytes) || !std::in_range<cl_uint>(bytes)) {
        fail<argument_error>(CL_INVALID_VALUE, "clSVMAlloc",
                             {"the alignment must be a power of two below 2^32, not ", bytes});
    }
    return bytes > at_least ? bytes : at_least;
}

} // namespace clpp::detail
