// Just enough Vulkan to export memory and semaphores, and to copy to and from that memory.
#pragma once

#include <vulkan/vulkan.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace vulkan {

inline void check(VkResult result, const char* call) {
    if (result != VK_SUCCESS) {
        throw std::runtime_error{std::string{call} + " failed with " + std::to_string(result)};
    }
}

/// A structure of Vulkan with its type, and otherwise zeros.
template <class Structure>
Structure make(VkStructureType type, const void* next = nullptr) {
    Structure made{}; // NOLINT(*-enum-default-initialization): the caller sets those.
    made.sType = type;
    made.pNext = const_cast<void*>(next);
    return made;
}

class instance {
public:
    /// Without a driver, it has no devices.
    instance() {
        auto application = make<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
        application.apiVersion = VK_API_VERSION_1_1;
        auto info = make<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
        info.pApplicationInfo = &application;
        if (vkCreateInstance(&info, nullptr, &instance_) != VK_SUCCESS) {
            instance_ = VK_NULL_HANDLE;
        }
    }
    instance(const instance&) = delete;
    instance& operator=(const instance&) = delete;
    ~instance() { vkDestroyInstance(instance_, nullptr); }

    [[nodiscard]] std::vector<VkPhysicalDevice> devices() const {
        std::vector<VkPhysicalDevice> all(16);
        auto count = static_cast<std::uint32_t>(all.size());
        const bool listed = instance_ != VK_NULL_HANDLE &&
                            vkEnumeratePhysicalDevices(instance_, &count, all.data()) >= VK_SUCCESS;
        all.resize(listed ? count : 0);
        return all;
    }

private:
    VkInstance instance_ = VK_NULL_HANDLE;
};

inline std::array<std::uint8_t, VK_UUID_SIZE> uuid_of(VkPhysicalDevice gpu) {
    auto ids = make<VkPhysicalDeviceIDProperties>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES);
    auto all =
        make<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &ids);
    vkGetPhysicalDeviceProperties2(gpu, &all);
    return std::to_array(ids.deviceUUID);
}

/// A buffer or an image in memory that can be exported.
struct resource {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkImage image = VK_NULL_HANDLE;
    VkExtent3D extent{};
    VkDeviceMemory memory = VK_NULL_HANDLE;
};

/// A device with one queue. It owns all that it makes.
class device {
public:
    /// @param gpu Its first family of queues is used.
    /// @param window_bytes How much `download` and `upload` can move at once.
    device(VkPhysicalDevice gpu, std::size_t window_bytes,
           std::span<const char* const> extensions = export_extensions)
        : gpu_{gpu} {
        const float priority = 1;
        auto queue = make<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
        queue.queueCount = 1;
        queue.pQueuePriorities = &priority;
        auto info = make<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
        info.queueCreateInfoCount = 1;
        info.pQueueCreateInfos = &queue;
        info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
        info.ppEnabledExtensionNames = extensions.data();
        check(vkCreateDevice(gpu, &info, nullptr, &device_), "vkCreateDevice");
        vkGetDeviceQueue(device_, 0, 0, &queue_);

        auto pool = make<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
        pool.flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT;
        auto list =
            make<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
        list.commandPool = create(vkCreateCommandPool, vkDestroyCommandPool, pool);
        list.commandBufferCount = 1;
        check(vkAllocateCommandBuffers(device_, &list, &commands_), "vkAllocateCommandBuffers");

        const resource window = make_buffer(window_bytes, false);
        window_ = window.buffer;
        check(vkMapMemory(device_, window.memory, 0, VK_WHOLE_SIZE, 0, &host_), "vkMapMemory");
    }

    device(const device&) = delete;
    device& operator=(const device&) = delete;
    ~device() {
        vkDeviceWaitIdle(device_);
        for (; !cleanups_.empty(); cleanups_.pop_back()) {
            cleanups_.back()();
        }
        vkDestroyDevice(device_, nullptr);
    }

    resource shared_buffer(std::size_t bytes) { return make_buffer(bytes, true); }

