// For the few objects that a whole process shares.
#pragma once

#include <concepts>

namespace clpp::detail {

/// Holds a `T` that is never destroyed: a driver's threads may call back while the process exits.
template <std::default_initializable T>
class immortal {
public:
    immortal() : value{} {}
    immortal(const immortal&) = delete;
    immortal& operator=(const immortal&) = delete;
    ~immortal() {} // NOLINT(*-use-equals-default): that would be deleted.

    T& operator*() noexcept { return value; }

private:
    union {
        T value;
    };
};

} // namespace clpp::detail
