#pragma once

#include <clpp/extension.hpp>

namespace clpp {
namespace detail {

/// The revision that a device or a platform lists for an extension, or 0.0.0.
template <auto Query, any_handle Owner>
version revision_of(const Owner& owner, std::string_view name) {
    if (owner.opencl_version() >= version{3, 0} ||
        owner.has_extension("cl_khr_extended_versioning")) {
        for (const name_version& listed : clpp::get_info<Query>(owner)) {
            if (listed.name == name) {
                return listed.version;
            }
        }
    }
    return {};
}

} // namespace detail

CLPP_DETAIL_BODY extension::extension(const device& dev, std::string_view name)
    : platform_{dev.get_info<CL_DEVICE_PLATFORM>()}, name_{name} {
    if (dev.has_extension(name)) {
        revision_ = detail::revision_of<device_info::extensions_with_version>(dev, name);
    } else if (platform_.has_extension(name)) {
        revision_ = detail::revision_of<platform_info::extensions_with_version>(platform_, name);
    } else {
        detail::fail_unsupported(dev, call, name);
    }
}

CLPP_DETAIL_BODY void* extension::address_of(std::string_view name) const {
    void* const found =
        clGetExtensionFunctionAddressForPlatform(platform_.get(), std::string{name}.c_str());
    if (found == nullptr || name.find('\0') != std::string_view::npos) {
        detail::fail<unsupported_error>(CL_INVALID_OPERATION, call,
                                        {"the platform \"", platform_.get_info<CL_PLATFORM_NAME>(),
                                         "\" has ", name_, " ", to_string(revision_),
                                         ", but no function ", name});
    }
    return found;
}

} // namespace clpp
