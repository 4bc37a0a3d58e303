#include "loader.hpp"

#include "library.hpp"

#include <algorithm>
#include <array>

namespace clpp_info {
namespace {

using loader_getter = cl_int(CL_API_CALL*)(cl_uint, std::size_t, void*, std::size_t*);

struct loader_query {
    cl_uint value;
    std::string_view key;
    std::string_view label;
};

constexpr auto loader_queries = std::to_array<loader_query>({
    {3, "CL_ICDL_NAME", "ICD loader Name"},
    {4, "CL_ICDL_VENDOR", "ICD loader Vendor"},
    {2, "CL_ICDL_VERSION", "ICD loader Version"},
    {1, "CL_ICDL_OCL_VERSION", "ICD loader Profile"},
});

struct milestone {
    clpp::version version;
    const char* new_function;
};

constexpr auto milestones = std::to_array<milestone>({
    {{1, 1}, "clCreateSubBuffer"},
    {{1, 2}, "clCreateImage"},
    {{2, 0}, "clSVMAlloc"},
    {{2, 1}, "clGetHostTimer"},
    {{2, 2}, "clSetProgramSpecializationConstant"},
    {{3, 0}, "clSetContextDestructorCallback"},
    {{3, 1}, "clGetKernelSuggestedLocalWorkSize"},
});

clpp::version loader_version() {
    clpp::version newest{1, 0};
    for (const milestone& next : milestones) {
        if (library::opencl().find(next.new_function) == nullptr) {
            break;
        }
        newest = next.version;
    }
    return newest;
}

std::string two_numbers(const clpp::version& number) {
    return std::to_string(number.major) + "." + std::to_string(number.minor);
}

std::string ask_loader(loader_getter get, const loader_query& query) {
    std::array<char, 1024> text{};
    const cl_int status = get(query.value, text.size() - 1, text.data(), nullptr);
    return status == CL_SUCCESS ? std::string{text.data()}
                                : failure{"get " + std::string{query.key}, status}.what();
}

} // namespace

std::optional<properties> describe_loader(const options& chosen) {
    const auto get =
        reinterpret_cast<loader_getter>(clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD"));
    if (get == nullptr) {
        return std::nullopt;
    }
    properties found;
    for (const loader_query& query : loader_queries) {
        if (chosen.matches(query.key)) {
            found.push_back({std::string{chosen.raw ? query.key : query.label},
                             spell_text(ask_loader(get, query))});
        }
    }
    return found;
}

std::string detected_loader_version() { return two_numbers(loader_version()); }

strings old_loader_warning(const inventory& found) {
    clpp::version newest;
    for (const platform_entry& driver : found.platforms) {
        newest = std::max(newest, driver.self.version);
    }
    // A linked-in library has no symbols to find, and what is newer than we know cannot be told.
    const clpp::version loader = loader_version();
    if (loader == clpp::version{1, 0} || loader >= std::min(newest, milestones.back().version)) {
        return {};
    }
    return {"your OpenCL library only supports OpenCL " + two_numbers(loader) + ",",
            "but some installed platforms support OpenCL " + two_numbers(newest) + ".",
            "Programs using " + two_numbers(newest) + " features may crash",
            "or behave unexpectedly"};
}

} // namespace clpp_info
