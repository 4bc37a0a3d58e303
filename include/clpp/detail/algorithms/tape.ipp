#pragma once

#include <clpp/detail/algorithms/tape.hpp>
#include <clpp/error.hpp>

#include <algorithm>
#include <cstring>

namespace clpp::detail {

inline constexpr const char* callable_call = "clpp::algorithms";

// OpenCL C has no empty struct, so the first four bytes are there with or without a capture.
CLPP_DETAIL_BODY tape::tape()
    : captures_(sizeof(std::uint32_t), '\0'), captures_end_{captures_.size()} {
    constexpr std::size_t usual_steps = 16;
    steps_.reserve(usual_steps);
    operands_.reserve(usual_steps);
}

CLPP_DETAIL_BODY void tape::begin(std::string_view role) {
    callables_.push_back({role, static_cast<value>(steps_.size()), 0, 0});
}

CLPP_DETAIL_BODY void tape::end(value result) { callables_.back().result = result; }

CLPP_DETAIL_BODY tape::value tape::add(step added, std::initializer_list<value> operands) {
    if (steps_.size() == most_values) {
        fail<argument_error>(CL_INVALID_VALUE, callable_call,
                             {"a callable takes more than ", most_values,
                              " operations; write its loop in OpenCL C, as a clpp::function"});
    }
    added.first_operand = operands_.size();
    added.operands = operands.size();
    operands_.insert(operands_.end(), operands);
    steps_.push_back(added);
    return static_cast<value>(steps_.size() - 1);
}

CLPP_DETAIL_BODY tape::value tape::add_parameter(const element_type* type) {
    return add({operation::parameter, type, {}, callables_.back().parameters++});
}

CLPP_DETAIL_BODY tape::value tape::add_capture(const element_type* type, const void* bytes) {
    const auto round_up = [](std::size_t size, std::size_t step_size) {
        return (size + step_size - 1) / step_size * step_size;
    };
    const std::size_t offset = round_up(captures_end_, type->alignment);
    captures_end_ = offset + type->size;
    captures_alignment_ = (std::max)(captures_alignment_, type->alignment);
    captures_.resize(round_up(captures_end_, captures_alignment_));
    std::memcpy(&captures_[offset], bytes, type->size);
    return add({operation::capture, type, {}, offset});
}

CLPP_DETAIL_BODY tape::value tape::add_conversion(const element_type* type, value from) {
    return add({operation::conversion, type}, {from});
}

CLPP_DETAIL_BODY tape::value tape::add_formula(const element_type* type, std::string_view formula,
                                               std::initializer_list<value> operands) {
    return add({operation::formula, type, formula}, operands);
}

CLPP_DETAIL_BODY tape::value tape::add_choice(const element_type* type, value condition,
                                              value if_true, value if_false) {
    return add({operation::choice, type}, {condition, if_true, if_false});
}

CLPP_DETAIL_BODY tape::value tape::add_call(const element_type* type,
                                            const std::shared_ptr<const function_text>& function,
                                            std::initializer_list<value> arguments) {
    const auto index = static_cast<std::size_t>(
        std::find(functions_.begin(), functions_.end(), function) - functions_.begin());
    if (index == functions_.size()) {
        functions_.push_back(function);
    }
    return add({operation::call, type, {}, index}, arguments);
}

CLPP_DETAIL_BODY tape::value tape::add_lookup(looked_up_range from, value index, value otherwise) {
    const device_range wanted = from.range;
    require_buffer(wanted.bytes.context, "clpp::lookup");
    const auto is_wanted = [&](const looked_up_range& known) {
        return known.range.type == wanted.type && known.range.coincides_with(wanted);
    };
    const auto place = static_cast<std::size_t>(
        std::find_if(lookups_.begin(), lookups_.end(), is_wanted) - lookups_.begin());
    if (place == looked_up_names.size()) {
        fail<argument_error>(CL_INVALID_VALUE, "clpp::lookup",
                             {"one call of an algorithm can look into ", place, " ranges at most"});
    }
    if (place == lookups_.size()) {
        lookups_.push_back(std::move(from));
    }
    const cl_ulong size = wanted.size();
    return add({operation::lookup, wanted.type, {}, place},
               {index, add_capture(element_type_of<cl_ulong>, &size), otherwise});
}

CLPP_DETAIL_BODY void tape::require_current(const tape* its_tape, value given) const {
    if (its_tape != this || given < callables_.back().first || given >= steps_.size()) {
        fail<argument_error>(CL_INVALID_VALUE, callable_call,
                             {"a callable has kept an element from an earlier call; elements are "
                              "stand-ins, which have no value on the host"});
    }
}

CLPP_DETAIL_BODY void tape::append_key(std::string& key) const {
    for (const step& one : steps_) {
        append_to_key(key, one.what);
        append_to_key(key, one.type);
        append_to_key(key, static_cast<value>(one.index));
        append_to_key(key, static_cast<value>(one.operands));
        key.append(one.formula).push_back('\0');
    }
    for (const value operand : operands_) {
        append_to_key(key, operand);
    }
    for (const callable& one : callables_) {
        append_to_key(key, one.result);
    }
    for (const auto& function : functions_) {
        key.append(function->name).append(1, '\0').append(function->text).push_back('\0');
    }
}

CLPP_DETAIL_BODY std::optional<bool> tape::is_greater(std::string_view role) const noexcept {
    const callable& found = *std::find_if(callables_.begin(), callables_.end(),
                                          [&](const callable& one) { return one.role == role; });
    const step& last = steps_[found.result];
    if (last.what != operation::formula ||
        (last.formula != "$0 < $1" && last.formula != "$0 > $1")) {
        return std::nullopt;
    }
    // A half is compared as the float that it converts to, which keeps its order.
    const auto source_of = [&](value operand) {
        const step& made = steps_[operand];
        const bool is_widened = made.what == operation::conversion &&
                                made.type == element_type_of<float> &&
                                steps_[operands_of(made)[0]].type == element_type_of<half>;
        return is_widened ? operands_of(made)[0] : operand;
    };
    const value left = source_of(operands_of(last)[0]) - found.first;
    const value right = source_of(operands_of(last)[1]) - found.first;
    if (left + right != 1) {
        return std::nullopt;
    }
    return (last.formula == "$0 > $1") == (left == 0);
}

CLPP_DETAIL_BODY tape& recording_scope::current(const char* call) {
    if (innermost == nullptr) {
        fail<argument_error>(CL_INVALID_OPERATION, call,
                             {"it reads on the device, within the callable of an algorithm; on "
                              "the host, use queue::read_at"});
    }
    return *innermost;
}

} // namespace clpp::detail
