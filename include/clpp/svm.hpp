/// @file
/// Shared virtual memory: one address for the host and the devices, so it can hold pointers.
#pragma once

#include <clpp/argument.hpp>
#include <clpp/buffer.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/device/features.hpp>
#include <clpp/detail/optional/svm_lifetime.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

namespace clpp {

/// How closely the host and the devices share an allocation.
enum class svm_grain : std::uint8_t {
    coarse, ///< The host touches it only while it is mapped.
    fine,   ///< The host touches it whenever no kernel does.
    atomic, ///< Both may use atomic operations on it at the same time.
};

namespace detail {

/// The flags of clSVMAlloc for this grain. Throws `unsupported_error` if no device has it.
cl_bitfield svm_flags(const context& ctx, svm_grain grain, cl_mem_flags access);

/// `asked`, or `at_least` if that is more. Throws `argument_error` unless it is a power of two.
std::size_t svm_alignment(std::align_val_t asked, std::size_t at_least);

inline std::shared_ptr<const void> create_svm(const context& ctx, std::size_t bytes,
                                              std::size_t alignment, svm_grain grain,
                                              cl_mem_flags access = CL_MEM_READ_WRITE) {
    const cl_bitfield flags = svm_flags(ctx, grain, access);
    require_allocatable(ctx, bytes, "clSVMAlloc");
    return allocate_svm(core_svm_calls(), ctx, flags, bytes, alignment);
}

/// A buffer over `size` elements at the start of an allocation.
template <buffer_element T>
buffer<T> svm_buffer(const context& ctx, const std::shared_ptr<const void>& block, std::size_t size,
                     cl_mem_flags access = CL_MEM_READ_WRITE) {
    std::shared_ptr<resource> shared = make_svm_resource(ctx, block);
    buffer<T> elements = assemble_buffer<T>(
        std::move(shared),
        create_buffer(ctx, size, sizeof(T), access | CL_MEM_USE_HOST_PTR, block.get()), size);
    if (size != 0) {
        // A raw handle to the buffer may outlive all of clpp's. The callback does not hold the
        // resource, whose end takes calls that a callback must not make.
        elements.on_destroy([block] {});
    }
    return elements;
}

} // namespace detail

/// An array of `T` in shared virtual memory. It is a `buffer`, so every command and kernel takes
/// it; unless it is coarse, it is a contiguous range too. Copies share the elements, which are
/// freed when the last copy is gone and the last command that was given one is done. The
/// destructor does not wait for that.
template <buffer_element T, svm_grain Grain = svm_grain::coarse>
    requires(!std::is_const_v<T>)
class svm : public buffer<T> {
    static constexpr bool on_host = Grain != svm_grain::coarse;

public:
    /// An empty handle.
    svm() = default;

    /// `size` elements of undefined value.
    ///
    /// @param ctx The context whose devices share them.
    /// @param size The number of elements.
    /// @param access What kernels may do: CL_MEM_READ_WRITE, CL_MEM_READ_ONLY or CL_MEM_WRITE_ONLY.
    /// @param alignment A power of two. The elements are aligned to 128 bytes in any case.
    /// @throws unsupported_error if no device has this grain.
    /// @throws error if the driver cannot align so far.
    svm(const context& ctx, detail::buffer_size size,
        detail::buffer_flags access = CL_MEM_READ_WRITE,
        std::align_val_t alignment = std::align_val_t{alignof(T)})
        : svm{ctx, size,
              detail::create_svm(ctx, detail::byte_size(size, sizeof(T), "clSVMAlloc"),
                                 detail::svm_alignment(alignment, alignof(T)), Grain,
                                 detail::flags_after_size(ctx, size, access)),
              access.value} {}

    /// Where the first element lies, on the host and on the devices.
    [[nodiscard]] T* address() const noexcept { return this->empty() ? nullptr : first_; }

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
        return first_[index];
    }

private:
    svm(const context& ctx, std::size_t size, const std::shared_ptr<const void>& block,
        cl_mem_flags access)
        : buffer<T>{detail::svm_buffer<T>(ctx, block, size, access)},
          first_{static_cast<T*>(const_cast<void*>(block.get()))} {}

    T* first_ = nullptr;
};

/// A kernel takes shared virtual memory as the buffer that it is.
template <class T, svm_grain Grain>
struct kernel_argument<svm<T, Grain>> {
    /// The buffer.
    static const buffer<T>& from(const svm<T, Grain>& elements) noexcept { return elements; }
};

