#pragma once

#include <clpp/detail/memory/buffer_storage.hpp>

#include <algorithm>
#include <bit>

namespace clpp::detail {

CLPP_DETAIL_BODY void require_buffer(cl_context its_context, const char* call) {
    if (its_context == nullptr) [[unlikely]] {
        fail_empty(CL_INVALID_MEM_OBJECT, call, "buffer handle");
    }
}

CLPP_DETAIL_BODY void require_allocatable(const context& ctx, std::size_t bytes, const char* call,
                                          cl_mem_flags flags) {
    constexpr std::size_t every_device_can = std::size_t{1} << 20U;
    constexpr cl_mem_flags unrestricted_size = 1U << 23U;
    if (bytes <= every_device_can || (flags & unrestricted_size) != 0) {
        return;
    }
    cl_ulong limit = 0;
    for (const device& dev : ctx.devices()) {
        limit = (std::max)(limit, dev.get_info<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
    }
    if (bytes > limit) {
        fail<argument_error>(
            CL_INVALID_BUFFER_SIZE, call,
            {bytes, " bytes are more than the ", limit,
             " that the device can allocate at once (CL_DEVICE_MAX_MEM_ALLOC_SIZE)"});
    }
}

CLPP_DETAIL_BODY cl_mem_flags flags_among(const std::vector<cl_ulong>& properties) noexcept {
    constexpr cl_ulong more_flags = 0x10001; // CL_MEM_FLAGS_INTEL
    cl_mem_flags flags = 0;
    for (std::size_t i = 1; i < properties.size(); ++i) {
        if (properties[i - 1] == CL_MEM_FLAGS || properties[i - 1] == more_flags) {
            flags |= properties[i];
        }
    }
    return flags;
}

inline constexpr cl_mem_flags host_access_flags =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
/// Those that OpenCL has for a buffer without host memory.
inline constexpr cl_mem_flags standard_flags =
    kernel_access_flags | host_access_flags | CL_MEM_ALLOC_HOST_PTR;

/// Whether a driver of the context may know `flags`, for a buffer without host memory.
CLPP_DETAIL_COLD inline bool may_be_flags(const context& ctx, cl_mem_flags flags) {
    constexpr cl_mem_flags for_svm = 3U << 10U;
    // CL_MEM_KERNEL_READ_AND_WRITE is for a query, but some programs add it to their flags.
    constexpr cl_mem_flags for_image_formats = 1U << 12U;
    if (std::popcount(flags & kernel_access_flags) > 1 ||
        std::popcount(flags & host_access_flags) > 1 || (flags & for_svm) != 0 ||
        flags == for_image_formats) {
        return false;
    }
    const cl_mem_flags of_vendors = flags & ~(standard_flags | for_image_formats);
    // Not every flag of a vendor's has an extension, so any extension of that vendor's counts.
    const std::string_view vendors = of_vendors == 1U << 6U ? "amd" : "amd arm img intel qcom";
    bool may_be = of_vendors == 0;
    for (const device& dev : ctx.devices()) {
        may_be = may_be ||
                 (dev.get_info<CL_DEVICE_TYPE>() & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) == 0;
        for (const std::string& extension : split(dev.get_info<CL_DEVICE_EXTENSIONS>(), ' ')) {
            std::string_view name = extension;
            may_be =
                may_be || (take_prefix(name, "cl_") && has_word(vendors, take_until(name, '_')));
        }
    }
    return may_be;
}

CLPP_DETAIL_BODY cl_mem_flags flags_after_size(const context& ctx, buffer_size size,
                                               buffer_flags flags) {
    constexpr const char* call = "clCreateBuffer";
    const std::size_t elements = size;
    if ((elements & ~standard_flags) != 0 || std::popcount(elements & kernel_access_flags) != 1) {
        return flags.value;
    }
    if (size.is_int && flags.may_be_size) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {"the size is ", elements,
                              ", which spells memory flags, and the flags are ", flags.value,
                              " (the size goes before the flags); if the size is meant,",
                              " write std::size_t{", elements, "}"});
    }
    // Flags that need host memory are left to the driver, which refuses them with a more precise
    // code.
    const bool lacks_host_memory =
        (flags.value & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0;
    if (flags.value != CL_MEM_READ_WRITE && !lacks_host_memory && !may_be_flags(ctx, flags.value)) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {"the size is ", elements, ", and the flags are ", flags.value,
                              ", which no buffer takes (the size goes before the flags)"});
    }
    return flags.value;
}

