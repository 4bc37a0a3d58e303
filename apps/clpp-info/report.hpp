// Writing the report to the standard output.
#pragma once

#include "options.hpp"
#include "survey.hpp"

namespace clpp_info {

void print_text_report(const survey& found, const options& chosen);
void print_json_report(const survey& found, const options& chosen);

} // namespace clpp_info
