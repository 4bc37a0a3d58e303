#pragma once

#include <clpp/detail/kernel/argument_check.hpp>

#include <string_view>

namespace clpp::detail {

CLPP_DETAIL_COLD inline argument_kind kind_of(const parameter& wanted) noexcept {
    constexpr cl_kernel_arg_type_qualifier pipe_qualifier = 1U << 3U;
    if ((wanted.qualifiers & pipe_qualifier) != 0) {
        return argument_kind::pipe;
    }
    if (wanted.type == "sampler_t") {
        return argument_kind::sampler;
    }
    if (wanted.type == "queue_t") {
        return argument_kind::device_queue;
    }
    if (wanted.address == CL_KERNEL_ARG_ADDRESS_LOCAL) {
        return argument_kind::local;
    }
    if (wanted.access != CL_KERNEL_ARG_ACCESS_NONE && !wanted.type.ends_with('*') &&
        !wanted.type.starts_with("__opaque")) {
        return argument_kind::image;
    }
    return wanted.address == CL_KERNEL_ARG_ADDRESS_PRIVATE ? argument_kind::value
                                                           : argument_kind::pointer;
}

/// Of the kernel's struct, only the size and the alignment are known.
CLPP_DETAIL_COLD inline bool suits_struct(const argument_type& given,
                                          const data_type& wanted) noexcept {
    const data_type number = scalar_of(given.data);
    if (number.kind == number_kind::none) {
        return size_of(given.data) == size_of(wanted) && given.data.alignment == wanted.alignment;
    }
    // In memory, a struct may be given as the numbers that it is made of, singly or a few at a
    // time.
    const bool may_be_members =
        given.kind != argument_kind::value && given.kind != argument_kind::pipe &&
        number.scalar_size <= wanted.alignment && size_of(wanted) % size_of(given.data) == 0;
    return may_be_members || size_of(given.data) == size_of(wanted);
}

CLPP_DETAIL_COLD inline bool data_suits(const argument_type& given,
                                        const data_type& wanted) noexcept {
    if (size_of(wanted) == 0 || size_of(given.data) == 0) {
        return true;
    }
    if (wanted.kind == number_kind::none) {
        return suits_struct(given, wanted);
    }
    if (given.data.kind != number_kind::none) {
        return same_numbers(given.data, wanted);
    }
    if (const data_type member = scalar_of(given.data);
        member.kind != number_kind::none && !same_numbers(member, scalar_of(wanted))) {
        return false;
    }
    // One struct in a buffer may stand for several of the kernel's numbers.
    return given.kind == argument_kind::value ? size_of(given.data) == size_of(wanted)
                                              : size_of(given.data) % size_of(wanted) == 0;
}

inline argument_type without_sign(argument_type given) noexcept {
    for (number_kind* const kind : {&given.data.kind, &given.data.member_kind}) {
        if (*kind == number_kind::unsigned_integer || *kind == number_kind::signed_integer) {
            *kind = number_kind::any_integer;
        }
    }
    return given;
}

/// Compares shapes by name, such as "image2d" and "image2d_t". A typedef hides the shape, and
/// passes.
CLPP_DETAIL_COLD inline bool image_suits(std::string_view given, std::string_view wanted) noexcept {
    if (!wanted.starts_with("image") || !wanted.ends_with("_t")) {
        return true;
    }
    return take_prefix(wanted, given) && (wanted == "_t" || wanted == "_depth_t");
}

struct mismatch {
    cl_int code = CL_SUCCESS;
    const char* rule = "";
    /// If not 0, the argument still passes when its `quantity` has none of these bits.
    std::uint64_t forbidden_bits = 0;
};

/// For an argument whose type differs from the parameter's: the bits of its `quantity` that must be
/// 0 for it to pass all the same, or 0 if it never passes.
CLPP_DETAIL_COLD inline std::uint64_t forbidden_bits(const argument_type& given,
                                                     const data_type& wanted) noexcept {
    if (given.data.kind == number_kind::none || given.data.lanes != 1) {
        return 0;
    }
    if (given.kind == argument_kind::value) {
        const bool differs_in_sign =
            wanted.kind != number_kind::none && same_numbers(without_sign(given).data, wanted);
        return differs_in_sign ? std::uint64_t{1} << ((8 * wanted.scalar_size) - 1) : 0;
    }
    // A vector of three has a gap after its lanes, which a plain array of numbers would lack.
    const bool are_its_lanes = given.kind != argument_kind::pipe && wanted.lanes != 3 &&
                               same_numbers(given.data, {wanted.kind, wanted.scalar_size});
    return are_its_lanes ? size_of(wanted) - 1 : 0;
}

CLPP_DETAIL_COLD inline mismatch compare_argument(const argument_type& given,
                                                  const parameter& wanted) noexcept {
    if (given.kind == argument_kind::unchecked || wanted.address == 0) {
        return {};
    }
    const argument_kind kind = kind_of(wanted);
    const data_type data = data_of(wanted);
    if (given.kind != kind) {
        const bool may_be_typedef =
            kind == argument_kind::value && data.kind == number_kind::none &&
            (given.kind == argument_kind::sampler || given.kind == argument_kind::device_queue);
        return may_be_typedef
                   ? mismatch{}
                   : mismatch{CL_INVALID_ARG_VALUE, "they are different kinds of argument"};
    }
    if (kind == argument_kind::image && !image_suits(given.name, wanted.type)) {
        return {CL_INVALID_ARG_VALUE, "the images differ in shape"};
    }
    if (wanted.is_guessed && kind != argument_kind::value) {
        return {};
    }
    if (given.data.lanes == 3 && data.lanes == 4 && !wanted.is_guessed) {
        return {CL_INVALID_ARG_VALUE, "the fourth lane would be undefined"};
    }
    mismatch found;
    if (!data_suits(given, data) && !(wanted.is_guessed && data_suits(without_sign(given), data))) {
        found = {size_of(given.data) == size_of(data) ? CL_INVALID_ARG_VALUE : CL_INVALID_ARG_SIZE,
                 data.kind == number_kind::none
                     ? "a struct needs the same members on both sides, with clpp::float3 and its "
                       "kin for vectors; if the layouts do agree, pass it as clpp::unchecked"
                 : given.kind == argument_kind::value
                     ? "the bytes are passed as they are, never converted; if that is meant, "
                       "pass it as clpp::unchecked"
                     : "the bytes are passed as they are, never converted; if that is meant, "
                       "view a buffer with as<U>(), or pass it as clpp::unchecked",
                 forbidden_bits(given, data)};
    }
    if ((found.code == CL_SUCCESS || found.forbidden_bits != 0) && given.is_const &&
        wanted.address == CL_KERNEL_ARG_ADDRESS_GLOBAL &&
        (wanted.qualifiers & CL_KERNEL_ARG_TYPE_CONST) == 0) {
        return {CL_INVALID_ARG_VALUE, "the kernel could write to const elements"};
    }
    return found;
}

[[noreturn]] CLPP_DETAIL_COLD inline void fail_mismatch(const signature& kernel, std::size_t index,
                                                        const argument_type& given,
                                                        const mismatch& found) {
    fail<argument_error>(found.code, set_argument_call,
                         {locate(kernel, index), " is ", spell(kernel.parameters[index]),
                          ", but the argument is ", spell(given), ": ", found.rule});
}

CLPP_DETAIL_BODY std::string spell(const parameter& wanted) {
    const argument_kind kind = kind_of(wanted);
    const char* space = kind == argument_kind::local                          ? "local "
                        : kind == argument_kind::pipe                         ? "pipe "
                        : kind != argument_kind::pointer                      ? ""
                        : wanted.address == CL_KERNEL_ARG_ADDRESS_CONSTANT    ? "constant "
                        : (wanted.qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0 ? "global const "
                                                                              : "global ";
    if (size_of(wanted.resolved) != 0) {
        return concat({space, wanted.type, " (", spell(wanted.resolved), ")"});
    }
    return concat({space, wanted.type});
}

CLPP_DETAIL_BODY std::string spell(const argument_type& given) {
    if (given.name == nullptr) {
        return spell(given.data);
    }
    if (size_of(given.data) == 0 && !given.is_const) {
        return given.name;
    }
    return concat({given.name, "<", given.is_const ? "const " : "", spell(given.data), ">"});
}

CLPP_DETAIL_BODY std::string locate(const signature& kernel, std::size_t index) {
    std::string place = concat({"kernel \"", kernel.kernel_name, "\", parameter ", index});
    if (const std::string& name = kernel.parameters[index].name; !name.empty()) {
        append(place, {" (\"", name, "\")"});
    }
    return place;
}

CLPP_DETAIL_BODY void require_parameter(const signature& kernel, std::size_t index,
                                        const char* call) {
    if (index >= kernel.parameters.size()) {
        fail<argument_error>(CL_INVALID_ARG_INDEX, call,
                             {"kernel \"", kernel.kernel_name, "\" has ", kernel.parameters.size(),
                              " parameters, so none of index ", index});
    }
}

CLPP_DETAIL_BODY std::uint64_t check_argument(const signature& kernel, std::size_t index,
                                              const argument_type& given) {
    const mismatch found = compare_argument(given, kernel.parameters[index]);
    if (found.code != CL_SUCCESS && found.forbidden_bits == 0) {
        fail_mismatch(kernel, index, given, found);
    }
    if (const struct_members* const members = given.data.members) {
        members->check(*members, kernel, index);
    }
    return found.forbidden_bits;
}

CLPP_DETAIL_BODY void fail_quantity(const signature& kernel, std::size_t index,
                                    const argument_type& given, const bound_argument& argument) {
    const data_type wanted = data_of(kernel.parameters[index]);
    const std::uint64_t quantity = argument.quantity;
    std::string rule;
    if (given.kind == argument_kind::value) {
        rule = concat({given.data.kind == number_kind::signed_integer
                           ? piece{static_cast<std::int64_t>(quantity)}
                           : piece{quantity},
                       " does not fit"});
    } else if (quantity == reinterpret_cast<std::uintptr_t>(argument.value)) {
        rule = concat({"its address is no multiple of ", size_of(wanted), " bytes"});
    } else {
        rule = concat({"its ", quantity / wanted.scalar_size,
                       " elements are no whole number of vectors of ", wanted.lanes});
    }
    fail_mismatch(kernel, index, given, {CL_INVALID_ARG_VALUE, rule.c_str()});
}

CLPP_DETAIL_BODY void fail_count(const signature& kernel, std::size_t given) {
    std::string list;
    for (const parameter& wanted : kernel.parameters) {
        if (wanted.address != 0) {
            append(list, {list.empty() ? " (" : ", ", spell(wanted), " ", wanted.name});
        }
    }
    fail<argument_error>(CL_INVALID_KERNEL_ARGS, set_argument_call,
                         {"kernel \"", kernel.kernel_name, "\" takes ", kernel.parameters.size(),
                          " arguments", list, list.empty() ? "" : ")", ", but got ", given});
}

CLPP_DETAIL_BODY std::vector<std::uint64_t> check_launch(const signature& kernel,
                                                         std::span<const argument_type> given) {
    if (given.size() != kernel.parameters.size()) {
        fail_count(kernel, given.size());
    }
    std::vector<std::uint64_t> forbidden(given.size());
    for (std::size_t i = 0; i < given.size(); ++i) {
        forbidden[i] = check_argument(kernel, i, given[i]);
    }
    return forbidden;
}

CLPP_DETAIL_BODY void check_arguments(const signature& kernel,
                                      std::span<const argument_type> declared) {
    if (declared.size() != kernel.parameters.size()) {
        fail_count(kernel, declared.size());
    }
    for (std::size_t i = 0; i < declared.size(); ++i) {
        if (const mismatch found = compare_argument(declared[i], kernel.parameters[i]);
            found.code != CL_SUCCESS) {
            fail_mismatch(kernel, i, declared[i], found);
        }
    }
}

} // namespace clpp::detail
