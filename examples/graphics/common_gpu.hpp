// Finds a GPU that both Vulkan and OpenCL drive.
#pragma once

#include "headless_vulkan.hpp"

#include <clpp/external_memory.hpp>

#include <optional>

struct common_gpu {
    VkPhysicalDevice in_vulkan;
    clpp::device in_opencl;
};

/// The first of Vulkan's devices from which OpenCL imports memory and semaphores.
inline std::optional<common_gpu> find_common_gpu(const vulkan::instance& instance) {
    for (VkPhysicalDevice gpu : instance.devices()) {
        try {
            const clpp::device dev = clpp::device_with_uuid(vulkan::uuid_of(gpu));
            if (dev.has_extension("cl_khr_external_memory_opaque_fd") &&
                dev.has_extension("cl_khr_external_semaphore_opaque_fd")) {
                return common_gpu{gpu, dev};
            }
        } catch (const clpp::error& failure) {
            if (failure.code() != CL_DEVICE_NOT_FOUND) {
                throw;
            }
        }
    }
    return std::nullopt;
}
