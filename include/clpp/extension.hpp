/// @file
/// The revisions and functions of extensions.
#pragma once

#include <clpp/device.hpp>
#include <clpp/platform.hpp>
#include <clpp/version.hpp>

#include <string>
#include <string_view>
#include <type_traits>

namespace clpp {

/// An extension as one platform implements it. Its functions serve that platform's objects alone:
/// another's have other addresses, and in another revision, perhaps other signatures.
class extension {
public:
    /// The extension of this name. Throws `unsupported_error` unless the device or its platform
    /// has it.
    extension(const device& dev, std::string_view name);

    /// The revision that the driver implements, or 0.0.0 if it does not tell.
    [[nodiscard]] version revision() const noexcept { return revision_; }

    /// The function of this name: `function<clFooKHR_fn>("clFooKHR")`. The type is that of the
    /// function or of a pointer to it. Throws `unsupported_error` if the driver has none.
    template <class Function>
        requires std::is_function_v<std::remove_pointer_t<Function>>
    [[nodiscard]] std::remove_pointer_t<Function>* function(std::string_view name) const {
        return reinterpret_cast<std::remove_pointer_t<Function>*>(address_of(name));
    }

private:
    static constexpr const char* call = "clGetExtensionFunctionAddressForPlatform";

    [[nodiscard]] void* address_of(std::string_view name) const;

    platform platform_;
    std::string name_;
    version revision_;
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/extension/extension.ipp>
#endif