    /// A 2D image of R8G8B8A8_UNORM.
    resource shared_image(std::uint32_t width, std::uint32_t height, VkImageTiling tiling) {
        auto external = make<VkExternalMemoryImageCreateInfo>(
            VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO);
        external.handleTypes = memory_handle;
        auto info = make<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, &external);
        info.imageType = VK_IMAGE_TYPE_2D;
        info.format = VK_FORMAT_R8G8B8A8_UNORM;
        info.extent = {width, height, 1};
        info.mipLevels = info.arrayLayers = 1;
        info.samples = VK_SAMPLE_COUNT_1_BIT;
        info.tiling = tiling;
        info.usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                     VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
        resource made{.image = create(vkCreateImage, vkDestroyImage, info), .extent = info.extent};
        VkMemoryRequirements needs{};
        vkGetImageMemoryRequirements(device_, made.image, &needs);
        made.memory = allocate(needs, true);
        check(vkBindImageMemory(device_, made.image, made.memory, 0), "vkBindImageMemory");
        begin();
        pass(made, own_family, VK_QUEUE_FAMILY_EXTERNAL, VK_IMAGE_LAYOUT_UNDEFINED);
        submit(VK_NULL_HANDLE, VK_NULL_HANDLE);
        finish();
        return made;
    }

    VkSemaphore shared_semaphore() {
        auto exported =
            make<VkExportSemaphoreCreateInfo>(VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO);
        exported.handleTypes = semaphore_handle;
        return create(
            vkCreateSemaphore, vkDestroySemaphore,
            make<VkSemaphoreCreateInfo>(VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &exported));
    }

    /// A new file descriptor, which the caller owns.
    [[nodiscard]] int export_fd(const resource& shared) const {
        auto info = make<VkMemoryGetFdInfoKHR>(VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR);
        info.memory = shared.memory;
        info.handleType = memory_handle;
        return get_fd<PFN_vkGetMemoryFdKHR>("vkGetMemoryFdKHR", info);
    }

    [[nodiscard]] int export_fd(VkSemaphore shared) const {
        auto info = make<VkSemaphoreGetFdInfoKHR>(VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR);
        info.semaphore = shared;
        info.handleType = semaphore_handle;
        return get_fd<PFN_vkGetSemaphoreFdKHR>("vkGetSemaphoreFdKHR", info);
    }

    /// The first elements of the host memory that `download` fills and `upload` reads.
    template <class T>
    [[nodiscard]] std::span<T> window(std::size_t size) const {
        return {static_cast<T*>(host_), size};
    }

    /// Copies some bytes of a buffer, or all of an image, once `after` is signalled. It blocks.
    void download(const resource& from, std::size_t offset, std::size_t bytes, VkSemaphore after) {
        begin();
        pass(from, VK_QUEUE_FAMILY_EXTERNAL, own_family);
        if (from.image != VK_NULL_HANDLE) {
            const VkBufferImageCopy all = whole(from);
            vkCmdCopyImageToBuffer(commands_, from.image, VK_IMAGE_LAYOUT_GENERAL, window_, 1,
                                   &all);
        } else {
            const VkBufferCopy part{offset, 0, bytes};
            vkCmdCopyBuffer(commands_, from.buffer, window_, 1, &part);
        }
        pass(from, own_family, VK_QUEUE_FAMILY_EXTERNAL);
        submit(after, VK_NULL_HANDLE);
        finish();
    }

    /// Starts the opposite copy, and has it signal `then`. It does not block.
    void upload(const resource& into, std::size_t bytes, VkSemaphore then) {
        begin();
        pass(into, VK_QUEUE_FAMILY_EXTERNAL, own_family);
        if (into.image != VK_NULL_HANDLE) {
            const VkBufferImageCopy all = whole(into);
            vkCmdCopyBufferToImage(commands_, window_, into.image, VK_IMAGE_LAYOUT_GENERAL, 1,
                                   &all);
        } else {
            const VkBufferCopy part{0, 0, bytes};
            vkCmdCopyBuffer(commands_, window_, into.buffer, 1, &part);
        }
        pass(into, own_family, VK_QUEUE_FAMILY_EXTERNAL);
        submit(VK_NULL_HANDLE, then);
    }

