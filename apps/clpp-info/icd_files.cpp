#include "icd_files.hpp"

#include "library.hpp"

#include <clpp.hpp>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace clpp_info {
namespace {

namespace fs = std::filesystem;

constexpr const char* install_a_driver =
    "Install an OpenCL driver: your GPU vendor's, or PoCL for the CPU (pocl-opencl-icd on Debian "
    "and Ubuntu).";

std::string variable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string advise_on_load(const std::string& name, const std::string& reason) {
    const auto says = [&](const char* phrase) { return reason.find(phrase) != std::string::npos; };
    if (says("No such file") && reason.starts_with(name)) {
        return "The library is missing. Reinstall its driver, or remove this entry.";
    }
    if (says("No such file")) {
        return "A library that it needs is missing. Install that, or add its folder to "
               "LD_LIBRARY_PATH.";
    }
    if (says("not found (required by")) {
        return "It needs a newer build of a library. If the driver came with one, add that folder "
               "to LD_LIBRARY_PATH.";
    }
    if (says("ELF class")) {
        return "It is built for another word size. Install the driver for this program's.";
    }
    return "Reinstall its driver, in a build for this system.";
}

/// Loads a driver's library, and asks it for its platforms as the loader does.
finding check_library(const std::string& origin, const std::string& name) {
    using find_function = void*(CL_API_CALL*)(const char*);
    using list_platforms = cl_int(CL_API_CALL*)(cl_uint, cl_platform_id*, cl_uint*);
    const std::string start = origin + ": " + name;
    find_function find = nullptr;
    try {
        find = reinterpret_cast<find_function>(
            library::load(name).find("clGetExtensionFunctionAddress"));
    } catch (const std::runtime_error& cause) {
        return {start + " does not load: " + cause.what(), advise_on_load(name, cause.what())};
    }
    const auto list = reinterpret_cast<list_platforms>(
        find != nullptr ? find("clIcdGetPlatformIDsKHR") : nullptr);
    if (list == nullptr) {
        return {start + " is not an OpenCL driver: it has no clIcdGetPlatformIDsKHR",
                "Name the driver's own library there, or remove this entry."};
    }
    cl_uint platforms = 0;
    if (const cl_int status = list(0, nullptr, &platforms);
        status != CL_SUCCESS || platforms == 0) {
        return {start + " loads, but offers no platform (status " + std::to_string(status) + ")",
                "Check that its hardware is present and its kernel module is loaded, and that the "
                "driver finds its own libraries (LD_LIBRARY_PATH)."};
    }
    return {start + " loads"};
}

finding check_icd_file(const fs::path& file) {
    std::ifstream stream{file};
    if (!stream) {
        return {file.string() + " cannot be read", "Check that it exists, and its permissions."};
    }
    std::string name;
    std::getline(stream, name);
    const std::size_t length = name.find_last_not_of(" \t\r") + 1;
    if (length == 0) {
        return {file.string() + " names no library",
                "Remove it, or write the path of the driver's library into it. The Khronos loader "
                "can hang on such a file."};
    }
    if (length != name.size()) {
        return {
            file.string() +
                " has white space after the library's name, which a loader may take as part of it",
            "Remove it, and save the file with Unix line ends."};
    }
    return check_library(file.string(), name);
}

std::vector<finding> check_icd_folder(const fs::path& folder, const std::string& advice_if_empty) {
    std::error_code problem;
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator{folder, problem}) {
        if (entry.path().extension() == ".icd") {
            files.push_back(entry.path());
        }
    }
    if (files.empty()) {
        return {{"there is no .icd file in " + folder.string() +
                     (problem ? ": " + problem.message() : ""),
                 advice_if_empty}};
    }
    std::ranges::sort(files);
    std::vector<finding> findings(files.size());
    std::ranges::transform(files, findings.begin(), check_icd_file);
    return findings;
}

#if defined(_WIN32) || defined(__APPLE__)
constexpr char path_separator = ';';

std::vector<finding> check_usual_place() {
    return {{"the system keeps the list of drivers, which is not examined"}};
}
#else
constexpr char path_separator = ':';

std::vector<finding> check_usual_place() {
    const std::string folder = variable("OPENCL_VENDOR_PATH");
    return check_icd_folder(folder.empty() ? "/etc/OpenCL/vendors" : folder, install_a_driver);
}
#endif

/// OCL_ICD_VENDORS is a folder. The loader ocl-icd also takes one .icd file, or a library.
std::vector<finding> check_chosen_place(const fs::path& place) {
    std::error_code ignored;
    if (!fs::is_directory(place, ignored)) {
        if (place.extension() == ".icd") {
            const fs::path installed = "/etc/OpenCL/vendors" / place;
            return {check_icd_file(fs::exists(installed, ignored) ? installed : place)};
        }
        if (place.filename().string().find(".so") != std::string::npos) {
            return {check_library("OCL_ICD_VENDORS", place.string())};
        }
    }
    return check_icd_folder(place, "OCL_ICD_VENDORS names that folder: unset it, or correct it. " +
                                       std::string{install_a_driver});
}

} // namespace

std::vector<finding> check_registered_drivers() {
    const std::string place = variable("OCL_ICD_VENDORS");
    std::vector<finding> findings = place.empty() ? check_usual_place() : check_chosen_place(place);
    std::istringstream names{variable("OCL_ICD_FILENAMES")};
    for (std::string name; std::getline(names, name, path_separator);) {
        if (!name.empty()) {
            findings.push_back(check_library("OCL_ICD_FILENAMES", name));
        }
    }
    return findings;
}

} // namespace clpp_info
