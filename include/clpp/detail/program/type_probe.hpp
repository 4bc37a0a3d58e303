// What a device's own compiler makes of a source's types and constants.
//
// No query tells a struct's size or a typedef's meaning. But one tells a kernel's
// reqd_work_group_size, which may be any constant. So the source is built a second time, with an
// empty kernel for each question, and nothing is launched.
#pragma once

#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/kernel/data_type.hpp>
#include <clpp/detail/program/build_settings.hpp>
#include <clpp/source.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace clpp::detail {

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

/// One device's answers, in the order of the questions.
struct probe_answers {
    std::vector<std::uint32_t> values; ///< Modulo 2^32.
    std::vector<data_type> types;      ///< A number or a vector, or else a size and an alignment.
};

/// The answers of each device of the context. `settings` are `settings_of(options)`. Throws
/// `build_error` if the source or a question does not compile.
CLPP_DETAIL_COLD std::vector<probe_answers> probe(const context& ctx, const source& code,
                                                  const build_settings& settings,
                                                  const probe_questions& questions);

/// The meanings of the names in the kernels' signatures, for a program that has just been built.
CLPP_DETAIL_COLD std::vector<named_type> resolve_parameter_types(const build_request& built);

} // namespace clpp::detail

#ifndef CLPP_COMPILED
#include <clpp/impl/type_probe.ipp>
#endif
