// For the few objects that a whole process shares.
#pragma once

#include <concepts>

namespace clpp::detail {

/// Holds a `T` that is never destroyed: a driver's threads may call back while the process exits.
template <std::default_initializable T>
class never_destroyed {
public:
    never_destroyed() : value{} {}
    never_destroyed(const never_destroyed&) = delete;
    never_destroyed& operator=(const never_destroyed&) = delete;
    ~never_destroyed() {} // NOLINT(*-use-equals-default): that would be deleted.

    T& operator*() noexcept { return value; }

private:
    union {
        T value;
    };
};

} // namespace clpp::detail
