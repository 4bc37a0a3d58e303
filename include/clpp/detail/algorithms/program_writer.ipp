// Puts together the OpenCL C of one call of an algorithm.
#pragma once

#include <clpp/detail/algorithms/kernels/common_cl.ipp>
#include <clpp/detail/algorithms/tape.hpp>
#include <clpp/detail/algorithms/tape_text.ipp>
#include <clpp/detail/algorithms/tiling.ipp>
#include <clpp/detail/base/text.hpp>

#include <cstddef>
#include <numeric>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace clpp::detail {

/// Bytes of a struct that would be padding, and get members instead: see
/// quirk::padding_garbles_structs. That driver mishandles arrays there too.
struct struct_gap {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::string members() const {
        const std::size_t word = std::gcd(std::gcd(begin, end), sizeof(cl_uint));
        std::string text;
        for (std::size_t at = begin; at != end; at += word) {
            append(text, {unsigned_name(word), " gap_", at, "; "});
        }
        return text;
    }
};

/// All that a program depends on, beside the tape.
struct program_plan {
    struct named_type {
        std::string_view name;
        const element_type* type;
    };
    struct constant {
        std::string_view name;
        std::size_t value;
    };

    tiling tiles{};
    std::vector<named_type> ranges{}; ///< The members of `job`.
    std::vector<named_type> aliases{};
    std::vector<constant> constants{};
    std::vector<std::string_view> pieces{};
    struct_gap gap{}; ///< Follows from the types.

    /// Every text here is a literal, and so is known by its address.
    void append_key(std::string& key) const {
        for (const std::size_t number :
             {static_cast<std::size_t>(tiles.path), tiles.group, tiles.items}) {
            append_to_key(key, number);
        }
        for (const auto* types : {&ranges, &aliases}) {
            for (const named_type& one : *types) {
                append_to_key(key, one.type);
            }
        }
        for (const constant& one : constants) {
            append_to_key(key, one.value);
        }
        for (const std::string_view piece : pieces) {
            append_to_key(key, piece.data());
        }
    }
};

class program_writer {
public:
    program_writer(const program_plan& plan, const tape& code, bool with_prototypes)
        : plan_{plan}, code_{code} {
        // Written first, as they tell which types must be defined.
        const std::string job = write_job();
        std::string callables;
        for (const tape::callable& one : code.callables()) {
            callables += callable_writer{code, one, types_}.write();
        }
        const std::string macros = write_macros();
        const std::string prototypes = write_prototypes();

        text_ =
            concat({"#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n",
                    "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n",
                    types_.definitions()});
        write_functions();
        if (with_prototypes) {
            text_ += prototypes;
        }
        // C++ does not fuse a product with a sum that another statement computes.
        append(text_, {"#line 1 \"clpp::algorithms\"\n#pragma OPENCL FP_CONTRACT OFF\n",
                       types_.size_checks(), job, callables, macros, kernels::common});
        for (const std::string_view piece : plan.pieces) {
            text_ += piece;
        }
    }

    [[nodiscard]] const std::string& text() const noexcept { return text_; }
    [[nodiscard]] const type_list& types() const noexcept { return types_; }

private:
    void write_functions() {
        std::set<std::string_view> written; // One text may define several functions.
        for (const auto& function : code_.functions()) {
            if (written.insert(function->text).second) {
                append(text_, {"#line 1 \"", function->name, "\"\n", function->text, "\n\n"});
            }
        }
    }

    /// Stops the build if a function's text has other types than its C++ signature, which C would
    /// convert in silence. A built-in function has no text, and many signatures.
    std::string write_prototypes() {
        std::set<std::string> prototypes;
        for (const tape::step& step : code_.steps()) {
            if (step.what != tape::operation::call) {
                continue;
            }
            const auto& [name, text] = *code_.functions()[step.index];
            std::string parameters;
            for (const tape::value argument : code_.operands_of(step)) {
                append(parameters, {parameters.empty() ? "" : ", ",
                                    types_.spell(code_.steps()[argument].type)});
            }
            if (text.find(name) != std::string::npos) {
                prototypes.insert(
                    concat({"#line 1 \"the C++ signature of ", name, "\"\n",
                            types_.spell(step.type), " (", name, ")(", parameters, ");\n"}));
            }
        }
        return std::accumulate(prototypes.begin(), prototypes.end(), std::string{});
    }

    std::string write_captures() {
        std::string text = "typedef struct {\n";
        std::size_t end = 0;
        for (const tape::step& step : code_.steps()) {
            if (step.what == tape::operation::capture) {
                // A kernel's argument cannot have a bool in it.
                const element_type* stored =
                    step.type == element_type_of<bool> ? element_type_of<cl_uchar> : step.type;
                append(text, {"    ", struct_gap{end, step.index}.members(), types_.spell(stored),
                              " at_", step.index, ";\n"});
                end = step.index + stored->size;
            }
        }
        return text + struct_gap{end, code_.captures().size()}.members() + "} clpp_captures;\n";
    }

    std::string write_job() {
        std::string text = write_captures() + "typedef struct {\n";
        for (const auto& [name, type] : plan_.ranges) {
            append(text, {"    global ", types_.spell(type), "* ", name, ";\n"});
        }
        return text + "    clpp_captures captured;\n    uint n;\n} clpp_job;\n";
    }

    std::string write_macros() {
        std::string text;
        std::string parameters;
        std::string members;
        std::string inputs;
        for (const auto& [name, type] : plan_.ranges) {
            append(text, {"#define ", name, "_t ", types_.spell(type), "\n"});
            append(parameters, {"global ", name, "_t* ", name, "_base, ulong ", name, "_offset, "});
            append(members, {name, "_base + ", name, "_offset, "});
            if (name.starts_with("input")) {
                append(inputs, {inputs.empty() ? "" : ", ", "(j)->", name, "[i]"});
            }
        }
        for (const auto& [name, type] : plan_.aliases) {
            append(text, {"typedef ", types_.spell(type), " clpp_", name, ";\n"});
        }
        for (std::string_view names = kernels::own_names; !names.empty();) {
            const std::string_view name = take_until(names, ' ');
            append(text, {"#define ", name, " clpp_", name, "\n"});
        }
        const tiling& tiles = plan_.tiles;
        const bool is_indirect = code_.has_large_captures();
        append(text, {"#define JOB_PARAMETERS ", parameters,
                      is_indirect ? "global const clpp_captures*" : "clpp_captures",
                      " captured, uint n\n"});
        append(text, {"#define JOB {", members, is_indirect ? "*" : "", "captured, n}\n"});
        append(text,
               {"#define INPUTS(j, i) ", inputs, "\n#define GAP ", plan_.gap.members(), "\n"});
        append(text, {"#define GROUP ", tiles.group, "\n#define ITEMS ", tiles.items,
                      "\n#define SERIAL ", tiles.path == algorithm_path::serial ? 1 : 0,
                      "\n#define WARPS ", tiles.path == algorithm_path::warps ? 1 : 0, "\n"});
        for (const auto& [name, value] : plan_.constants) {
            append(text, {"#define ", name, " ", value, "\n"});
        }
        return text;
    }

    const program_plan& plan_;
    const tape& code_;
    type_list types_{!code_.functions().empty()};
    std::string text_;
};

} // namespace clpp::detail
