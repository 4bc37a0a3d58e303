// One program of an algorithm: its ranges, its build and its launches.
#pragma once

#include <clpp/detail/algorithms/algorithm_call.ipp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace clpp::detail {

/// One program with its ranges, whose kernels all start with the same arguments.
class job {
public:
    job(algorithm_call& call, const tape& code, std::size_t size, const tiling& tiles)
        : call_{call}, code_{code}, size_{static_cast<cl_uint>(size)}, plan_{tiles} {
        constexpr std::size_t usual = 8;
        ranges_.reserve(usual);
        plan_.ranges.reserve(usual);
        plan_.constants.reserve(usual);
        for (std::size_t i = 0; i < code.lookups().size(); ++i) {
            call.require_unwritten(code.lookups()[i].range);
            add(looked_up_names.at(i), code.lookups()[i].range);
        }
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
    void define_gap(struct_gap gap) noexcept { plan_.gap = gap; }
    void include(std::initializer_list<std::string_view> texts) {
        for (const std::string_view text : texts) {
            plan_.pieces.push_back(text);
        }
    }

    /// Called when all is added, and before any data is changed.
    void build() {
        kernels_ = &call_.shared().kernels_for(plan_, code_, call_.name());
        if (kernels_->empty()) {
            throw groups_were_too_large{tiles().group};
        }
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
                .shared = bytes.shared,
                .element_alignment = alignment};
    }

    void launch_bound(std::string_view name, std::size_t groups,
                      const std::vector<bound_argument>& arguments) {
        // The types are right by construction.
        static constexpr auto unchecked = [] {
            std::array<argument_type, 2 * (most_inputs + looked_up_names.size()) + 16> types;
            types.fill({argument_kind::unchecked});
            return types;
        }();
        constexpr type_list_id id = 1; // Nothing else launches these kernels.
        const auto found = std::find_if(kernels_->begin(), kernels_->end(), [&](const kernel& one) {
            return std::string_view{launcher_of(one).name()}.substr(sizeof "clpp") == name;
        });
        const geometry shape{1, {groups * tiles().group, 1, 1}, {tiles().group, 1, 1}};
        call_.enqueue([&](const submission& to) {
            launcher_of(*found).launch_bound(to, shape, id, unchecked.data(), arguments.data(),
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
