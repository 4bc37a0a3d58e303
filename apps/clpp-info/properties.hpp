// Choosing the lines that the options ask for, and getting their values.
#pragma once

#include "answer.hpp"
#include "options.hpp"
#include "subject.hpp"

#include <string>
#include <vector>

namespace clpp_info {

struct property {
    std::string name; ///< The C name or the label, as the options say.
    answer value;
};

using properties = std::vector<property>;

properties describe(const subject& asked, const options& chosen);

/// The few properties that an offline device of AMD's has; asking for others crashes the driver.
properties describe_offline(const subject& asked, const options& chosen);

} // namespace clpp_info
