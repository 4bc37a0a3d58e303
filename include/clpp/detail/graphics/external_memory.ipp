#pragma once

#include <clpp/extension.hpp>
#include <clpp/external_memory.hpp>
#include <clpp/selection.hpp>

#include <algorithm>
#include <cstdint>
#include <string>

namespace clpp {
namespace detail {

/// A device may list an import either as an extension or in a query: see
/// quirk::imports_without_their_extensions.
inline bool can_import(const device& dev, const import_route& route) {
    if (dev.has_extension(route.extension)) {
        return true;
    }
    if (!dev.has_extension("cl_khr_external_memory")) {
        return false;
    }
    const auto types = dev.try_get_info<device_info::external_memory_import_handle_types_khr>();
    return types && std::find(types->begin(), types->end(), route.property) != types->end();
}

CLPP_DETAIL_BODY std::vector<cl_ulong>
import_properties(const context& ctx, const external_handle& exported, const char* call) {
    const import_route route =
        handle_access::route(exported, &handle_kind::as_memory, "memory", call);
    raw(ctx, call);
    const std::vector<device> devices = ctx.devices();
    std::vector<cl_ulong> able;
    for (const device& dev : devices) {
        if (has_version<3, 0>(dev) && can_import(dev, route)) {
            able.push_back(reinterpret_cast<std::uintptr_t>(dev.get()));
        }
    }
    if (able.empty()) {
        fail_unsupported(devices.at(0), call, route.extension);
    }
    const cl_ulong value = handle_access::value(exported);
    if (able.size() == devices.size()) {
        return {route.property, value, 0};
    }
    constexpr cl_ulong device_handle_list = 0x2051;
    able.insert(able.begin(), {route.property, value, device_handle_list});
    // The first 0 ends the list of devices, and the second ends the properties.
    able.insert(able.end(), {0, 0});
    return able;
}

CLPP_DETAIL_BODY void conclude_import(cl_int status, external_handle& exported, std::size_t bytes,
                                      const char* call) {
    if (status != CL_SUCCESS) {
        fail(status, call,
             {"the driver refused to import ", bytes,
              " bytes; the handle must be to as much memory, exported by the same device"});
    }
    handle_access::give_up(exported);
}

class external_acquired_objects final : public acquired_objects {
public:
    external_acquired_objects(const queue& q, std::vector<memory> imported)
        : acquired_objects{q, std::move(imported), acquire_call} {
        const extension external{q.get_info<CL_QUEUE_DEVICE>(), "cl_khr_external_memory"};
        acquire_ = external.function<transfer_function>(acquire_call);
        release_ = external.function<transfer_function>(release_call);
    }

    void take() override {
        claim(CL_INVALID_MEM_OBJECT, acquire_call);
        enqueue_acquire(acquire_, acquire_call);
    }
    void give_back() override { enqueue_release(release_, release_call); }

private:
    static constexpr const char* acquire_call = "clEnqueueAcquireExternalMemObjectsKHR";
    static constexpr const char* release_call = "clEnqueueReleaseExternalMemObjectsKHR";

    transfer_function* acquire_ = nullptr;
    transfer_function* release_ = nullptr;
};

CLPP_DETAIL_BODY acquisition acquire_external(const queue& q, std::vector<memory> objects) {
    return take_acquired_objects(
        std::make_unique<external_acquired_objects>(q, std::move(objects)));
}

} // namespace detail

CLPP_DETAIL_BODY device device_with_uuid(std::span<const cl_uchar, 16> uuid) {
    std::string digits;
    for (const cl_uchar byte : uuid) {
        digits += detail::hex_digits(byte, 2);
    }
    return select_device(digits);
}

} // namespace clpp
