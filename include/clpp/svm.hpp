/// @file
/// Shared virtual memory: one address for the host and the devices, so it can hold pointers.
///
/// OpenCL frees such memory at once, even under a running kernel. So each allocation is the
/// storage of a buffer, which the driver keeps until the last command of any queue is done with it.
#pragma once

#include <clpp/argument.hpp>
#include <clpp/buffer.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/count.hpp>
#include <clpp/detail/features.hpp>
#include <clpp/detail/newer_calls.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace clpp {

/// How closely the host and the devices share an allocation.
enum class svm_grain : std::uint8_t {
    coarse, ///< The host touches it only while it is mapped.
    fine,   ///< The host touches it whenever no kernel does.
    atomic, ///< Both may use atomic operations on it at the same time.
};

namespace detail {

inline void* allocate_svm(const context& ctx, std::size_t bytes, std::size_t alignment,
                          svm_grain grain) {
    constexpr const char* call = "clSVMAlloc";
    constexpr cl_bitfield fine_flag = 1U << 10U;
    constexpr cl_bitfield atomics_flag = 1U << 11U;
    cl_bitfield flags = CL_MEM_READ_WRITE;
    require_feature(ctx, has_svm<>, call, "shared virtual memory");
    if (grain != svm_grain::coarse) {
        require_feature(ctx, has_svm<1U << 1U>, call, "fine-grained shared virtual memory");
        flags |= fine_flag;
    }
    if (grain == svm_grain::atomic) {
        require_feature(ctx, has_svm<1U << 3U>, call, "atomics in shared virtual memory");
        flags |= atomics_flag;
    }
    if (bytes == 0) {
        return nullptr;
    }
    require_allocatable(ctx, bytes, call);
    constexpr std::size_t usual_alignment = sizeof(cl_long16);
    void* address = clSVMAlloc(ctx.get(), flags, bytes,
                               alignment > usual_alignment ? static_cast<cl_uint>(alignment) : 0);
    if (address == nullptr) {
        fail(CL_MEM_OBJECT_ALLOCATION_FAILURE, call,
             {"the driver has no ", bytes, " bytes at an alignment of ", alignment});
    }
    return address;
}

template <buffer_element T>
buffer<T> create_svm(const context& ctx, std::size_t size, svm_grain grain) {
    void* address = allocate_svm(ctx, byte_size(size, sizeof(T), "clSVMAlloc"), alignof(T), grain);
    if (address == nullptr) {
        return {ctx, 0};
    }
    try {
        buffer<T> elements = clpp::use_host_memory(ctx, std::span{static_cast<T*>(address), size});
        elements.on_destroy([ctx, address] { clSVMFree(ctx.get(), address); });
        return elements;
    } catch (...) {
        clSVMFree(ctx.get(), address);
        throw;
    }
}

/// A further buffer over the first `size` elements at `address`. What it has `kept` lives until the
/// last command on that buffer is done, which not every driver would grant a slice.
template <buffer_element T, class... Kept>
buffer<T> alias_svm(const context& ctx, T* address, std::size_t size, const Kept&... kept) {
    buffer<T> alias = clpp::use_host_memory(ctx, std::span{address, size});
    if (size != 0) {
        alias.on_destroy([kept...] {});
    }
    return alias;
}

} // namespace detail

/// An array of `T` in shared virtual memory. It is a `buffer`, so every command and kernel takes
/// it; unless it is coarse, it is a contiguous range too. Copies share the elements, which are
/// freed when the last copy is gone and the last command that was given one is done.
template <buffer_element T, svm_grain Grain = svm_grain::coarse>
    requires(!std::is_const_v<T>)
class svm : public buffer<T> {
    static constexpr bool on_host = Grain != svm_grain::coarse;

public:
    /// An empty handle.
    svm() = default;

    /// `size` elements of undefined value. Throws `unsupported_error` if no device has this grain.
    svm(const context& ctx, detail::count size)
        : buffer<T>{detail::create_svm<T>(ctx, size, Grain)},
          address_{size != 0 ? static_cast<T*>(this->template get_info<CL_MEM_HOST_PTR>())
                             : nullptr} {}

