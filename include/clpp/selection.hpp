/// @file
/// Choosing a device.
#pragma once

#include <clpp/device.hpp>
#include <clpp/platform.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace clpp {

/// The best device that `text` describes: "gpu", "cpu", "accelerator", "P:D" (the indices of a
/// platform and its device), a UUID, or part of its name, in any letter case.
/// If no device is so described, it may be part of a platform's name or vendor.
///
/// @param text Not empty.
/// @throws error if no available device matches. The message lists those that exist.
///
/// @code{.cpp}
/// const clpp::device gpu = clpp::select_device("gpu");
/// @endcode
[[nodiscard]] device select_device(std::string_view text);

/// The device that the environment variable CLPP_DEVICE describes, as for `select_device`. Without
/// it, the first of the best kind: a discrete GPU, an integrated GPU, an accelerator, a CPU.
///
/// @throws error if there is no device, or CLPP_DEVICE matches none. The message lists them all.
///
/// @code{.cpp}
/// const clpp::context best{clpp::default_device()};
/// @endcode
[[nodiscard]] device default_device();

/// What a program needs of a device, for `device_with`.
struct device_needs {
    cl_device_type type = CL_DEVICE_TYPE_ALL; ///< Any of these, such as CL_DEVICE_TYPE_GPU.
    std::string platform{};                   ///< Part of its name or vendor, in any letter case.
    bool doubles = false;                     ///< Whether kernels use `double`.
    std::vector<std::string> extensions{};    ///< Such as "cl_khr_fp16".
    std::vector<std::string> features{};      ///< Of OpenCL C, such as "__opencl_c_subgroups".
    cl_ulong memory = 0;                      ///< Bytes of global memory, used or free.
};

/// As `default_device`, among the devices that have what is needed.
///
/// @throws error if none has. The message says what each device lacks.
///
/// @code{.cpp}
/// const clpp::device exact = clpp::device_with({.doubles = true, .memory = 1'000'000'000});
/// @endcode
[[nodiscard]] device device_with(const device_needs& needs);

} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_DEVICES)
#include <clpp/detail/device/selection.ipp>
#endif
