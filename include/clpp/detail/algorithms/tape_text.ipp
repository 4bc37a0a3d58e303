// A tape, written as OpenCL C.
#pragma once

#include <clpp/detail/algorithms/tape.hpp>
#include <clpp/detail/base/text.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace clpp::detail {

/// For 1, 2 or 4 bytes.
constexpr std::string_view unsigned_name(std::size_t size) noexcept {
    return size == 1 ? "uchar" : size == 2 ? "ushort" : "uint";
}

/// The types that a program uses, and their definitions.
class type_list {
public:
    /// A struct's own definition is needed only if some OpenCL C of the user's looks inside.
    explicit type_list(bool names_structs) noexcept : names_structs_{names_structs} {}

    std::string spell(const element_type* type) {
        if (std::find(used_.begin(), used_.end(), type) == used_.end()) {
            used_.push_back(type);
        }
        return is_opaque(*type) ? opaque_name(*type) : std::string{type->name};
    }

    [[nodiscard]] bool has_floating(std::size_t lane_size) const noexcept {
        return std::any_of(used_.begin(), used_.end(), [&](const element_type* type) {
            return type->kind == number_kind::floating &&
                   type->size == lane_size * room_for(type->lanes);
        });
    }

    [[nodiscard]] std::string definitions() const {
        std::string text;
        std::set<std::string> opaque;
        for (const element_type* type : used_) {
            if (!is_opaque(*type)) {
                append(text, {type->definition, "\n"});
            } else if (opaque.insert(opaque_name(*type)).second) {
                const std::size_t word = (std::min)(type->alignment, sizeof(cl_uint));
                append(text, {"typedef struct __attribute__((aligned(", type->alignment, "))) { ",
                              unsigned_name(word), " words[", type->size / word, "]; } ",
                              opaque_name(*type), ";\n"});
            }
        }
        return text;
    }

    /// Stops the build if a struct has another size on the device.
    [[nodiscard]] std::string size_checks() const {
        std::string text;
        for (const element_type* type : used_) {
            if (type->kind == number_kind::none && !is_opaque(*type)) {
                append(text, {"extern constant char clpp_the_struct_has_", type->size,
                              "_bytes_on_the_host_but_not_here[sizeof(", type->name,
                              ") == ", type->size, " ? 1 : -1];\n"});
            }
        }
        return text;
    }

private:
    [[nodiscard]] bool is_opaque(const element_type& type) const noexcept {
        return type.kind == number_kind::none && (type.name.empty() || !names_structs_);
    }

    static std::string opaque_name(const element_type& type) {
        return concat({"clpp_bytes_", type.size, "_", type.alignment});
    }

    bool names_structs_;
    std::vector<const element_type*> used_;
};

/// Writes one callable as a function, with a statement for each value that its result needs.
///
/// In C++, `select(n != 0, x / n, 0)` has divided before `select` is called. Here, each value is
/// computed in the innermost branch that holds all its uses, so a choice does guard its operands.
class callable_writer {
public:
    callable_writer(const tape& code, const tape::callable& written, type_list& types)
        : code_{code}, written_{written}, types_{types} {
        place_values();
    }

    std::string write() {
        text_ = concat({"static ", type_of(written_.result), " clpp_", written_.role,
                        "(const clpp_job* clpp_j"});
        for (value i = written_.first; i < written_.first + written_.parameters; ++i) {
            append(text_, {", ", type_of(i), " ", name_of(i)});
        }
        text_ += ") {\n";
        write_block(0);
        append(text_, {"return ", name_of(written_.result), ";\n}\n"});
        return std::move(text_);
    }

private:
    using value = tape::value;
    using operation = tape::operation;

    /// The function's body, or a branch of a choice.
    struct block {
        std::size_t parent = 0;
        std::size_t depth = 0;
        std::vector<value> values{};
    };

    /// C's compilers limit the depth of braces. Beyond this, a choice computes both operands.
    static constexpr std::size_t deepest = 100;

