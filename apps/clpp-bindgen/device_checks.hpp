// What the bindings take for granted, in a form that the device's compiler can confirm.
#pragma once

#include "model.hpp"

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace bindgen {

/// As `clpp::generated::fact`.
struct fact {
    const char* kind;
    std::string subject;
    std::string question;
    std::string answer;
};

/// As `clpp::generated::entity`.
struct entity {
    std::size_t facts;
    const kernel* as_kernel; ///< Null for a type.
};

struct device_checks {
    std::vector<fact> facts;      ///< Causes come before their effects, as only one is reported.
    std::string undefined_macros; ///< `#undef` for the file's macros that would change all this.
    std::vector<entity> entities;
    std::vector<std::pair<std::size_t, std::size_t>> dependencies; ///< The user, and the used.
    std::vector<fact> constants;
};

device_checks checks_for(const interface& shown);

} // namespace bindgen
