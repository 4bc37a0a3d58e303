// A driver with two devices that have every extension of the table and answer all its queries,
// but run nothing. The environment sets it up:
//
//     MOCK_TEXT     the bytes of every name and free text
//     MOCK_VERSION  the version of OpenCL, 3.0 if unset
//     MOCK_REFUSE   the C name of a query to refuse
//     MOCK_FAULT    no_platform, no_device, device_list or build
#include <clpp/reflection.hpp>

#include <CL/cl_icd.h>

#include <array>
#include <concepts>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace {

cl_icd_dispatch dispatch;

struct object {
    const cl_icd_dispatch* table = &dispatch;
};

object the_platform;
object the_program;
object online_context;
object offline_context;
std::array<object, 2> devices;
std::array<object, 3> offline_devices;

template <class Handle>
Handle as(object& thing) {
    return reinterpret_cast<Handle>(&thing);
}

std::string setting(const char* name, const char* otherwise = "") {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : otherwise;
}

bool has_fault(std::string_view fault) { return setting("MOCK_FAULT") == fault; }

using bytes = std::string;

template <class... T>
bytes pack(const T&... values) {
    // NOLINTNEXTLINE(*-sizeof-*)
    return (bytes(reinterpret_cast<const char*>(&values), sizeof values) + ...);
}

bytes pack_text(const std::string& text) { return text + '\0'; }

bytes pack_name() {
    bytes field = setting("MOCK_TEXT", "Mock");
    field.resize(64);
    return field;
}

cl_int reply(const bytes& answer, std::size_t size, void* value, std::size_t* size_ret) {
    if (value != nullptr) {
        if (size < answer.size()) {
            return CL_INVALID_VALUE;
        }
        answer.copy(static_cast<char*>(value), answer.size());
    }
    if (size_ret != nullptr) {
        *size_ret = answer.size();
    }
    return CL_SUCCESS;
}

/// A number that differs from query to query, and is made of the query's constants if it has any.
cl_long number_for(const clpp::query_row& row) {
    if (row.constants.empty()) {
        return row.value;
    }
    const cl_long second = row.constants[row.constants.size() > 1 ? 1 : 0].value;
    return row.is_bit_field ? row.constants[0].value | second : second;
}

template <class T>
bytes answer_as(const clpp::query_row& row) {
    constexpr cl_uint version = 1U << 22U | 2U << 12U | 3U;
    if constexpr (std::same_as<T, std::string>) {
        return pack_text(setting("MOCK_TEXT", "Mock"));
    } else if constexpr (std::same_as<T, bool>) {
        return pack(cl_bool{row.value % 2 == 0});
    } else if constexpr (std::integral<T>) {
        return pack(static_cast<T>(number_for(row)));
    } else if constexpr (std::same_as<T, clpp::version>) {
        return pack(version);
    } else if constexpr (std::same_as<T, clpp::name_version>) {
        return pack(version) + pack_name();
    } else if constexpr (std::same_as<T, clpp::queue_family_intel>) {
        return pack(cl_bitfield{3}, cl_bitfield{3}, cl_uint{4}) + pack_name() + pack(cl_uint{0});
    } else if constexpr (std::same_as<T, clpp::topology_amd>) {
        return pack(cl_uint{1}) + bytes(17, '\0') + "\x43\x02\x01";
    } else if constexpr (std::same_as<T, clpp::pci_bus_info>) {
        return pack(1U, 0xC3U, 2U, 1U);
    } else if constexpr (std::same_as<T, std::array<std::size_t, 2>>) {
        return pack(std::size_t{5000}, std::size_t{3000});
    } else if constexpr (std::same_as<T, clpp::platform>) {
        return pack(&the_platform);
    } else if constexpr (std::same_as<T, clpp::device>) {
        return pack(nullptr);
    } else if constexpr (std::same_as<T, std::vector<std::string>>) {
        static const std::string text = setting("MOCK_TEXT", "Mock");
        return pack(text.c_str(), text.c_str());
    } else if constexpr (requires(T list) { list.clear(); }) {
        return answer_as<typename T::value_type>(row) + answer_as<typename T::value_type>(row);
    } else {
        return bytes{"0123456789abcdefghijklmnopqrstuvwxyz"}.substr(0, sizeof(T));
    }
}

template <class Family>
bytes all_extensions() {
    std::string names = "cl_khr_fp64 cl_amd_offline_devices cl_amd_copy_buffer_p2p "
                        "cl_ext_atomic_counters_64 cl_khr_command_buffer";
    for (const clpp::query_row& row : clpp::query_table<Family>) {
        if (row.since.starts_with("cl_") &&
            names.find(std::string{row.since} + " ") == std::string::npos) {
            names.insert(0, std::string{row.since} + " ");
        }
    }
    return pack_text(names);
}

/// Empty for a query that is refused.
template <class Family>
bytes answer_of(cl_uint name) {
    switch (name) {
    case CL_PLATFORM_VERSION:
    case CL_DEVICE_VERSION:
        return pack_text("OpenCL " + setting("MOCK_VERSION", "3.0") + " mock");
    case CL_PLATFORM_EXTENSIONS:
    case CL_DEVICE_EXTENSIONS:
        return all_extensions<Family>();
    case CL_PLATFORM_ICD_SUFFIX_KHR:
        return pack_text("MOCK");
    case CL_DEVICE_TYPE:
        return pack(cl_device_type{CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT});
    case CL_DEVICE_AVAILABLE:
        return pack(cl_bool{CL_TRUE});
    case CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM:
        return pack(cl_bitfield{0x31});
    case 0x4104: // Intel's simultaneous interops: two groups.
        return pack(0x2008U, 0x200BU, 0U, 0x4014U, 0U);
    case 0x12A9: // Flags of command buffers and of termination; one has no name.
    case 0x12AA:
    case 0x200F:
        return pack(cl_bitfield{0x101});
    case 0x404D: // AMD's numbers of real-time queues, real-time units and peers.
    case 0x404E:
    case 0x4088:
        return pack(cl_uint{2});
    case 0x4089: // AMD's peers.
        return pack(std::uintptr_t{0x1000}, std::uintptr_t{0x2000});
    default:
        break;
    }
    bytes answer;
    clpp::for_each_query<Family>([&]<auto Name>(const clpp::query_row& row) {
        if (row.value == name && !row.is_alias && row.name != setting("MOCK_REFUSE")) {
            answer = answer_as<clpp::info_t<Family, Name>>(row);
        }
    });
    return answer;
}

