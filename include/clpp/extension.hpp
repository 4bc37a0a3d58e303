/// @file
/// The revisions and functions of extensions.
#pragma once

#include <clpp/detail/device/features.hpp>
#include <clpp/device.hpp>
#include <clpp/platform.hpp>
#include <clpp/version.hpp>

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace clpp {

/// An extension as one platform implements it. Its functions serve that platform's objects alone:
/// another's have other addresses, and in another revision, perhaps other signatures.
class extension {
public:
    /// The extension of this name. Throws `unsupported_error` unless the device or its platform
    /// has it.
    extension(const device& dev, std::string_view name)
        : platform_{dev.get_info<CL_DEVICE_PLATFORM>()}, name_{name} {
        if (dev.has_extension(name)) {
            find_revision<device_info::extensions_with_version>(dev);
        } else if (platform_.has_extension(name)) {
            find_revision<platform_info::extensions_with_version>(platform_);
        } else {
            detail::fail_unsupported(dev, call, name);
        }
    }

    /// The revision that the driver implements, or 0.0.0 if it does not tell.
    [[nodiscard]] version revision() const noexcept { return revision_; }

    /// The function of this name: `function<clFooKHR_fn>("clFooKHR")`. The type is that of the
    /// function or of a pointer to it. Throws `unsupported_error` if the driver has none.
    template <class Function>
        requires std::is_function_v<std::remove_pointer_t<Function>>
    [[nodiscard]] std::remove_pointer_t<Function>* function(std::string_view name) const {
        auto* const found = detail::find_function<std::remove_pointer_t<Function>>(
            platform_.get(), std::string{name}.c_str());
        if (found == nullptr || name.find('\0') != std::string_view::npos) {
            detail::fail<unsupported_error>(
                CL_INVALID_OPERATION, call,
                {"the platform \"", platform_.get_info<CL_PLATFORM_NAME>(), "\" has ", name_, " ",
                 to_string(revision_), ", but no function ", name});
        }
        return found;
    }

private:
    static constexpr const char* call = "clGetExtensionFunctionAddressForPlatform";

    template <auto Query, detail::any_handle Owner>
    void find_revision(const Owner& owner) {
        if (owner.opencl_version() >= version{3, 0} ||
            owner.has_extension("cl_khr_extended_versioning")) {
            for (const name_version& listed : clpp::get_info<Query>(owner)) {
                if (listed.name == name_) {
                    revision_ = listed.version;
                }
            }
        }
    }

    platform platform_;
    std::string name_;
    version revision_;
};

} // namespace clpp
