#pragma once

#include <clpp/detail/base/box.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY std::string spell_box(const sizes3& numbers, std::size_t unused) {
    std::string text = concat({numbers[0]});
    for (std::size_t i = 1; i < 3 && (numbers[i] != unused || numbers[2] != unused); ++i) {
        append(text, {" x ", numbers[i]});
    }
    return text;
}

CLPP_DETAIL_BODY std::size_t volume(const sizes3& size, const char* call) {
    if (size[1] == 0 || size[2] == 0) {
        return 0;
    }
    if (size[0] > SIZE_MAX / size[1] / size[2]) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {spell_box(size), " are more than std::size_t can count"});
    }
    return size[0] * size[1] * size[2];
}

CLPP_DETAIL_BODY box box::part(const sizes3& offset, const sizes3& its_size,
                               const char* call) const {
    box inner{origin, its_size};
    for (std::size_t i = 0; i < 3; ++i) {
        if (offset[i] > size[i] || its_size[i] > size[i] - offset[i]) {
            fail<argument_error>(CL_INVALID_VALUE, call,
                                 {"a part of ", spell_box(its_size), " at ", spell_box(offset, 0),
                                  " does not lie within the ", spell_box(size), " that there are"});
        }
        inner.origin[i] += offset[i];
    }
    return inner;
}

CLPP_DETAIL_BODY void require_cells(const sizes3& size, std::size_t elements, const char* other,
                                    const char* call) {
    if (const std::size_t cells = volume(size, call); cells != elements) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {spell_box(size), " are ", cells, " elements, but the ", other,
                              " has ", elements, "; the sizes must be equal"});
    }
}

CLPP_DETAIL_BODY void require_same_box(const box& from, const box& into, const char* call) {
    if (from.size != into.size) {
        fail<argument_error>(CL_INVALID_VALUE, call,
                             {"the source is ", spell_box(from.size), " and the destination is ",
                              spell_box(into.size), "; the sizes must be equal"});
    }
}

} // namespace clpp::detail
