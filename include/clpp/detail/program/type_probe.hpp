// What a device's own compiler makes of a source's types and constants.
//
// No query tells a struct's size or a typedef's meaning. But one tells a kernel's
// reqd_work_group_size, which may be any constant. So the source is built a second time, with an
// empty kernel for each question, and nothing is launched.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/argument/signature.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/types/data_type.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace clpp::detail {

/// Exactly what a driver was given for a build.
struct driver_input {
    cl_context context = nullptr;
    std::vector<cl_device_id> devices{};
    std::string text{};
    std::string options{};
};

/// What to ask, in OpenCL C as it would stand at the end of the source.
struct probe_questions {
    /// Integer constant expressions, such as "__builtin_offsetof(body, mass)". Each costs a kernel,
    /// so where only a yes is expected, join many with &&.
    std::vector<std::string> expressions{};
    /// Complete types, such as "real" or "struct body". Each costs two kernels.
    std::vector<std::string> types{};
    /// Text to put between the source and the questions.
    std::string preamble{};
};

/// The OpenCL C to put after a source, which asks the questions.
CLPP_DETAIL_COLD std::string probe_kernels(const probe_questions& questions);

/// The value, modulo 2^32, of the expression at `index`, from a program built with those kernels.
CLPP_DETAIL_COLD std::uint32_t read_value(cl_program built, cl_device_id device, std::size_t index);

/// Likewise the type at `index`: a number or a vector, or else a size and an alignment.
CLPP_DETAIL_COLD data_type read_type(cl_program built, cl_device_id device,
                                     const probe_questions& questions, std::size_t index);

/// Those of all kernels of a built program.
CLPP_DETAIL_COLD std::vector<signature> read_signatures(cl_program built);

/// The same for a build that had to do without them, from one that leaves out the kernels without
/// parameters: see quirk::argument_info_breaks_empty_signature. Throws `build_error`.
CLPP_DETAIL_COLD std::vector<signature> recover_signatures(const driver_input& built,
                                                           const std::vector<signature>& bare);

/// The meaning of each name in the signatures that OpenCL C does not define. It is unknown for a
/// type without a size, or one on which the devices disagree. Throws `build_error` or
/// `unsupported_error` if the compiler cannot be asked at all.
CLPP_DETAIL_COLD std::vector<named_type> resolve_types(const driver_input& built,
                                                       const std::vector<signature>& kernels);

/// The same for any `types`, whose names are given.
CLPP_DETAIL_COLD void resolve_each(const driver_input& built, std::vector<named_type>& types);

} // namespace clpp::detail

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_PROGRAMS)
#include <clpp/detail/program/type_probe.ipp>
#endif
