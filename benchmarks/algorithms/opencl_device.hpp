// The device of a stage, for the libraries that work on OpenCL's buffers.
#pragma once

#include <clpp/queue.hpp>

#include <cstddef>
#include <span>

namespace bench {

struct opencl_device {
    clpp::queue q;

    template <class T>
    [[nodiscard]] clpp::buffer<T> zeros(std::size_t size) const {
        return q.filled(size, T{});
    }

    template <class T>
    void write(const clpp::buffer<T>& into, std::span<const T> from) const {
        q.write(into, from);
    }

    template <class T>
    void copy(const clpp::buffer<T>& from, const clpp::buffer<T>& into, std::size_t size) const {
        q.copy(from.part(0, size), into);
    }

    template <class T>
    void read(const clpp::buffer<T>& from, std::span<std::byte> into) const {
        q.read(from.template as<std::byte>().part(0, into.size()), into);
    }

    void finish() const { q.finish(); }
};

} // namespace bench
