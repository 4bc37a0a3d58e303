// Acquiring and releasing OpenGL's objects, shared or by copying.
#pragma once

#include <clpp/detail/event/queue_state.hpp>
#include <clpp/detail/graphics/acquired_objects.hpp>
#include <clpp/detail/graphics/gl_link.hpp>

#include <cstddef>
#include <exception>
#include <memory>
#include <utility>
#include <vector>

namespace clpp::detail {

class gl_acquired_objects final : public acquired_objects {
public:
    gl_acquired_objects(std::shared_ptr<gl_link> link, const queue& q, std::vector<memory> given)
        : acquired_objects{q, std::move(given), acquire_call}, link_{std::move(link)} {
        gl().require_current(acquire_call);
        require_context(link_->opencl().get(), context_of(q.get()), acquire_call, "queue");
        for (std::size_t i = 0; i < objects().size() && !link_->is_shared(); ++i) {
            auto* const object = dynamic_cast<gl_object*>(resource_of(objects()[i]));
            if (object == nullptr) {
                fail<argument_error>(
                    CL_INVALID_GL_OBJECT, acquire_call,
                    {"object ", i, " does not come from from_buffer or from_texture"});
            }
            copies_.push_back(&object->copy);
        }
    }

    void take() override {
        claim(CL_INVALID_GL_OBJECT, acquire_call);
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
        // The release may wait for the queue (quirk::opengl_release_blocks). An exception may have
        // skipped the code that sets a user event which the queue waits for, so such events are
        // failed first.
        if (std::uncaught_exceptions() > exceptions_) {
            state_of(home(), release_call).events().abandon_user_events();
        }
        if (!link_->is_shared()) {
            copy_to_opengl();
            return;
        }
        enqueue_release(clEnqueueReleaseGLObjects, release_call);
        // The driver's own ordering holds only for the context that is current.
        if (link_->synchronizes() && gl().is_current()) {
            home().flush();
        } else {
            home().finish();
        }
    }

private:
    static constexpr const char* acquire_call = "clEnqueueAcquireGLObjects";
    static constexpr const char* release_call = "clEnqueueReleaseGLObjects";

    [[nodiscard]] const opengl_context& gl() const noexcept { return link_->gl(); }

    void copy_to_opencl() {
        keep_order();
        for (std::size_t i = 0; i < copies_.size(); ++i) {
            if (gl_copy& copy = *copies_[i]; copy.of_buffer) {
                copy.of_buffer->to_opencl(gl(), home(), objects()[i], acquire_call);
            } else {
                copy.of_texture->to_opencl(gl(), home(), objects()[i], acquire_call);
            }
        }
        unreturned_.assign(copies_.size(), true);
    }

    /// If one object cannot be copied, say because it was deleted, the others are still copied.
    void copy_to_opengl() {
        if (unreturned_.empty()) {
            return;
        }
        gl().require_current(release_call);
        home().finish();
        std::exception_ptr failure;
        for (std::size_t i = 0; i < copies_.size(); ++i) {
            if (!unreturned_[i]) {
                continue;
            }
            try {
                if (gl_copy& copy = *copies_[i]; copy.of_texture) {
                    copy.of_texture->to_opengl(gl(), home(), objects()[i], release_call);
                } else if (!copy.is_const) {
                    copy.of_buffer->to_opengl(gl(), home(), objects()[i], release_call);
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
    std::vector<gl_copy*> copies_; ///< They live in the objects' resources, which this keeps.
    std::vector<bool> unreturned_; ///< Which copies OpenGL has yet to get back.
    int exceptions_ = std::uncaught_exceptions();
};

} // namespace clpp::detail
