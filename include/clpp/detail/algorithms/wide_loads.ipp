// Finds the reads of bytes and shorts that kernels::visit_in_any_order can do 16 bytes at a time.
#pragma once

#include <clpp/detail/algorithms/job.ipp>

#include <algorithm>
#include <cstddef>
#include <optional>

namespace clpp::detail {

/// How a kernel that takes the elements in any order loads them.
class element_loads {
public:
    /// If "read_element" only computes with one narrow element at its index, this adds the function
    /// "element_from", which is given that element.
    explicit element_loads(recording& code)
        : loaded_bytes_{bytes_loaded_by(code, *code.find("read_element"))} {
        const recording::function read = *code.find("read_element");
        constexpr std::size_t longest = 60; // A wide load has sixteen copies of the steps.
        if (loaded_bytes_ >= sizeof(cl_uint) || read.end - read.first > longest) {
            return;
        }
        for (value_id value = read.first; value < read.end; ++value) {
            const recording::step& step = code[value];
            if (is_streamed(code, read, step) && step.type.is_scalar() &&
                step.type.size == loaded_bytes_ &&
                step.type.size == code.memories()[step.detail]->bytes.element_size) {
                narrow_ = step;
                code.add_variant("element_from", read, read.result, value);
            }
        }
    }

    /// The bytes of one of a work-item's items.
    [[nodiscard]] std::size_t item_size(const device_profile& profile) const noexcept {
        return narrow_ && !profile.is_serial ? wide : (std::max)(loaded_bytes_, sizeof(cl_uint));
    }

    /// Sets up the job's loads, and returns the number of its items.
    std::size_t add_to(job& visiting) const {
        if (!narrow_ || visiting.tiles().is_serial()) {
            return visiting.size();
        }
        visiting.alias("narrow_t", narrow_->type);
        visiting.define_macros(concat({"#define NARROW_MEMORY j->memory", narrow_->detail, "\n"}));
        return divide_up(visiting.size(), wide / narrow_->type.size);
    }

private:
    static constexpr std::size_t wide = 16;

    std::size_t loaded_bytes_;
    std::optional<recording::step> narrow_;
};

} // namespace clpp::detail
