// Whether an argument suits a parameter. What cannot be judged passes.
#pragma once

#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/kernel/binding.hpp>
#include <clpp/detail/kernel/signature.hpp>
#include <clpp/error.hpp>

#include <cstddef>
#include <span>
#include <string>

namespace clpp::detail {

inline constexpr const char* set_argument_call = "clSetKernelArg";

CLPP_DETAIL_COLD std::string spell(const parameter& wanted);

CLPP_DETAIL_COLD std::string spell(const argument_type& given);

/// `kernel "add", parameter 2 ("out")`
CLPP_DETAIL_COLD std::string locate(const signature& kernel, std::size_t index);

/// Throws `argument_error` unless the kernel has the parameter `index`.
CLPP_DETAIL_COLD void require_parameter(const signature& kernel, std::size_t index,
                                        const char* call);

/// Throws `argument_error` unless an argument of this type suits the parameter `index`.
CLPP_DETAIL_COLD void check_argument(const signature& kernel, std::size_t index,
                                     const argument_type& given);

[[noreturn]] CLPP_DETAIL_COLD void fail_count(const signature& kernel, std::size_t given);

/// The same for all arguments of a launch, and their number.
CLPP_DETAIL_COLD void check_arguments(const signature& kernel,
                                      std::span<const argument_type> given);

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/argument_check.ipp>
#endif
