// The base of every object that an extension makes. It is no `handle`, because the functions that
// count such an object's references differ from one platform to the next.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/extension.hpp>

#include <utility>

namespace clpp::detail {

/// Owns one object of an extension, with its context and the functions of its platform. Copies of
/// the public class share this through a `std::shared_ptr`.
///
/// Functions are called by name, and their parameters must have exactly the types of the arguments.
class extension_handle {
public:
    extension_handle(const extension_handle&) = delete;
    extension_handle& operator=(const extension_handle&) = delete;

    [[nodiscard]] void* get() const noexcept { return object_; }
    [[nodiscard]] cl_context owner() const noexcept { return context_.get(); }

protected:
    /// Throws `unsupported_error` unless the device has the extension of this `name`.
    extension_handle(context ctx, const device& dev, const char* name, const char* noun)
        : context_{std::move(ctx)}, extension_{dev, name}, noun_{noun} {}

    ~extension_handle() {
        if (object_ != nullptr && release_ != nullptr && !is_forked_child) {
            release_(object_);
        }
    }

    [[nodiscard]] const extension& functions() const noexcept { return extension_; }

    /// Has the destructor call `release(object)`. Without that, the derived class frees the object.
    void release_with(const char* release) {
        release_ = extension_.function<release_function>(release);
    }

    /// Hands the context to whatever frees the object later.
    [[nodiscard]] context take_context() noexcept { return std::move(context_); }

    /// Makes the object with `name(args..., &status)`, and returns the status.
    template <class... Args>
    cl_int create(const char* name, Args... args) {
        using function = void* CL_API_CALL(Args..., cl_int*);
        cl_int status = CL_SUCCESS;
        void* const created = extension_.function<function>(name)(args..., &status);
        object_ = status == CL_SUCCESS ? created : nullptr;
        return status;
    }

    /// Returns the status of `name(object, args...)`.
    template <class... Args>
    cl_int invoke(const char* name, Args... args) const {
        using function = cl_int CL_API_CALL(void*, Args...);
        return extension_.function<function>(name)(object_, args...);
    }

    /// Calls `name(queue, args..., wait_count, waits, event)`. Without an object, as for no
    /// elements, the command does nothing.
    template <class... Args>
    void enqueue(const submission& to, const char* name, Args... args) const {
        using function =
            cl_int CL_API_CALL(cl_command_queue, Args..., cl_uint, const cl_event*, cl_event*);
        require_context(context_of(to).get(), owner(), name, noun_);
        if (object_ == nullptr) {
            enqueue_nothing(to);
            return;
        }
        check(extension_.function<function>(name)(to.queue, args..., to.wait_count, to.waits,
                                                  to.done),
              name);
    }

private:
    using release_function = cl_int CL_API_CALL(void*);

    context context_;
    extension extension_;
    const char* noun_;
    release_function* release_ = nullptr;
    void* object_ = nullptr;
};

} // namespace clpp::detail
