#include "checked_reading.hpp"

#include "profiles.hpp"
#include "variability.hpp"

#include <set>
#include <vector>

namespace bindgen {
namespace {

/// What to do if the file fails for want of a macro.
std::string advice_on_macros(const parsed_file& failed, const directives& scanned) {
    std::set<std::string> undefined = scanned.outside_macros();
    for (const CXCursor cursor : failed.contents()) {
        if (cursor.kind == CXCursor_MacroDefinition) {
            undefined.erase(name_of(cursor));
        }
    }
    std::string names;
    for (const std::string& name : undefined) {
        append(names, {names.empty() ? ". It tests these, which are not defined: " : ", ", name});
    }
    return "if the file needs a macro that only a device or an option at run time defines, give it "
           "to the generator alone in ASSUME_DEFINED (--assume-defined)" +
           names;
}

/// How to ask for a `device` for which the file compiles.
std::string advice_on(const profile& device) {
    return device.speaks_opencl_c_3
               ? "the file compiles with -cl-std=CL3.0 in OPTIONS"
               : concat({"if the file is for one vendor's devices alone: it compiles with VENDORS ",
                         device.vendor, " (--vendor ", device.vendor, ")"});
}

} // namespace

parsed_file read_without_errors(const settings& given, source_tree& tree, directives& scanned) {
    parsed_file first{given, tree, profiles_for(given, scanned).front()};
    scanned.add_new_files(tree);
    const std::vector<compile_error> errors = first.errors();
    if (errors.empty()) {
        return first;
    }

    const compile_error& cause = errors.front();
    std::string advice;
    for (const profile& device : profiles_for(given, scanned)) {
        if (device.vendor.empty() && !device.speaks_opencl_c_3) {
            continue;
        }
        parsed_file other{given, tree, device};
        if (!other.errors().empty()) {
            continue;
        }
        // A device that merely passes over the faulty line proves nothing about it. And a newer
        // language must be asked for, unless the line is in a branch for the devices that have it.
        const bool is_explained = (cause.is_error_directive || !other.skips(cause.place)) &&
                                  (!device.speaks_opencl_c_3 ||
                                   variability{given, tree, scanned, first}.varies(cause.place));
        if (is_explained) {
            scanned.add_new_files(tree);
            return other;
        }
        if (advice.empty()) {
            advice = advice_on(device);
        }
    }
    std::string report;
    for (const compile_error& error : errors) {
        append(report, {error.report, "\n"});
    }
    throw failure{concat({report, "clpp-bindgen: note: ",
                          advice.empty() ? advice_on_macros(first, scanned) : advice})};
}

} // namespace bindgen
