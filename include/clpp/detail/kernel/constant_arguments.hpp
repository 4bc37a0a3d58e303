// Explains a launch that a driver refused for its `constant` arguments.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/kernel/binding.hpp>
#include <clpp/detail/kernel/signature.hpp>

#include <string>
#include <vector>

namespace clpp::detail {

/// The buffers that a kernel's `constant` parameters were last given. Devices limit their number
/// and size, but many run a launch beyond the limits, so these are looked at only after a refusal.
class constant_arguments {
public:
    CLPP_DETAIL_COLD explicit constant_arguments(const signature& kernel);

    /// Whether the kernel has a `constant` parameter.
    [[nodiscard]] bool are_possible() const noexcept { return !buffers_.empty(); }

    void note(cl_uint index, const bound_argument& argument) noexcept {
        if (are_possible()) {
            const bool is_object = argument.context && argument.set == nullptr;
            buffers_[index] = is_object ? *static_cast<const cl_mem*>(argument.value) : nullptr;
        }
    }

    /// The limit of `device` that the arguments exceed, or nothing. They must still be alive.
    [[nodiscard]] CLPP_DETAIL_COLD std::string broken_limit(const signature& kernel,
                                                            cl_device_id device) const;

private:
    std::vector<cl_mem> buffers_; // One for each parameter, or empty if none is `constant`.
};

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/constant_arguments.ipp>
#endif
