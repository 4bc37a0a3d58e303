/// @file
/// Buffers and images in the memory of Vulkan or another API (cl_khr_external_memory).
#pragma once

#include <clpp/acquisition.hpp>
#include <clpp/buffer.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/external_handle.hpp>
#include <clpp/image.hpp>
#include <clpp/queue.hpp>
#include <clpp/semaphore.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace clpp {
namespace detail {

/// The closed list of properties that imports `exported` for those devices of the context that can.
std::vector<cl_ulong> import_properties(const context& ctx, const external_handle& exported,
                                        const char* call);

/// Passes the handle on to the driver if `status` says that it was imported, and throws if not.
void conclude_import(cl_int status, external_handle& exported, std::size_t bytes, const char* call);

inline cl_mem import_bytes(const context& ctx, external_handle& exported, std::size_t elements,
                           std::size_t element_size, cl_mem_flags flags) {
    constexpr const char* call = "clCreateBufferWithProperties";
    const std::vector<cl_ulong> properties = import_properties(ctx, exported, call);
    const std::size_t bytes = byte_size(elements, element_size, call);
    if (bytes == 0) {
        fail<argument_error>(CL_INVALID_BUFFER_SIZE, call,
                             {"an imported buffer has at least one element"});
    }
    require_allocatable(ctx, bytes, call, flags);
    cl_int status = CL_SUCCESS;
    cl_mem created =
        clCreateBufferWithProperties(ctx.get(), properties.data(), flags, bytes, nullptr, &status);
    conclude_import(status, exported, bytes, call);
    return created;
}

inline cl_mem import_pixels(const context& ctx, external_handle& exported, image_plan plan,
                            std::size_t row) {
    constexpr const char* call = "clCreateImageWithProperties";
    const std::vector<cl_ulong> properties = import_properties(ctx, exported, call);
    require_possible(ctx, plan, call);
    if (row != 0 && row < plan.size[0]) {
        fail<argument_error>(
            CL_INVALID_IMAGE_DESCRIPTOR, call,
            {"rows of ", plan.size[0], " pixels cannot start every ", row, " pixels"});
    }
    plan.row_pitch = byte_size(row, size_of(plan.pixel), call);
    const std::size_t bytes = byte_size(volume(plan.size, call), size_of(plan.pixel), call);
    const cl_image_desc description = describe(plan);
    cl_int status = CL_SUCCESS;
    cl_mem created = clCreateImageWithProperties(ctx.get(), properties.data(), plan.flags,
                                                 &plan.format, &description, nullptr, &status);
    conclude_import(status, exported, bytes, call);
    return created;
}

acquisition acquire_external(const queue& q, std::vector<memory> objects);

} // namespace detail

/// The OpenCL device that is the same hardware as another API's.
///
/// @param uuid Such as Vulkan's `VkPhysicalDeviceIDProperties::deviceUUID`.
/// @throws error with CL_DEVICE_NOT_FOUND if no device has it. The message lists those that exist.
[[nodiscard]] device device_with_uuid(std::span<const cl_uchar, 16> uuid);

/// A buffer in memory that another API has exported. Commands may use it only inside `acquire`.
///
/// @param ctx A context of the device that has the memory.
/// @param exported The memory. A descriptor is closed if this throws.
/// @param size The number of elements, from the start of the memory. A handle does not tell its
///     size, so clpp cannot check this.
/// @param flags Such as CL_MEM_WRITE_ONLY.
/// @throws unsupported_error if no device of the context imports this kind of handle.
/// @throws argument_error if the handle is empty or for a semaphore, or the size is 0.
///
/// @code{.cpp}
/// const int descriptor = 5; // From vkGetMemoryFdKHR.
/// const clpp::buffer<float> heights =
///     clpp::import_buffer<float>(ctx, clpp::external_handle::opaque_fd(descriptor), 1024);
/// @endcode
template <buffer_element T>
[[nodiscard]] buffer<T>
import_buffer(const context& ctx, external_handle exported, detail::buffer_size size,
              detail::buffer_flags flags = std::is_const_v<T> ? CL_MEM_READ_ONLY
                                                              : CL_MEM_READ_WRITE) {
    std::shared_ptr<detail::resource> shared = detail::make_resource(ctx);
    shared->mark_as_shared();
    cl_mem imported = detail::import_bytes(ctx, exported, size, sizeof(T),
                                           detail::flags_after_size(ctx, size, flags));
    return detail::assemble_buffer<T>(std::move(shared), imported, size);
}

/// The same for an image, whose `format` and `size` are those that the other API has given it. In
/// memory without tiling, rows start every `row_pitch` pixels; 0 leaves that to the driver.
/// Vulkan's `VkSubresourceLayout::rowPitch` counts bytes, so divide it by `sizeof(Pixel)`.
template <detail::pixel Pixel, cl_mem_object_type Type = CL_MEM_OBJECT_IMAGE2D>
    requires(Type != CL_MEM_OBJECT_IMAGE1D_BUFFER)
[[nodiscard]] image<Pixel, Type>
import_image(const context& ctx, external_handle exported, cl_image_format format,
             detail::coordinates<detail::shape_of(Type).dimensions> size,
             cl_mem_flags flags = CL_MEM_READ_WRITE, detail::count row_pitch = 0) {
    auto imported = image<Pixel, Type>::adopt(detail::import_pixels(
        ctx, exported, {Type, format, detail::pixel_type<Pixel>, size.as_size(), flags},
        row_pitch));
    detail::resource_of(imported)->mark_as_shared();
    return imported;
}

/// Gives OpenCL its turn with imported memory, until the result dies. Neither end blocks, and
/// neither waits for the other API: that is what a `semaphore` is for.
///
/// @param q The queue that acquires and releases.
/// @param objects Imported buffers and images, or ranges of them, that are not acquired yet. To
///     take a new turn with the same variable, `release()` it first.
/// @throws argument_error if one is empty, of another context, acquired already, or given twice.
///
/// @code{.cpp}
/// const auto frame = clpp::import_buffer<int>(ctx, clpp::external_handle::opaque_fd(5), 1024);
/// {
///     const clpp::acquisition turn = clpp::acquire(q, frame);
///     q.fill(frame, 0);
/// }
/// @endcode
template <detail::memory_or_range... Objects>
    requires(sizeof...(Objects) > 0)
acquisition acquire(const queue& q, const Objects&... objects) {
    return detail::acquire_external(q, detail::memory_list(objects...));
}

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/graphics/external_memory.ipp>
#endif
