// Cuts a very long function into parts, each of which becomes a function of its own.
//
// A compiler's time for one function grows about as the square of its length. A call can keep it
// from vectorizing, so an ordinary function stays whole.
#pragma once

#include <clpp/detail/algorithms/schedule.ipp>

#include <cstddef>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace clpp::detail {

class function_parts {
public:
    function_parts(const recording& code, const recording::function& whole, const schedule& placed)
        : code_{code}, placed_{placed}, first_{whole.first}, weights_(whole.end - whole.first),
          part_of_(weights_.size()) {
        for (value_id value = whole.first; value < whole.end; ++value) {
            weigh(value);
        }
        weight_ = weight_of(placed.body().steps);
        parts_.push_back(placed.body().steps);
        for (waiting_.emplace_back(placed.body().steps, 0); !waiting_.empty();) {
            const auto [steps, part] = waiting_.back();
            waiting_.pop_back();
            divide(steps, part);
        }
        for (value_id value = whole.first; value < whole.end; ++value) {
            for (const value_id operand : code.operands_of(code[value])) {
                note_use(operand, placed.has(value) ? part_of(value) : part_of(operand));
            }
        }
        if (whole.result != no_value) {
            note_use(whole.result, 0);
        }
    }

    /// About the number of instructions.
    [[nodiscard]] std::size_t weight() const noexcept { return weight_; }
    /// The outermost steps of each part. The first is the function itself, which alone calls the
    /// others.
    [[nodiscard]] const std::vector<std::vector<value_id>>& parts() const noexcept {
        return parts_;
    }
    [[nodiscard]] std::size_t part_of(value_id value) const noexcept {
        return part_of_[value - first_];
    }
    /// The variables that several parts use.
    [[nodiscard]] const std::set<value_id>& shared() const noexcept { return shared_; }

private:
    static constexpr std::size_t heaviest_whole = 4000;
    static constexpr std::size_t heaviest_part = 400;

    [[nodiscard]] std::size_t weight_of(std::span<const value_id> steps) const noexcept {
        std::size_t sum = 0;
        for (const value_id value : steps) {
            sum += weights_[value - first_];
        }
        return sum;
    }

    void weigh(value_id value) {
        std::size_t& weight = weights_[value - first_];
        weight = 1;
        for (const value_id operand : code_.operands_of(code_[value])) {
            weight +=
                code_[operand].what == operation::argument ? 2U : 0U; // A load and a register.
        }
        for (const schedule::block& inner : placed_.blocks_of(value)) {
            weight += weight_of(inner.steps);
        }
    }

    /// Gives runs of light steps to new parts, if the block is heavy. The others stay in `part`.
    void divide(std::span<const value_id> steps, std::size_t part) {
        const bool is_heavy = weight_ > heaviest_whole && weight_of(steps) > heaviest_part;
        while (!steps.empty()) {
            std::size_t size = 0;
            std::size_t weight = 0;
            while (is_heavy && size < steps.size() &&
                   code_[steps[size]].what != operation::exit_unless &&
                   weight + weights_[steps[size] - first_] <= heaviest_part) {
                weight += weights_[steps[size++] - first_];
            }
            const std::span<const value_id> run = steps.first(size != 0 ? size : 1);
            const bool is_new_part = 4 * weight >= heaviest_part;
            if (is_new_part) {
                parts_.emplace_back(run.begin(), run.end());
            }
            for (const value_id value : run) {
                assign(value, is_new_part ? parts_.size() - 1 : part);
            }
            steps = steps.subspan(run.size());
        }
    }

    void assign(value_id value, std::size_t part) {
        part_of_[value - first_] = part_of_[variable_of(code_, value) - first_] = part;
        for (const schedule::block& inner : placed_.blocks_of(value)) {
            waiting_.emplace_back(inner.steps, part);
        }
    }

    void note_use(value_id value, std::size_t part) {
        const operation what = code_[value].what;
        if (part_of(value) != part && (!is_named_in_place(what) || what == operation::parameter ||
                                       what == operation::loop_state)) {
            shared_.insert(variable_of(code_, value));
        }
    }

    const recording& code_;
    const schedule& placed_;
    value_id first_;
    std::vector<std::size_t> weights_;
    std::vector<std::size_t> part_of_;
    std::size_t weight_ = 0;
    std::vector<std::vector<value_id>> parts_;
    std::set<value_id> shared_;
    std::vector<std::pair<std::span<const value_id>, std::size_t>>
        waiting_; // Blocks and their parts.
};

} // namespace clpp::detail
