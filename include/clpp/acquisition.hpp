/// @file
/// The scope in which OpenCL may use another API's memory.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/graphics/custody.hpp>

#include <memory>

namespace clpp {

class acquisition;

namespace detail {

acquisition take_custody(std::unique_ptr<custody> objects);

} // namespace detail

/// OpenCL's turn with some buffers and images of another API, as `acquire` and
/// `gl_context::acquire` return it. The destructor hands them back, after the commands so far of
/// the queue that acquired them.
class [[nodiscard]] acquisition {
public:
    /// Holds nothing.
    acquisition() = default;

    /// Leaves `other` with nothing.
    acquisition(acquisition&& other) noexcept = default;
    /// Hands back what this holds, and leaves `other` with nothing.
    acquisition& operator=(acquisition&& other) noexcept;
    ~acquisition();

    /// Hands the objects back now. Unlike the destructor, this reports a failure, after which it
    /// may be called again.
    void release();

private:
    friend acquisition detail::take_custody(std::unique_ptr<detail::custody>);

    std::unique_ptr<detail::custody> objects_;
};

} // namespace clpp

#ifndef CLPP_COMPILED
#include <clpp/impl/acquisition.ipp>
#endif