    // From the result backwards, so that all uses of a value are placed before it is.
    void place_values() {
        std::map<value, std::size_t> used_in{{written_.result, 0}};
        while (!used_in.empty()) {
            const auto [placed, home] = *used_in.rbegin();
            used_in.erase(placed);
            blocks_[home].values.push_back(placed);
            const tape::step& step = code_.steps()[placed];
            const bool branches = step.what == operation::choice && blocks_[home].depth < deepest;
            if (branches) {
                first_branch_[placed] = blocks_.size();
                blocks_.insert(blocks_.end(), 2, block{home, blocks_[home].depth + 1});
            }
            for (std::size_t i = 0; i < step.operands; ++i) {
                const std::size_t user = branches && i != 0 ? first_branch_[placed] + i - 1 : home;
                std::size_t& known =
                    used_in.try_emplace(code_.operands_of(step)[i], user).first->second;
                known = enclosing(known, user);
            }
        }
        for (block& one : blocks_) {
            std::reverse(one.values.begin(), one.values.end());
        }
    }

    [[nodiscard]] std::size_t enclosing(std::size_t a, std::size_t b) const noexcept {
        while (a != b) {
            std::size_t& inner = blocks_[a].depth > blocks_[b].depth ? a : b;
            inner = blocks_[inner].parent;
        }
        return a;
    }

    /// Recurses no deeper than `deepest`.
    void write_block(std::size_t index) {
        for (const value next : blocks_[index].values) {
            const tape::step& step = code_.steps()[next];
            const std::string name = name_of(next);
            if (const auto branch = first_branch_.find(next); branch != first_branch_.end()) {
                const std::span<const value> operands = code_.operands_of(step);
                append(text_, {type_of(next), " ", name, ";\nif (", name_of(operands[0]), ") {\n"});
                write_block(branch->second);
                append(text_, {name, " = ", name_of(operands[1]), ";\n} else {\n"});
                write_block(branch->second + 1);
                append(text_, {name, " = ", name_of(operands[2]), ";\n}\n"});
            } else if (step.what != operation::parameter) {
                append(text_,
                       {"const ", type_of(next), " ", name, " = ", expression_of(step), ";\n"});
            }
        }
    }

    std::string expression_of(const tape::step& step) {
        switch (step.what) {
        case operation::capture:
            return concat({"clpp_j->captured.at_", step.index});
        case operation::conversion:
            return fill_in(step.type->lanes == 1 ? "$0" : "convert_$T($0)", step);
        case operation::choice:
            return fill_in("$0 ? $1 : $2", step);
        case operation::call:
            return code_.functions()[step.index]->name + fill_in("($*)", step);
        case operation::lookup:
            return fill_in(
                concat({"$0 < $1 ? clpp_j->", looked_up_names.at(step.index), "[$0] : $2"}), step);
        default:
            return fill_in(step.formula, step);
        }
    }

    std::string fill_in(std::string_view formula, const tape::step& step) {
        const std::span<const value> operands = code_.operands_of(step);
        std::string text{take_until(formula, '$')};
        while (!formula.empty()) {
            const char mark = formula.front();
            formula.remove_prefix(1);
            if (mark == 'T') {
                text += types_.spell(step.type);
            } else if (mark != '*') {
                text += name_of(operands[static_cast<std::size_t>(mark - '0')]);
            }
            for (std::size_t i = 0; mark == '*' && i < operands.size(); ++i) {
                append(text, {i == 0 ? "" : ", ", name_of(operands[i])});
            }
            text += take_until(formula, '$');
        }
        return text;
    }

    std::string type_of(value given) { return types_.spell(code_.steps()[given].type); }
    static std::string name_of(value given) { return concat({"clpp_", given}); }

    const tape& code_;
    const tape::callable& written_;
    type_list& types_;
    std::vector<block> blocks_{block{}};
    std::map<value, std::size_t> first_branch_; // Of each choice; the other follows it.
    std::string text_;
};

} // namespace clpp::detail
