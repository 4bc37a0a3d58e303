#pragma once

#include <clpp/detail/algorithms/size_checks.hpp>
#include <clpp/error.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY std::size_t require_equal_sizes(const char* call, const char* noun,
                                                 std::size_t size, const char* other_noun,
                                                 std::size_t other_size) {
    if (size != other_size && size != any_size && other_size != any_size) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {noun, " has ", size, " elements and ", other_noun, " has ",
                              other_size,
                              "; the sizes must be equal, and part() or views::take takes some"});
    }
    return size != any_size ? size : other_size;
}

CLPP_DETAIL_BODY std::size_t require_countable(std::size_t size, const char* call) {
    if (size > most_elements) {
        fail<argument_error>(
            CL_INVALID_VALUE, call,
            {"a range has ", size, " elements, but an algorithm takes at most ", most_elements});
    }
    return size;
}

CLPP_DETAIL_BODY std::size_t multiply_sizes(std::size_t a, std::size_t b, const char* call) {
    if (b != 0 && a > most_elements / b) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {"the product has ", a, " times ", b,
                              " elements, but an algorithm takes at most ", most_elements});
    }
    return a * b;
}

CLPP_DETAIL_BODY std::size_t require_not_zero(std::size_t step, const char* call) {
    if (step == 0) {
        fail<argument_error>(CL_INVALID_VALUE, call, {"the length must be at least 1"});
    }
    return step;
}

} // namespace clpp::detail
