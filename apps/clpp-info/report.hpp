// Writing the report to the standard output.
#pragma once

#include "inventory.hpp"
#include "options.hpp"

namespace clpp_info {

void print_text_report(const inventory& found, const options& chosen);
void print_json_report(const inventory& found, const options& chosen);

} // namespace clpp_info