template <class Family, class Handle>
cl_int get_info(Handle /*any*/, cl_uint name, std::size_t size, void* value,
                std::size_t* size_ret) {
    const bytes answer = answer_of<Family>(name);
    return answer.empty() ? CL_INVALID_VALUE : reply(answer, size, value, size_ret);
}

cl_int get_devices(cl_platform_id /*only*/, cl_device_type type, cl_uint room, cl_device_id* ids,
                   cl_uint* count) {
    if (has_fault("device_list")) {
        return CL_OUT_OF_RESOURCES;
    }
    if (has_fault("no_device") || (type & CL_DEVICE_TYPE_GPU) == 0) {
        return CL_DEVICE_NOT_FOUND;
    }
    for (cl_uint i = 0; ids != nullptr && i < room && i < devices.size(); ++i) {
        ids[i] = as<cl_device_id>(devices.at(i));
    }
    if (count != nullptr) {
        *count = devices.size();
    }
    return CL_SUCCESS;
}

template <class Handle>
Handle created(object& thing, cl_int* status) {
    *status = CL_SUCCESS;
    return as<Handle>(thing);
}

/// Answers the queries that contexts and programs have in common.
cl_int get_members(const void* owner, cl_uint name, std::size_t size, void* value,
                   std::size_t* size_ret) {
    const bytes list = owner == &offline_context
                           ? pack(&offline_devices[0], &offline_devices[1], &offline_devices[2])
                           : pack(&devices[0]);
    switch (name) {
    case CL_CONTEXT_DEVICES:
    case CL_PROGRAM_DEVICES:
        return reply(list, size, value, size_ret);
    case CL_CONTEXT_NUM_DEVICES:
    case CL_PROGRAM_NUM_DEVICES:
        return reply(pack(static_cast<cl_uint>(list.size() / sizeof(void*))), size, value,
                     size_ret);
    case CL_PROGRAM_CONTEXT:
        return reply(pack(&online_context), size, value, size_ret);
    case CL_PROGRAM_BUILD_STATUS:
        return reply(pack(cl_build_status{CL_BUILD_ERROR}), size, value, size_ret);
    case CL_PROGRAM_BUILD_LOG:
        return reply(pack_text("the mock has no compiler"), size, value, size_ret);
    default:
        return CL_INVALID_VALUE;
    }
}

void fill_dispatch() {
    const auto succeed = [](auto...) -> cl_int { return CL_SUCCESS; };
    const auto members = [](auto... arguments) -> cl_int { return get_members(arguments...); };
    dispatch.clGetPlatformInfo = get_info<clpp::platform_info>;
    dispatch.clGetDeviceInfo = get_info<clpp::device_info>;
    dispatch.clGetDeviceIDs = get_devices;
    dispatch.clRetainDevice = dispatch.clReleaseDevice = succeed;
    dispatch.clRetainContext = dispatch.clReleaseContext = succeed;
    dispatch.clRetainProgram = dispatch.clReleaseProgram = succeed;
    dispatch.clGetContextInfo = members;
    dispatch.clGetProgramInfo = members;
    dispatch.clGetProgramBuildInfo = [](cl_program prog, cl_device_id, auto... rest) -> cl_int {
        return get_members(prog, rest...);
    };
    dispatch.clCreateContext = [](auto, auto, auto, auto, auto, cl_int* status) {
        return created<cl_context>(online_context, status);
    };
    dispatch.clCreateContextFromType = [](const cl_context_properties* settings, auto, auto, auto,
                                          cl_int* status) {
        const bool offline = settings != nullptr && settings[0] != 0 && settings[2] == 0x403F;
        return created<cl_context>(offline ? offline_context : online_context, status);
    };
    dispatch.clCreateProgramWithSource = [](auto, auto, auto, auto, cl_int* status) {
        return created<cl_program>(the_program, status);
    };
    dispatch.clBuildProgram = [](auto...) -> cl_int {
        return has_fault("build") ? CL_BUILD_PROGRAM_FAILURE : CL_OUT_OF_RESOURCES;
    };
}

cl_int get_platforms(cl_uint room, cl_platform_id* ids, cl_uint* count) {
    if (has_fault("no_platform")) {
        return CL_PLATFORM_NOT_FOUND_KHR;
    }
    fill_dispatch();
    if (room != 0 && ids != nullptr) {
        ids[0] = as<cl_platform_id>(the_platform);
    }
    if (count != nullptr) {
        *count = 1;
    }
    return CL_SUCCESS;
}

} // namespace

void* clGetExtensionFunctionAddress(const char* func_name) {
    const std::string_view wanted = func_name;
    if (wanted == "clGetPlatformInfo") {
        return reinterpret_cast<void*>(get_info<clpp::platform_info, cl_platform_id>);
    }
    return wanted == "clIcdGetPlatformIDsKHR" ? reinterpret_cast<void*>(get_platforms) : nullptr;
}
