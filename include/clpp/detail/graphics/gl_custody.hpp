// Acquiring and releasing OpenGL's objects, shared or by copying.
#pragma once

#include <clpp/detail/event/gate.hpp>
#include <clpp/detail/graphics/custody.hpp>
#include <clpp/detail/graphics/gl_link.hpp>

#include <cstddef>
#include <exception>
#include <memory>
#include <utility>
#include <vector>

namespace clpp::detail {

class gl_custody final : public custody {
public:
    gl_custody(std::shared_ptr<gl_link> link, const queue& q, std::vector<memory> given)
        : custody{q, std::move(given), acquire_call}, link_{std::move(link)} {
        gl().require_current(acquire_call);
        require_context(link_->opencl().get(), context_of(q.get()), acquire_call, "queue");
        for (std::size_t i = 0; i < objects().size(); ++i) {
            if (link_->acquired().contains(objects()[i].get())) {
                refuse(i, "is acquired already");
            }
            if (!link_->is_shared()) {
                link_->twins().tidy();
                twins_.push_back(link_->twins().find(objects()[i]));
                if (twins_.back() == nullptr) {
                    refuse(i, "does not come from from_buffer or from_texture");
                }
            }
        }
    }

    ~gl_custody() override {
        for (const memory& object : objects()) {
            link_->acquired().erase(object.get());
        }
    }

    void take() override {
        for (const memory& object : objects()) {
            link_->acquired().insert(object.get());
        }
        if (!link_->is_shared()) {
            copy_to_opencl();
            return;
        }
        if (!link_->synchronizes()) {
            gl().call("glFinish");
        }
        enqueue_acquire(clEnqueueAcquireGLObjects, acquire_call);
    }

    void give_back() override {
        if (!link_->is_shared()) {
            copy_to_opengl();
            return;
        }
        enqueue_release(clEnqueueReleaseGLObjects, release_call);
        // The driver's own ordering holds only for the context that is current.
        if (link_->synchronizes() && gl().is_current()) {
            home().flush();
        } else {
            finish();
        }
    }

private:
    static constexpr const char* acquire_call = "clEnqueueAcquireGLObjects";
    static constexpr const char* release_call = "clEnqueueReleaseGLObjects";

    [[nodiscard]] const opengl_context& gl() const noexcept { return link_->gl(); }

    [[noreturn]] static void refuse(std::size_t index, const char* fault) {
        fail<argument_error>(CL_INVALID_GL_OBJECT, acquire_call, {"object ", index, " ", fault});
    }

    /// An exception may have skipped the code that sets a user event which the queue waits for.
    void finish() const {
        if (std::uncaught_exceptions() > exceptions_) {
            outlast_safely(fence_on(home().get()).get(), gates.clock, exceptions_);
        }
        home().finish();
    }

    void copy_to_opencl() {
        keep_order();
        for (std::size_t i = 0; i < twins_.size(); ++i) {
            if (gl_twin& twin = *twins_[i]; twin.copied_buffer) {
                twin.copied_buffer->to_opencl(gl(), home(), objects()[i], acquire_call);
            } else {
                twin.copied_texture->to_opencl(gl(), home(), objects()[i], acquire_call);
            }
        }
        unreturned_.assign(twins_.size(), true);
    }

    /// An object that cannot be copied, as it was deleted, does not cost the others their results.
    void copy_to_opengl() {
        if (unreturned_.empty()) {
            return;
        }
        gl().require_current(release_call);
        finish();
        std::exception_ptr failure;
        for (std::size_t i = 0; i < twins_.size(); ++i) {
            if (!unreturned_[i]) {
                continue;
            }
            try {
                if (gl_twin& twin = *twins_[i]; twin.copied_texture) {
                    twin.copied_texture->to_opengl(gl(), home(), objects()[i], release_call);
                } else if (!twin.is_const) {
                    twin.copied_buffer->to_opengl(gl(), home(), objects()[i], release_call);
                }
                unreturned_[i] = false;
            } catch (const error&) {
                failure = failure ? failure : std::current_exception();
            }
        }
        if (failure) {
            std::rethrow_exception(failure);
        }
    }

    std::shared_ptr<gl_link> link_;
    std::vector<gl_twin*> twins_;  ///< They last for as long as this holds their objects.
    std::vector<bool> unreturned_; ///< Which copies OpenGL has yet to get back.
    int exceptions_ = std::uncaught_exceptions();
};

} // namespace clpp::detail