/// The argument for a pointer into shared virtual memory that clpp does not own, or on a device
/// with CL_DEVICE_SVM_FINE_GRAIN_SYSTEM, into any memory. It must outlive the kernel's run.
template <buffer_element T>
class svm_pointer {
public:
    /// `T`, const or not.
    using element_type = T;

    /// Throws `unsupported_error` if no device of the context has shared virtual memory.
    svm_pointer(const context& ctx, T* address) : owner_{ctx}, address_{address} {
        detail::require_feature(ctx, detail::has_svm<>, "clSetKernelArgSVMPointer",
                                "shared virtual memory");
    }

private:
    friend detail::binding<svm_pointer>;

    context owner_;
    T* address_;
};

namespace detail {

template <class T>
struct binding<svm_pointer<T>> {
    static constexpr argument_type type{argument_kind::pointer, "svm_pointer", data_type_of<T>(),
                                        std::is_const_v<T>};
    static bound_argument bind(const svm_pointer<T>& given) noexcept {
        return {.value = static_cast<const void*>(given.address_),
                .context = given.owner_.get(),
                .set = set,
                .host_alignment = alignment_of(given.address_),
                .element_alignment = alignof(T),
                .quantity = reinterpret_cast<std::uintptr_t>(given.address_)};
    }
    static cl_int set(cl_kernel kernel, cl_uint index, const void* address) {
        return clSetKernelArgSVMPointer(kernel, index, address);
    }
};

inline cl_int list_pointers(cl_kernel kernel, const void* const* pointers, std::size_t size) {
    constexpr cl_uint svm_pointers = 0x11B6;
    return clSetKernelExecInfo(kernel, svm_pointers, size * sizeof(void*), pointers);
}

inline void unlink_pointers(cl_kernel kernel, std::shared_ptr<const void>& placeholder) {
    cl_int status = list_pointers(kernel, nullptr, 0);
    if (status == CL_INVALID_VALUE) { // See quirk::refuses_empty_pointer_list.
        if (!placeholder) {
            const auto ctx = context::retain(query_raw<cl_context>(kernel, kernel_info::context));
            placeholder = allocate_svm(core_svm_calls(), ctx, CL_MEM_READ_WRITE, 1, 1);
        }
        const void* const address = placeholder.get();
        status = list_pointers(kernel, &address, 1);
    }
    check(status, "clSetKernelExecInfo");
}

template <class T, std::size_t Others>
struct linked_argument {
    using element_type = T;
    buffer<T> root;
    std::shared_ptr<resource> all;
    std::array<const void*, Others> others{};
    std::size_t used = 0; ///< Memory of no elements has no address, and is left out of `others`.
};

template <class T, std::size_t Others>
struct binding<linked_argument<T, Others>> {
    static constexpr argument_type type{.kind = argument_kind::pointer,
                                        .name = "buffer",
                                        .data = data_type_of<T>(),
                                        .has_links = true,
                                        .unlink = unlink_pointers};
    static bound_argument bind(const linked_argument<T, Others>& given) noexcept {
        return {.value = &given,
                .context = detail::bytes_of(given.root).context,
                .shared = given.all.get(),
                .set = set,
                .quantity = given.root.size_bytes()};
    }
    static cl_int set(cl_kernel kernel, cl_uint index, const void* argument) {
        const auto& given = *static_cast<const linked_argument<T, Others>*>(argument);
        const bound_argument root = binding<buffer<T>>::bind(given.root);
        const cl_int status =
            list_pointers(kernel, given.used != 0 ? given.others.data() : nullptr, given.used);
        // With no element in any of the memory, the list is empty, which some drivers refuse.
        return status != CL_SUCCESS && (given.used != 0 || status != CL_INVALID_VALUE)
                   ? status
                   : clSetKernelArg(kernel, index, root.size, root.value);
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
    cl_context owner = detail::bytes_of<T>(root).context;
    detail::require_buffer(owner, call);
    const std::array parts{detail::bytes_of<T>(root).shared,
                           detail::bytes_of<Others>(others).shared...};
    detail::linked_argument<T, sizeof...(Others)> given{root, detail::join_resources(parts)};
    const auto add = [&]<class Other, svm_grain Its>(const svm<Other, Its>& other) {
        if (!other.empty()) {
            detail::require_context(owner, detail::bytes_of<Other>(other).context, call,
                                    "shared memory");
            given.others[given.used++] = other.address();
        }
    };
    (add(others), ...);
    if (given.used == 0) { // The list must still replace that of an earlier launch.
        add(root);
    }
    return given;
}

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_MEMORY)
#include <clpp/detail/optional/svm.ipp>
#endif
