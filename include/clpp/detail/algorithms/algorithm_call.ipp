// One call of an algorithm on the host: its checks, its scratch memory and its order on the queue.
#pragma once

#include <clpp/detail/algorithms/device_range.hpp>
#include <clpp/detail/algorithms/engine.ipp>
#include <clpp/detail/queue/buffer_calls.hpp>
#include <clpp/detail/queue/overlap.ipp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <list>
#include <span>
#include <utility>
#include <vector>

namespace clpp::detail {

/// Leaves the kernels' 32-bit indices room for a last tile that is not full.
inline constexpr std::size_t most_elements = 4'000'000'000;

/// One call of an algorithm by the user, which may run several programs.
class algorithm_call {
public:
    algorithm_call(engine& shared, const char* name, const device_profile& profile)
        : engine_{shared}, name_{name}, profile_{profile}, lent_{shared.borrow_workspace()} {}
    algorithm_call(const algorithm_call&) = delete;
    algorithm_call& operator=(const algorithm_call&) = delete;
    ~algorithm_call() { engine_.give_back(lent_); }

    [[nodiscard]] engine& shared() const noexcept { return engine_; }
    [[nodiscard]] const char* name() const noexcept { return name_; }
    [[nodiscard]] const device_profile& profile() const noexcept { return profile_; }

    /// Checks the ranges of a call. Each written one must lie apart from all others, except that
    /// with `may_coincide` it may be exactly one of those that are read.
    void require_ranges(std::span<const device_range> read,
                        std::initializer_list<const device_range*> written,
                        bool may_coincide = false) {
        for (const device_range& one : read) {
            require_range(one, access::read);
        }
        for (const auto* next = written.begin(); next != written.end(); ++next) {
            if (*next == nullptr) {
                continue;
            }
            require_range(**next, access::write);
            written_.push_back(**next);
            for (const device_range& other : read) {
                require_apart(**next, other, may_coincide);
            }
            for (const auto* other = written.begin(); other != next; ++other) {
                if (*other != nullptr) {
                    require_apart(**next, **other, false);
                }
            }
        }
    }

    /// The same for a range of which a callable may read any element. It comes after the others.
    void require_unwritten(const device_range& read) const {
        require_range(read, access::read);
        for (const device_range& written : written_) {
            require_apart(written, read, false);
        }
    }

    void require_size(const device_range& range, const char* noun, std::size_t size,
                      const char* other) const {
        if (range.size() != size) {
            fail<argument_error>(CL_INVALID_VALUE, name_,
                                 {"the ", noun, " has ", range.size(), " elements and the ", other,
                                  " has ", size,
                                  "; the sizes must be equal, and part() takes some of a buffer"});
        }
    }

    /// `size` elements of undefined value, until this call ends.
    device_range reserve(scratch use, const element_type* type, std::size_t size) {
        buffer<std::byte>& memory = lent_.front().memory.at(static_cast<std::size_t>(use));
        const std::size_t bytes = byte_size(size, type->size, name_);
        if (memory.size() < bytes || memory.empty()) {
            memory = {};
            if (use == scratch::status) {
                lent_.front().passes = CL_UINT_MAX; // Has the next pass clear it.
            }
            try {
                memory = engine_.allocate((std::max)(bytes, type->size));
            } catch (const error& failure) {
                fail(failure.code(), name_,
                     {"no room for ", bytes, " bytes of scratch memory (", failure.what(), ")"});
            }
        }
        buffer_bytes reserved = bytes_of(memory);
        reserved.size = bytes;
        reserved.element_size = type->size;
        return {reserved, type};
    }

    /// Each pass marks its words in `status` with a new number, so they need no clearing in
    /// between.
    cl_uint number_next_pass() {
        workspace& mine = lent_.front();
        if (mine.passes == CL_UINT_MAX) {
            clear(bytes_of(mine.memory.at(static_cast<std::size_t>(scratch::status))));
            mine.passes = 0;
        }
        return ++mine.passes;
    }

    /// Puts one command on the queue, after all earlier ones and before all later ones.
    void enqueue(const enqueuer auto& command) {
        const queue& q = engine_.home();
        if (!engine_.is_in_order() && !std::exchange(has_begun_, true)) {
            q.barrier();
        }
        dispatch::command(q, {name_}, command);
        if (!engine_.is_in_order()) {
            q.barrier();
        }
    }

    void copy(const device_range& from, const device_range& into) {
        enqueue([&](const submission& to) { enqueue_copy(to, from.bytes, into.bytes); });
    }

    void clear(buffer_bytes bytes) {
        const cl_uint zero = 0;
        bytes.size -= bytes.size % sizeof zero;
        bytes.element_size = sizeof zero;
        enqueue([&](const submission& to) { enqueue_fill(to, bytes, &zero); });
    }

private:
    void require_range(const device_range& range, access use) const {
        const buffer_bytes& bytes = range.bytes;
        require_buffer_of(engine_.owner(), bytes, name_);
        require_access(bytes.shared, byte_region(bytes.offset, bytes.size), use, name_);
        if (range.size() > most_elements) {
            fail<argument_error>(CL_INVALID_VALUE, name_,
                                 {"a range has ", range.size(),
                                  " elements, but an algorithm takes at most ", most_elements});
        }
    }

    void require_apart(const device_range& written, const device_range& other,
                       bool may_coincide) const {
        const buffer_bytes& a = written.bytes;
        const buffer_bytes& b = other.bytes;
        if (a.size == 0 || b.size == 0 || (may_coincide && written.coincides_with(other))) {
            return;
        }
        if (a.memory == b.memory ? a.offset < b.offset + b.size && b.offset < a.offset + a.size
                                 : overlap_across_objects(footprint_of(a), footprint_of(b))) {
            fail<argument_error>(
                CL_MEM_COPY_OVERLAP, name_,
                {"a range that is written overlaps another",
                 may_coincide ? "; to work in place, give exactly the same one twice" : ""});
        }
    }

    engine& engine_;
    const char* name_;
    device_profile profile_;
    std::list<workspace> lent_;
    std::vector<device_range> written_;
    bool has_begun_ = false;
};

/// Runs `work` with a call, again if its kernels turn out to need smaller work-groups.
void run_algorithm(engine& shared, const char* name,
                   const std::invocable<algorithm_call&> auto& work) {
    device_profile profile = shared.profile();
    while (true) {
        try {
            algorithm_call call{shared, name, profile};
            work(call);
            return;
        } catch (const groups_were_too_large& refused) {
            profile.largest_group = refused.size / 2;
        }
    }
}

} // namespace clpp::detail
