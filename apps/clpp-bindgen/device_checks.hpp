// What the bindings take for granted, in a form that the device's compiler can confirm.
#pragma once

#include "model.hpp"

#include <string>
#include <vector>

namespace bindgen {

/// As `clpp::generated::fact`.
struct fact {
    const char* kind;
    std::string subject;
    std::string question;
    std::string answer;
};

struct device_checks {
    std::vector<fact> facts;      ///< Causes come before their effects, as only one is reported.
    std::string undefined_macros; ///< `#undef` for the file's macros that would change all this.
};

device_checks checks_for(const interface& shown);

} // namespace bindgen