CLPP_DETAIL_BODY cl_mem create_buffer(const context& ctx, std::size_t elements,
                                      std::size_t element_size, cl_mem_flags flags,
                                      const void* host) {
    constexpr const char* call = "clCreateBuffer";
    cl_context owner = raw(ctx, call);
    const std::size_t bytes = byte_size(elements, element_size, call);
    if (bytes == 0) {
        return nullptr;
    }
    require_allocatable(ctx, bytes, call, flags);
    cl_int status = CL_SUCCESS;
    // Casting away const is safe, because const memory is only copied or used by a read-only
    // buffer.
    cl_mem created = clCreateBuffer(owner, flags, bytes, const_cast<void*>(host), &status);
    if (status != CL_SUCCESS) {
        fail_with(status, call,
                  {bytes, " bytes with the flags ", flags, " (the size goes before the flags)"});
    }
    return created;
}

// Some drivers make a misaligned slice all the same, and then fail or misread when it is used.
inline void require_aligned(const memory& root, std::size_t offset, std::size_t element_size) {
    std::size_t alignment = 1;
    for (const device& dev : root.get_info<CL_MEM_CONTEXT>().devices()) {
        alignment =
            (std::max<std::size_t>)(alignment, dev.get_info<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8);
    }
    if (offset % alignment != 0) {
        std::size_t step = 1;
        while (step * element_size % alignment != 0) {
            ++step;
        }
        fail<argument_error>(CL_MISALIGNED_SUB_BUFFER_OFFSET, "clCreateSubBuffer",
                             {"a slice must start at a multiple of ", alignment, " bytes (", step,
                              " elements), but this one starts at byte ", offset, " (element ",
                              offset / element_size, "); in commands, part() takes any offset"});
    }
}

CLPP_DETAIL_BODY memory create_slice(const memory& whole, std::size_t first, std::size_t elements,
                                     std::size_t element_size) {
    const std::shared_ptr<resource>& shared = resource_access::of(whole);
    if (elements == 0) {
        return resource_access::assemble<memory>(nullptr, make_resource(shared->owner()));
    }
    // OpenCL has no slices of slices, so those are cut from the root.
    const memory parent = whole.get_info<CL_MEM_ASSOCIATED_MEMOBJECT>();
    const memory& root = parent ? parent : whole;
    const std::size_t base = parent ? whole.get_info<CL_MEM_OFFSET>() : 0;
    const cl_buffer_region region{base + first * element_size, elements * element_size};
    require_aligned(root, region.origin, element_size);
    cl_int status = CL_SUCCESS;
    memory created = memory::adopt(
        clCreateSubBuffer(root.get(), 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status));
    check(status, "clCreateSubBuffer");
    shared->note_slice(created.get());
    resource_access::of(created) =
        make_view(shared, root.get(), created.get(), {first * element_size, region.size});
    return created;
}

CLPP_DETAIL_BODY std::size_t whole_elements(std::size_t bytes, std::size_t element_size) {
    if (bytes % element_size != 0) {
        fail<argument_error>(
            CL_INVALID_BUFFER_SIZE, "clpp::buffer",
            {bytes, " bytes are no whole number of elements of ", element_size, " bytes"});
    }
    return bytes / element_size;
}

CLPP_DETAIL_BODY std::size_t count_elements(cl_mem buffer, std::size_t element_size) {
    if (query<mem_info, CL_MEM_TYPE>(getter_of(buffer)) != CL_MEM_OBJECT_BUFFER) {
        fail<argument_error>(CL_INVALID_MEM_OBJECT, "clpp::buffer",
                             {"the memory object is an image or a pipe"});
    }
    return whole_elements(query<mem_info, CL_MEM_SIZE>(getter_of(buffer)), element_size);
}

} // namespace clpp::detail
