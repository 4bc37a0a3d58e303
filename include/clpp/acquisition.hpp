/// @file
/// The scope in which OpenCL may use another API's memory.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/graphics/acquired_objects.hpp>

#include <memory>

namespace clpp {

class acquisition;

namespace detail {

acquisition take_acquired_objects(std::unique_ptr<acquired_objects> objects);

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
    friend acquisition detail::take_acquired_objects(std::unique_ptr<detail::acquired_objects>);

    std::unique_ptr<detail::acquired_objects> objects_;
};

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ADD_ONS)
#include <clpp/detail/graphics/acquisition.ipp>
#endif
