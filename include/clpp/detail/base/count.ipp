#pragma once

#include <clpp/detail/base/count.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY std::size_t byte_size(std::size_t elements, std::size_t element_size,
                                       const char* call) {
    if (elements > SIZE_MAX / element_size) [[unlikely]] {
        fail<argument_error>(CL_INVALID_BUFFER_SIZE, call,
                             {elements, " elements of ", element_size,
                              " bytes are more bytes than std::size_t can count"});
    }
    return elements * element_size;
}

CLPP_DETAIL_BODY void require_within(std::size_t offset, std::size_t elements, std::size_t size,
                                     const char* call) {
    if (offset > size || elements > size - offset) [[unlikely]] {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {elements, " elements at offset ", offset, " do not lie within the ",
                              size, " elements that there are"});
    }
}

} // namespace clpp::detail
