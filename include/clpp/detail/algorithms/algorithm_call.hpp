// The steps that every algorithm takes on the host: check, reserve, build, launch.
#pragma once

#include <clpp/detail/algorithms/device_range.hpp>
#include <clpp/detail/algorithms/engine.hpp>
#include <clpp/detail/commands/buffer_calls.hpp>
#include <clpp/detail/commands/overlap.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <list>
#include <span>
#include <string_view>
#include <vector>

namespace clpp::detail {

/// Leaves the kernels' 32-bit indices room for a last tile that is not full.
inline constexpr std::size_t most_elements = 4'000'000'000;

/// One call of an algorithm by the user, which may run several programs.
class algorithm_call {
public:
    algorithm_call(engine& shared, const char* name)
        : engine_{shared}, name_{name}, lent_{shared.borrow_workspace()} {}
    algorithm_call(const algorithm_call&) = delete;
    algorithm_call& operator=(const algorithm_call&) = delete;
    ~algorithm_call() { engine_.give_back(lent_); }

    [[nodiscard]] engine& shared() const noexcept { return engine_; }
    [[nodiscard]] const char* name() const noexcept { return name_; }
    [[nodiscard]] device_profile profile() const noexcept { return engine_.profile(); }

    /// Checks the ranges of a call. Each written one must lie apart from all others, except that
    /// with `may_coincide` it may be exactly one of those that are read.
    void require_ranges(std::span<const device_range> read,
                        std::initializer_list<const device_range*> written,
                        bool may_coincide = false) const {
        for (const device_range& one : read) {
            require_range(one);
        }
        for (const auto* next = written.begin(); next != written.end(); ++next) {
            if (*next == nullptr) {
                continue;
            }
            require_range(**next);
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
            lent_.front().scans = use == scratch::status ? CL_UINT_MAX : lent_.front().scans;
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

    /// A number that no word of the scratch memory `status` has in it.
    cl_uint number_next_scan() {
        workspace& mine = lent_.front();
        if (mine.scans == CL_UINT_MAX) {
            clear(bytes_of(mine.memory.at(static_cast<std::size_t>(scratch::status))));
            mine.scans = 0;
        }
        return ++mine.scans;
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
    void require_range(const device_range& range) const {
        require_buffer(range.bytes.context, name_);
        require_context(engine_.owner().get(), range.bytes.context, name_, "buffer");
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
        const bool coincide = a.memory == b.memory && a.offset == b.offset && a.size == b.size &&
                              a.element_size == b.element_size;
        if (a.size == 0 || b.size == 0 || (coincide && may_coincide)) {
            return;
        }
        if (a.memory == b.memory ? a.offset < b.offset + b.size && b.offset < a.offset + a.size
                                 : overlap_in_secret(footprint_of(a), footprint_of(b))) {
            fail<argument_error>(
                CL_MEM_COPY_OVERLAP, name_,
                {"a range that is written overlaps another",
                 may_coincide ? "; to work in place, give exactly the same one twice" : ""});
        }
    }

    engine& engine_;
    const char* name_;
    std::list<workspace> lent_;
    bool has_begun_ = false;
};

/// Runs `work` with a call, again if its kernels turn out to need smaller work-groups.
void run_algorithm(engine& shared, const char* name,
                   const std::invocable<algorithm_call&> auto& work) {
    while (true) {
        try {
            algorithm_call call{shared, name};
            work(call);
            return;
        } catch (const groups_were_too_large&) { // NOLINT(bugprone-empty-catch)
        }
    }
}

/// One program with its ranges, whose kernels all start with the same arguments.
class job {
public:
    job(algorithm_call& call, const tape& code, std::size_t size, const tiling& tiles)
        : call_{call}, code_{code}, size_{static_cast<cl_uint>(size)}, plan_{tiles} {
        constexpr std::size_t usual = 8;
        ranges_.reserve(usual);
        plan_.ranges.reserve(usual);
        plan_.constants.reserve(usual);
    }

    [[nodiscard]] algorithm_call& call() const noexcept { return call_; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] const tiling& tiles() const noexcept { return plan_.tiles; }

    void add(std::string_view name, const device_range& range) {
        plan_.ranges.push_back({name, range.type});
        ranges_.push_back({range.bytes, range.bytes.offset / range.bytes.element_size});
    }

    /// The ranges that INPUTS stands for.
    void add_inputs(std::span<const device_range> inputs) {
        static constexpr std::array<std::string_view, most_inputs> names{
            "input0", "input1", "input2", "input3", "input4",  "input5",
            "input6", "input7", "input8", "input9", "input10", "input11"};
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            add(names.at(i), inputs[i]);
        }
    }

    void alias(std::string_view name, const element_type* type) {
        plan_.aliases.push_back({name, type});
    }
    void define(std::string_view name, std::size_t value) {
        plan_.constants.push_back({name, value});
    }
    void include(std::initializer_list<std::string_view> texts) {
        for (const std::string_view text : texts) {
            plan_.pieces.push_back(text);
        }
    }

    /// Called when all is added, and before any data is changed.
    void build() {
        kernels_ = &call_.shared().kernels_for(plan_, code_, call_.name());
        if (code_.has_large_captures()) {
            captures_ = make_buffer(call_.shared().owner(), code_.captures(), CL_MEM_READ_ONLY);
        }
    }

    /// The work-groups for kernels that take their tiles by FOR_OWN_TILES.
    [[nodiscard]] std::size_t groups_for(std::size_t elements) const noexcept {
        return tiles().path == algorithm_path::serial ? shares_for(elements)
                                                      : tiles().tiles(elements);
    }

    /// The work-groups for kernels in which each takes a share of the tiles: enough to fill the
    /// device.
    [[nodiscard]] std::size_t shares_for(std::size_t elements) const noexcept {
        const std::size_t all = tiles().tiles(elements);
        const std::size_t filling = 8 * call_.profile().compute_units;
        if (tiles().path == algorithm_path::serial) {
            constexpr std::size_t worth_a_thread = 8192;
            return (std::min)({all, filling, divide_up(elements, worth_a_thread)});
        }
        return (std::min)(all, (std::max)(filling, all / 64)); // See quirk::long_loops_end_early.
    }

    /// `further` are the kernel's own arguments: scratch memory, and numbers that fit a `uint`.
    template <class... Further>
    void launch(std::string_view name, std::size_t groups, const Further&... further) {
        std::vector<bound_argument> arguments;
        arguments.reserve(2 * ranges_.size() + 2 + sizeof...(further));
        for (std::size_t i = 0; i < ranges_.size(); ++i) {
            arguments.push_back(bind(ranges_[i].bytes, plan_.ranges[i].type->alignment));
            arguments.push_back({sizeof(cl_ulong), &ranges_[i].offset});
        }
        arguments.push_back(captures_
                                ? binding<buffer<char>>::bind(captures_)
                                : bound_argument{code_.captures().size(), code_.captures().data()});
        arguments.push_back(bind(size_));
        (arguments.push_back(bind(further)), ...);
        launch_bound(name, groups, arguments);
    }

private:
    struct bound_range {
        buffer_bytes bytes;
        cl_ulong offset; ///< In elements.
    };

    static bound_argument bind(const std::same_as<cl_uint> auto& number) noexcept {
        return {sizeof number, &number};
    }
    static bound_argument bind(const buffer_bytes& bytes, std::size_t alignment = 1) noexcept {
        return {.size = sizeof(void*),
                .value = static_cast<const void*>(&bytes.memory),
                .context = bytes.context,
                .lent = bytes.lent,
                .element_alignment = alignment};
    }

    void launch_bound(std::string_view name, std::size_t groups,
                      const std::vector<bound_argument>& arguments) {
        // The types are right by construction.
        static constexpr auto unchecked = [] {
            std::array<argument_type, 2 * most_inputs + 16> types;
            types.fill({argument_kind::unchecked});
            return types;
        }();
        const auto found = std::find_if(kernels_->begin(), kernels_->end(), [&](const kernel& one) {
            return std::string_view{launcher_of(one).name()}.substr(sizeof "clpp") == name;
        });
        const geometry shape{1, {groups * tiles().group, 1, 1}, {tiles().group, 1, 1}};
        call_.enqueue([&](const submission& to) {
            launcher_of(*found).launch_bound(to, shape, unchecked.data(), arguments.data(),
                                             arguments.size());
        });
    }

    algorithm_call& call_;
    const tape& code_;
    cl_uint size_;
    program_plan plan_;
    std::vector<bound_range> ranges_;
    buffer<char> captures_; // Unless they are small.
    const std::vector<kernel>* kernels_ = nullptr;
};

} // namespace clpp::detail