private:
    static constexpr std::array<const char*, 2> export_extensions{
        VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME, VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME};
    static constexpr auto memory_handle = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
    static constexpr auto semaphore_handle = VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT;
    static constexpr std::uint32_t own_family = 0;

    template <class Info, class Object, class Destroy>
    Object create(VkResult (*maker)(VkDevice, const Info*, const VkAllocationCallbacks*, Object*),
                  Destroy* destroy, const Info& info) {
        Object made = VK_NULL_HANDLE;
        check(maker(device_, &info, nullptr, &made), "Making an object of Vulkan");
        cleanups_.emplace_back([this, destroy, made] { destroy(device_, made, nullptr); });
        return made;
    }

    template <class Function, class Info>
    int get_fd(const char* name, const Info& info) const {
        int descriptor = -1;
        check(reinterpret_cast<Function>(vkGetDeviceProcAddr(device_, name))(device_, &info,
                                                                             &descriptor),
              name);
        return descriptor;
    }

    /// Memory on the device that can be exported, or else memory that the host sees.
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, bool shared) {
        const VkMemoryPropertyFlags wanted =
            shared ? VkMemoryPropertyFlags{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT}
                   : VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        auto exported =
            make<VkExportMemoryAllocateInfo>(VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO);
        exported.handleTypes = memory_handle;
        auto info = make<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                               shared ? &exported : nullptr);
        info.allocationSize = needs.size;
        VkPhysicalDeviceMemoryProperties kinds{};
        vkGetPhysicalDeviceMemoryProperties(gpu_, &kinds);
        for (std::uint32_t i = 0; i < kinds.memoryTypeCount; ++i) {
            if ((needs.memoryTypeBits >> i & 1U) != 0 &&
                (kinds.memoryTypes[i].propertyFlags & wanted) == wanted) {
                info.memoryTypeIndex = i;
                return create(vkAllocateMemory, vkFreeMemory, info);
            }
        }
        throw std::runtime_error{"Vulkan has no suitable type of memory"};
    }

    resource make_buffer(std::size_t bytes, bool shared) {
        auto external = make<VkExternalMemoryBufferCreateInfo>(
            VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO);
        external.handleTypes = memory_handle;
        auto info = make<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                             shared ? &external : nullptr);
        info.size = bytes;
        info.usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
        resource made{.buffer = create(vkCreateBuffer, vkDestroyBuffer, info)};
        VkMemoryRequirements needs{};
        vkGetBufferMemoryRequirements(device_, made.buffer, &needs);
        made.memory = allocate(needs, shared);
        check(vkBindBufferMemory(device_, made.buffer, made.memory, 0), "vkBindBufferMemory");
        return made;
    }

    static VkBufferImageCopy whole(const resource& image) {
        return {0, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, {}, image.extent};
    }

    /// Vulkan's half of acquiring and releasing. It also shows the host what was copied.
    void pass(const resource& shared, std::uint32_t from, std::uint32_t to,
              VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL) const {
        constexpr VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
        const VkMemoryBarrier host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, any,
                                   VK_ACCESS_HOST_READ_BIT};
        const VkBufferMemoryBarrier buffer{VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                           nullptr,
                                           any,
                                           any,
                                           from,
                                           to,
                                           shared.buffer,
                                           0,
                                           VK_WHOLE_SIZE};
        const VkImageMemoryBarrier image{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                         nullptr,
                                         any,
                                         any,
                                         layout,
                                         VK_IMAGE_LAYOUT_GENERAL,
                                         from,
                                         to,
                                         shared.image,
                                         {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
        const std::uint32_t images = shared.image != VK_NULL_HANDLE ? 1 : 0;
        vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                             VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                             &host, 1 - images, &buffer, images, &image);
    }

    void finish() {
        check(vkQueueWaitIdle(queue_), "vkQueueWaitIdle");
        is_busy_ = false;
    }

    void begin() {
        if (is_busy_) {
            finish();
        }
        const auto info =
            make<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
        check(vkBeginCommandBuffer(commands_, &info), "vkBeginCommandBuffer");
    }

    void submit(VkSemaphore after, VkSemaphore then) {
        check(vkEndCommandBuffer(commands_), "vkEndCommandBuffer");
        const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
        auto info = make<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
        info.waitSemaphoreCount = after != VK_NULL_HANDLE ? 1 : 0;
        info.pWaitSemaphores = &after;
        info.pWaitDstStageMask = &stage;
        info.commandBufferCount = 1;
        info.pCommandBuffers = &commands_;
        info.signalSemaphoreCount = then != VK_NULL_HANDLE ? 1 : 0;
        info.pSignalSemaphores = &then;
        check(vkQueueSubmit(queue_, 1, &info, VK_NULL_HANDLE), "vkQueueSubmit");
        is_busy_ = true;
    }

    VkPhysicalDevice gpu_;
    VkDevice device_ = VK_NULL_HANDLE;
    VkQueue queue_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    VkBuffer window_ = VK_NULL_HANDLE;
    void* host_ = nullptr;
    bool is_busy_ = false;
    std::vector<std::function<void()>> cleanups_;
};

} // namespace vulkan
