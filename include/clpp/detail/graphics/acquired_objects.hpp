// What an `acquisition` holds, whichever API the objects come from.
#pragma once

#include <clpp/memory.hpp>
#include <clpp/queue.hpp>

#include <cstddef>
#include <unordered_set>
#include <utility>
#include <vector>

namespace clpp::detail {

/// Some memory objects that pass from another API to a queue, and back.
class acquired_objects {
public:
    acquired_objects(const acquired_objects&) = delete;
    acquired_objects& operator=(const acquired_objects&) = delete;
    virtual ~acquired_objects() {
        for (std::size_t i = 0; i < claimed_; ++i) {
            set_acquired(i, false);
        }
    }

    virtual void take() = 0;
    /// This is also called after a `take` or a `give_back` has thrown, and then does the remaining
    /// steps.
    virtual void give_back() = 0;

protected:
    /// The type of clEnqueueAcquireGLObjects and its like.
    using transfer_function = cl_int CL_API_CALL(cl_command_queue, cl_uint, const cl_mem*, cl_uint,
                                                 const cl_event*, cl_event*);

    acquired_objects(queue q, std::vector<memory> objects, const char* call)
        : queue_{std::move(q)}, objects_{std::move(objects)},
          in_order_{state_of(queue_, call).is_in_order()} {
        std::unordered_set<cl_mem> seen;
        for (const memory& object : objects_) {
            ids_.push_back(raw(object, call));
            require_context(context_of(queue_.get()), owner_of(object.get()), call,
                            "memory object");
            if (!seen.insert(object.get()).second) {
                fail<argument_error>(CL_INVALID_VALUE, call,
                                     {"object ", ids_.size() - 1, " is in the list twice"});
            }
        }
    }

    [[nodiscard]] const queue& home() const noexcept { return queue_; }
    [[nodiscard]] const std::vector<memory>& objects() const noexcept { return objects_; }

    /// Marks the objects as usable by commands, until this object dies.
    void claim(cl_int refusal, const char* call) {
        for (; claimed_ < objects_.size(); ++claimed_) {
            if (!set_acquired(claimed_, true)) {
                fail<argument_error>(refusal, call, {"object ", claimed_, " is acquired already"});
            }
        }
    }

    /// Without a barrier, an out-of-order queue could run a command before the acquisition or after
    /// the release.
    void keep_order() const {
        if (!in_order_) {
            queue_.barrier();
        }
    }

    void enqueue_acquire(transfer_function* function, const char* call) {
        transfer(function, call);
        acquired_ = true;
        keep_order();
    }

    void enqueue_release(transfer_function* function, const char* call) {
        if (acquired_) {
            transfer(function, call);
            acquired_ = false;
        }
        keep_order();
    }

private:
    bool set_acquired(std::size_t index, bool is_acquired) const noexcept {
        resource* const shared = resource_of(objects_[index]);
        return shared == nullptr || shared->set_acquired(is_acquired);
    }

    void transfer(transfer_function* function, const char* call) const {
        keep_order();
        if (!ids_.empty()) {
            queue_.enqueue(call, function, static_cast<cl_uint>(ids_.size()), ids_.data());
        }
    }

    queue queue_;
    std::vector<memory> objects_;
    std::vector<cl_mem> ids_;
    bool in_order_;
    std::size_t claimed_ = 0;
    bool acquired_ = false;
};

/// An argument of `acquire`: a buffer or an image, or a range of them.
template <class T>
concept memory_or_range = any_memory<T> || requires(const T& several) {
    { memory{*several.begin()} };
    several.end();
};

template <memory_or_range... Objects>
std::vector<memory> memory_list(const Objects&... objects) {
    std::vector<memory> all;
    const auto add = [&all]<class Given>(const Given& given) {
        if constexpr (any_memory<Given>) {
            all.emplace_back(given);
        } else {
            all.insert(all.end(), given.begin(), given.end());
        }
    };
    (add(objects), ...);
    return all;
}

} // namespace clpp::detail
