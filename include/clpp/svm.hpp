/// @file
/// Shared virtual memory: one address for the host and the devices, so it can hold pointers.
#pragma once

#include <clpp/argument.hpp>
#include <clpp/buffer.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/base/count.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/device/features.hpp>
#include <clpp/detail/memory/svm_lifetime.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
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
    const cl_uint wanted = alignment > usual_alignment ? static_cast<cl_uint>(alignment) : 0;
    void* address = nullptr;
    const lock held{svm_mutex};
    // Just after a free, NVIDIA's driver refuses once or twice.
    for (int attempt = 0; attempt < 8 && address == nullptr; ++attempt) {
        address = clSVMAlloc(ctx.get(), flags, bytes, wanted);
    }
    if (address == nullptr) {
        fail(CL_MEM_OBJECT_ALLOCATION_FAILURE, call,
             {"the driver has no ", bytes, " bytes at an alignment of ", alignment});
    }
    return address;
}

template <buffer_element T, class Lease = svm_lease<>>
svm_reference create_svm(const context& ctx, std::size_t size, svm_grain grain) {
    auto* const owner = new Lease{ctx};
    svm_reference made{lease_reference{owner}};
    made.first = allocate_svm(ctx, byte_size(size, sizeof(T), "clSVMAlloc"), alignof(T), grain);
    owner->own(made.first);
    return made;
}

} // namespace detail

/// An array of `T` in shared virtual memory. It is a `buffer`, so every command and kernel takes
/// it; unless it is coarse, it is a contiguous range too. Copies share the elements, which are
/// freed when the last copy is gone and the last command that was given one is done.
template <buffer_element T, svm_grain Grain = svm_grain::coarse>
    requires(!std::is_const_v<T>)
class svm : private detail::svm_reference, public buffer<T> {
    static constexpr bool on_host = Grain != svm_grain::coarse;

public:
    /// An empty handle.
    svm() = default;

    /// `size` elements of undefined value. Throws `unsupported_error` if no device has this grain.
    svm(const context& ctx, detail::count size)
        : svm_reference{detail::create_svm<T>(ctx, size, Grain)},
          buffer<T>{detail::svm_buffer(ctx, static_cast<T*>(first), size, allocation)} {}

    /// Another handle to the same elements.
    svm(const svm&) = default;
    /// Takes over the elements.
    svm(svm&&) noexcept = default;
    /// Lets go of the elements in the same order as the destructor.
    svm& operator=(svm other) noexcept {
        std::swap(static_cast<svm_reference&>(*this), static_cast<svm_reference&>(other));
        std::swap(static_cast<buffer<T>&>(*this), static_cast<buffer<T>&>(other));
        return *this;
    }
    /// Never waits: the free follows the commands on the elements.
    ~svm() = default;

    /// Where the first element lies, on the host and on the devices.
    [[nodiscard]] T* address() const noexcept {
        return this->empty() ? nullptr : static_cast<T*>(first);
    }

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
        return static_cast<T*>(first)[index];
    }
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
    lease_reference all;
    buffer<T> root;
    std::array<const void*, Others> others;
    std::size_t used;
};

template <class T, std::size_t Others>
struct binding<linked_argument<T, Others>> {
    static constexpr argument_type type = binding<buffer<T>>::type;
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

template <class T, std::size_t Others>
inline constexpr bool is_linked<linked_argument<T, Others>> = true;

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
    using detail::lease_reference;
    detail::linked_argument<T, sizeof...(Others)> given{
        lease_reference{new detail::joint_lease<1 + sizeof...(Others)>{
            {lease_reference{detail::bytes_of<T>(root).lent},
             lease_reference{detail::bytes_of<Others>(others).lent}...}}},
        root,
        {},
        0};
    const auto add = [&]<class Other, svm_grain Its>(const svm<Other, Its>& other) {
        if (!other.empty()) {
            detail::require_context(owner, detail::bytes_of<Other>(other).context, call,
                                    "shared memory");
            given.others[given.used++] = other.address();
        }
    };
    (add(others), ...);
    return given;
}

} // namespace clpp
