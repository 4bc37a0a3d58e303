// The list of pointers that a `linked` argument leaves on a kernel.
#pragma once

#include <clpp/detail/argument/binding.hpp>

#include <cstddef>
#include <memory>
#include <span>

namespace clpp::detail {

/// OpenCL keeps the list until it is given another. By a later launch the memory in it may have
/// been freed, so the list is removed together with the argument that brought it.
class link_list {
public:
    /// Called when the parameter `index` gets an argument of this type.
    void replace(cl_kernel kernel, std::size_t index, const argument_type& type) {
        if (type.has_links) {
            unlink_ = type.unlink;
            index_ = index;
        } else if (unlink_ != nullptr && index == index_) {
            unlink_(kernel, placeholder_);
            unlink_ = nullptr;
        }
    }

    /// The same for all parameters.
    void replace(cl_kernel kernel, std::span<const argument_type> types) {
        for (std::size_t i = 0; i < types.size(); ++i) {
            replace(kernel, i, types[i]);
        }
    }

private:
    unlink_function* unlink_ = nullptr; // NULL while there is no list.
    std::size_t index_ = 0;
    std::shared_ptr<const void> placeholder_;
};

} // namespace clpp::detail
