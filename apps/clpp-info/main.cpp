// clpp-info describes the OpenCL platforms and devices, with the options and the output of clinfo.
#include "doctor.hpp"
#include "inventory.hpp"
#include "options.hpp"
#include "report.hpp"
#include "text.hpp"

#include <clpp.hpp>

#include <cstddef>
#include <cstdio>
#include <exception>
#include <stdexcept>

namespace {

constexpr int usage_status = 2;

bool run(const clpp_info::options& chosen) {
    using namespace clpp_info;
    switch (chosen.task) {
    case action::doctor:
        return run_doctor();
    case action::help:
        print_line(usage);
        break;
    case action::version:
        print_line("clpp-info version " + to_string(clpp::library_version));
        break;
    case action::report:
        (chosen.json ? print_json_report : print_text_report)(take_inventory(chosen), chosen);
        break;
    }
    return true;
}

} // namespace

int main(int argc, char** argv) {
    try {
        const bool is_well = run(clpp_info::parse_options({argv, static_cast<std::size_t>(argc)}));
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            throw std::runtime_error{"cannot write to the standard output"};
        }
        return is_well ? 0 : 1;
    } catch (const std::invalid_argument& mistake) {
        std::fprintf(stderr, "clpp-info: %s\nTry 'clpp-info --help'.\n", mistake.what());
        return usage_status;
    } catch (const std::exception& cause) {
        std::fprintf(stderr, "clpp-info: %s\n", cause.what());
        return 1;
    }
}