    /// Where the first element lies, on the host and on the devices.
    [[nodiscard]] T* address() const noexcept { return this->empty() ? nullptr : address_; }

    /// Not offered, as drivers differ on it: commands take `part`, and kernels an `svm_pointer`.
    void slice(detail::count offset, detail::count size) const = delete;

    /// The start of the range.
    [[nodiscard]] T* begin() const noexcept
        requires on_host
    {
        return address();
    }
    /// The end of the range.
    [[nodiscard]] T* end() const noexcept
        requires on_host
    {
        return address() + this->size();
    }
    /// The element at `index`, unchecked.
    T& operator[](std::size_t index) const noexcept
        requires on_host
    {
        return address_[index];
    }

private:
    T* address_ = nullptr;
};

/// The argument for a pointer into shared virtual memory that clpp does not own, or on a device
/// with CL_DEVICE_SVM_FINE_GRAIN_SYSTEM, into any memory. It must outlive the kernel's run.
template <buffer_element T>
class svm_pointer {
public:
    /// `T`, const or not.
    using element_type = T;

    /// Throws `unsupported_error` if no device of the context has shared virtual memory.
    svm_pointer(const context& ctx, T* address) : state_{ctx, address} {
        detail::require_feature(ctx, detail::has_svm<>, "clSetKernelArgSVMPointer",
                                "shared virtual memory");
    }

private:
    friend detail::access;

    struct {
        context owner;
        T* address;
    } state_;
};

namespace detail {

template <class T, svm_grain Grain>
struct binding<svm<T, Grain>> : binding<buffer<T>> {
    static constexpr argument_type type{argument_kind::pointer, "svm", data_type_of<T>()};
};

template <class T>
struct binding<svm_pointer<T>> {
    static constexpr argument_type type{argument_kind::pointer, "svm_pointer", data_type_of<T>(),
                                        std::is_const_v<T>};
    static cl_int set(cl_kernel kernel, cl_uint index, const svm_pointer<T>& given) noexcept {
        return clSetKernelArgSVMPointer(kernel, index,
                                        static_cast<const void*>(access::state(given).address));
    }
    static cl_context context_of(const svm_pointer<T>& given) noexcept {
        return access::state(given).owner.get();
    }
};

template <class T, std::size_t Others>
struct linked_argument {
    using element_type = T;
    buffer<T> root;
    std::array<const void*, Others> others;
    std::size_t used;
};

template <class T, std::size_t Others>
struct binding<linked_argument<T, Others>> {
    static constexpr argument_type type = binding<svm<T>>::type;
    static cl_int set(cl_kernel kernel, cl_uint index, const linked_argument<T, Others>& given) {
        constexpr cl_uint svm_pointers = 0x11B6;
        const cl_int status =
            given.used == 0 ? CL_SUCCESS
                            : clSetKernelExecInfo(kernel, svm_pointers, given.used * sizeof(void*),
                                                  given.others.data());
        return status != CL_SUCCESS ? status : binding<buffer<T>>::set(kernel, index, given.root);
    }
    static cl_context context_of(const linked_argument<T, Others>& given) noexcept {
        return binding<buffer<T>>::context_of(given.root);
    }
};

} // namespace detail

/// The argument `root`, for a kernel that follows pointers into the `others`. OpenCL must be told
/// of these, and clpp keeps them until the kernel is done. A launch takes one such argument, which
/// names all that the kernel reaches.
template <class T, svm_grain Grain, class... Others, svm_grain... Grains>
    requires(sizeof...(Others) != 0)
[[nodiscard]] detail::linked_argument<T, sizeof...(Others)>
linked(const svm<T, Grain>& root, const svm<Others, Grains>&... others) {
    constexpr const char* call = "clpp::linked";
    cl_context owner = detail::bytes_of(root).context;
    detail::require_buffer(owner, call);
    detail::linked_argument<T, sizeof...(Others)> given{
        detail::alias_svm(context::retain(owner), root.address(), root.size(), root, others...),
        {},
        0};
    const auto add = [&](const auto& other) {
        if (!other.empty()) {
            detail::require_context(owner, detail::bytes_of(other).context, call, "shared memory");
            given.others[given.used++] = other.address();
        }
    };
    (add(others), ...);
    return given;
}

} // namespace clpp
