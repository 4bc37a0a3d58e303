/// @file
/// The commands for device memory that is known by its address, such as `usm`.
#pragma once

#include <clpp/detail/base/host_range.hpp>
#include <clpp/detail/queue/dispatch.hpp>

#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

namespace clpp {
namespace detail {

/// How such memory reaches the driver. A specialization has `read`, `write`, `copy`, `fill` and
/// `migrate`, which take a `submission` and then the command's arguments.
template <class Memory>
struct pointer_calls {};

template <class Memory>
concept addressed = requires { &pointer_calls<Memory>::migrate; };

} // namespace detail

/// The commands for device memory that is known by its address. They work as those for buffers do.
template <class Target>
class pointer_commands {
public:
    /// Copies the elements into a new vector.
    template <detail::addressed Memory>
    [[nodiscard]] auto read(const Memory& from) const {
        std::vector<typename Memory::value_type> host(from.size());
        return detail::dispatch::producing(target(), {"read", from.size_bytes()}, host,
                                           [&](const detail::submission& to) {
                                               detail::pointer_calls<Memory>::read(to, from, host);
                                           });
    }

    /// Copies the elements into a contiguous range of the same size.
    template <detail::addressed Memory,
              detail::writable_range_of<typename Memory::value_type> Range>
    auto read(const Memory& from, Range&& into) const {
        return detail::dispatch::borrowing(
            target(), {"read", from.size_bytes()}, [&](const detail::submission& to) {
                detail::pointer_calls<Memory>::read(to, from, detail::as_span(into));
            });
    }

    /// Copies a contiguous range of the same size into the elements.
    template <detail::addressed Memory,
              detail::source_range<typename Memory::value_type, Target> Range>
    auto write(const Memory& into, Range&& from) const {
        return detail::dispatch::borrowing(
            target(), {"write", into.size_bytes()}, [&](const detail::submission& to) {
                detail::pointer_calls<Memory>::write(to, into, detail::as_span(from));
            });
    }

    /// Sets every element to `value`.
    template <detail::addressed Memory>
    auto fill(const Memory& into, const typename Memory::value_type& value) const {
        return detail::dispatch::command(target(), {"fill", into.size_bytes()},
                                         [&](const detail::submission& to) {
                                             detail::pointer_calls<Memory>::fill(to, into, value);
                                         });
    }

    /// Copies between allocations of the same size.
    template <detail::addressed From, detail::addressed Into>
        requires std::same_as<typename From::value_type, typename Into::value_type>
    auto copy(const From& from, const Into& into) const {
        return detail::dispatch::command(target(), {"copy", from.size_bytes()},
                                         [&](const detail::submission& to) {
                                             detail::pointer_calls<From>::copy(to, from, into);
                                         });
    }

    /// Moves the elements to this queue's device ahead of their use, or with
    /// CL_MIGRATE_MEM_OBJECT_HOST, to the host.
    template <detail::addressed Memory>
    auto migrate(const Memory& elements, cl_mem_migration_flags flags = 0) const {
        return detail::dispatch::command(target(), {"migrate"}, [&](const detail::submission& to) {
            detail::pointer_calls<Memory>::migrate(to, elements, flags);
        });
    }

private:
    [[nodiscard]] const Target& target() const noexcept {
        return static_cast<const Target&>(*this);
    }
};

} // namespace clpp
