// Memory that a driver would take for a launch, and then crash on or misread.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/kernel/binding.hpp>
#include <clpp/detail/kernel/signature.hpp>
#include <clpp/detail/kernel/work_groups.hpp>

#include <cstddef>
#include <cstdint>

namespace clpp::detail {

/// A sum of sizes that stays at SIZE_MAX rather than wrap around.
constexpr std::size_t add_sizes(std::size_t a, std::size_t b) noexcept {
    return b > SIZE_MAX - a ? SIZE_MAX : a + b;
}

[[noreturn]] CLPP_DETAIL_COLD void fail_local_size(const signature& its_signature,
                                                   std::size_t index, std::size_t bytes);

/// Throws if a kernel, whose arguments are set and ask for `given` bytes of local memory, needs
/// more than the device has.
///
/// The driver's count of the kernel's own arrays may be too high (quirk::overstates_local_memory).
/// So it decides only where the launch would abort, or `was_refused` already.
CLPP_DETAIL_COLD void require_local_memory(cl_kernel kernel, const signature& its_signature,
                                           const group_limits& limits, std::size_t given,
                                           bool was_refused);

/// Throws if the argument lies in host memory that is not aligned for the parameter `index`, and a
/// device of the context cannot take that.
void require_alignment(cl_context ctx, const signature& its_signature, std::size_t index,
                       const bound_argument& argument);

/// Throws if the host or another API has the memory of an argument, and otherwise notes its use.
void use_memory(queue_state& queue, const signature& its_signature, std::size_t index,
                const argument_type& type, const bound_argument& argument);

/// Throws if the kernel writes an image, or the buffer under it, that it also reads as another
/// argument. What it then reads is undefined.
void require_images_apart(const signature& its_signature, const argument_type* types,
                          const bound_argument* arguments);

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/memory_check.ipp>
#endif
