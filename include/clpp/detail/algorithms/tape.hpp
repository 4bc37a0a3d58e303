// What a C++ callable does with its arguments, recorded so that it can be written as OpenCL C.
#pragma once

#include <clpp/detail/algorithms/device_range.hpp>
#include <clpp/detail/algorithms/element_type.hpp>
#include <clpp/detail/base/attributes.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp::detail {

/// A `clpp::function`.
struct function_text {
    std::string name;
    std::string text;
};

/// A range that a callable reads through `clpp::lookup`.
struct looked_up_range {
    device_range range;
    std::shared_ptr<const void> owner;
};

/// What the kernels call those ranges. More would not fit every device's room for arguments.
inline constexpr std::array<std::string_view, 8> looked_up_names{
    "lookup0", "lookup1", "lookup2", "lookup3", "lookup4", "lookup5", "lookup6", "lookup7"};

/// The callables of one call of an algorithm, and the values that they have captured.
///
/// The values are not part of the code: they reach the kernel as one argument. So two calls that
/// differ only in them have the same `key`, and share a program.
class tape {
public:
    /// Numbers the values in the order in which they were computed.
    using value = std::uint32_t;

    /// Bounds the work of a loop that has run away, in a callable and in the driver's compiler.
    static constexpr std::size_t most_values = 20'000;

    /// What a step does.
    enum class operation : std::uint8_t {
        parameter,
        capture,
        conversion,
        formula, ///< Of OpenCL C, in which `$0` is the first operand, `$*` all, and `$T` the type.
        choice,  ///< `?:`, which computes only the operand that it picks.
        call,
        lookup, ///< Its operands are an index, the size, and the value for an index beyond that.
    };

    struct step {
        operation what;
        const element_type* type;
        std::string_view formula{};
        std::size_t index = 0; ///< Of the parameter, function or range; a capture's offset.
        std::size_t first_operand = 0;
        std::size_t operands = 0;
    };

    struct callable {
        std::string_view role; ///< The name by which the kernels call it.
        value first;           ///< Its parameters come first.
        value parameters;
        value result;
    };

    tape();

    /// Starts a callable, whose steps follow.
    void begin(std::string_view role);
    void end(value result);

    value add_parameter(const element_type* type);
    value add_capture(const element_type* type, const void* bytes);
    value add_conversion(const element_type* type, value from);
    value add_formula(const element_type* type, std::string_view formula,
                      std::initializer_list<value> operands);
    value add_choice(const element_type* type, value condition, value if_true, value if_false);
    value add_call(const element_type* type, const std::shared_ptr<const function_text>& function,
                   std::initializer_list<value> arguments);
    value add_lookup(looked_up_range from, value index, value otherwise);

    /// Throws unless the value belongs to the callable that is being recorded.
    void require_current(const tape* its_tape, value given) const;

    /// Appends all that the code depends on.
    void append_key(std::string& key) const;

    /// If `role` is a plain comparison of its two parameters: whether that is `>`.
    [[nodiscard]] std::optional<bool> is_greater(std::string_view role) const noexcept;

    [[nodiscard]] const std::vector<step>& steps() const noexcept { return steps_; }
    [[nodiscard]] std::span<const value> operands_of(const step& user) const noexcept {
        return std::span{operands_}.subspan(user.first_operand, user.operands);
    }
    [[nodiscard]] const std::vector<callable>& callables() const noexcept { return callables_; }
    [[nodiscard]] const std::vector<std::shared_ptr<const function_text>>&
    functions() const noexcept {
        return functions_;
    }
    [[nodiscard]] const std::vector<looked_up_range>& lookups() const noexcept { return lookups_; }
    /// The bytes of a struct with a member for each capture.
    [[nodiscard]] const std::string& captures() const noexcept { return captures_; }
    /// Whether they go to the kernels in a buffer. Not every device takes over 1 KiB of arguments.
    [[nodiscard]] bool has_large_captures() const noexcept { return captures_.size() > 512; }

private:
    value add(step added, std::initializer_list<value> operands = {});

    std::vector<step> steps_;
    std::vector<value> operands_;
    std::vector<callable> callables_;
    std::vector<std::shared_ptr<const function_text>> functions_;
    std::vector<looked_up_range> lookups_;
    std::string captures_;
    std::size_t captures_end_ = 0; // Without the struct's padding.
    std::size_t captures_alignment_ = sizeof(std::uint32_t);
};

/// Tells `clpp::lookup`, which may be given no stand-in, the tape that its thread is recording on.
class recording_scope {
public:
    explicit recording_scope(tape& code) noexcept : outer_{std::exchange(innermost, &code)} {}
    recording_scope(const recording_scope&) = delete;
    recording_scope& operator=(const recording_scope&) = delete;
    ~recording_scope() { innermost = outer_; }

    /// Throws outside the callable of an algorithm.
    static tape& current(const char* call);

private:
    CLPP_DETAIL_SHARED static inline constinit thread_local tape* innermost = nullptr;

    tape* outer_;
};

/// Appends the bytes of a number or a pointer to a key.
template <class T>
    requires std::is_scalar_v<T>
void append_to_key(std::string& key, T part) {
    // NOLINTNEXTLINE(*-sizeof-*)
    key.append(reinterpret_cast<const char*>(&part), sizeof part);
}

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_ALGORITHMS)
#include <clpp/detail/algorithms/tape.ipp>
#endif
