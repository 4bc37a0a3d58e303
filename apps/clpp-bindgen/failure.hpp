// How clpp-bindgen gives up.
#pragma once

#include <clpp/detail/base/text.hpp>

#include <stdexcept>
#include <string_view>

namespace bindgen {

using clpp::detail::append;
using clpp::detail::concat;
using clpp::detail::pieces;

/// Its text is printed as it is.
struct failure : std::runtime_error {
    using runtime_error::runtime_error;
};

/// Fails in the words of a compiler, so that an editor can jump to `place`.
[[noreturn]] inline void fail_at(std::string_view place, pieces cause) {
    throw failure{concat({place, ": error: ", concat(cause)})};
}

[[noreturn]] inline void fail(pieces cause) { fail_at("clpp-bindgen", cause); }

} // namespace bindgen
