#include "inventory.hpp"

#include "null_platform.hpp"

#include <array>
#include <stdexcept>

namespace clpp_info {
namespace {

std::string text_or_failure(std::string_view step, std::invocable auto get) {
    try {
        return attempt(step, get);
    } catch (const failure& cause) {
        return cause.what();
    }
}

std::string suffix_of(const clpp::platform& driver, std::size_t index) {
    try {
        return driver.get_info<clpp::platform_info::icd_suffix_khr>();
    } catch (const clpp::error&) {
        return "P" + std::to_string(index);
    }
}

clpp::context offline_context(const clpp::platform& driver) {
    constexpr cl_context_properties offline_devices_amd = 0x403F;
    const std::array<cl_context_properties, 5> settings{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(driver.get()),
        offline_devices_amd, CL_TRUE, 0};
    return context_from_type(settings.data(), CL_DEVICE_TYPE_ALL);
}

device_group list_devices(const clpp::platform& driver, bool offline, const options& chosen) {
    device_group group{offline};
    try {
        if (offline) {
            group.owner = offline_context(driver);
        }
        for (const clpp::device& dev : offline ? group.owner.devices() : driver.devices()) {
            if (!chosen.selected || chosen.selected->device == group.count) {
                group.entries.push_back({group.count, dev});
            }
            ++group.count;
        }
    } catch (const clpp::error& cause) {
        group.error = failure{"get devices", cause.code()}.what();
    }
    return group;
}

platform_entry visit_platform(const clpp::platform& driver, std::size_t index,
                              const options& chosen) {
    const subject self{driver};
    platform_entry entry{index,
                         self,
                         text_or_failure("get CL_PLATFORM_NAME",
                                         [&] { return driver.get_info<CL_PLATFORM_NAME>(); }),
                         suffix_of(driver, index),
                         {list_devices(driver, false, chosen)}};
    if (chosen.offline && self.has("cl_amd_offline_devices")) {
        entry.groups.push_back(list_devices(driver, true, chosen));
    }
    return entry;
}

void require_device(const inventory& found, position wanted) {
    const std::string missing = "there is no device " + std::to_string(wanted.platform) + ":" +
                                std::to_string(wanted.device) + "; ";
    if (found.platforms.empty()) {
        throw std::out_of_range{missing + "the number of platforms is " +
                                std::to_string(found.platform_count)};
    }
    const std::vector<device_group>& groups = found.platforms[0].groups;
    if (groups.front().entries.empty() && groups.back().entries.empty()) {
        throw std::out_of_range{missing + "the number of devices of " + found.platforms[0].name +
                                " is " + std::to_string(groups.front().count)};
    }
}

} // namespace

inventory take_inventory(const options& chosen) {
    std::vector<clpp::platform> drivers = clpp::platforms();
    inventory found{drivers.size(), {}};
    if (chosen.null_platform && !drivers.empty()) {
        drivers.push_back(platform_behind_null(drivers));
    }
    for (std::size_t index = 0; index < drivers.size(); ++index) {
        if (!chosen.selected || chosen.selected->platform == index) {
            found.platforms.push_back(visit_platform(drivers[index], index, chosen));
        }
    }
    if (chosen.selected) {
        require_device(found, *chosen.selected);
    }
    return found;
}

std::string name_of(const clpp::device& dev) {
    return text_or_failure("get CL_DEVICE_NAME", [&] { return dev.get_info<CL_DEVICE_NAME>(); });
}

properties describe(const platform_entry& driver, const device_group& group,
                    const device_entry& entry, const options& chosen) {
    const subject asked{driver.self.platform, entry.device};
    return group.is_offline ? describe_offline(asked, chosen) : describe(asked, chosen);
}

} // namespace clpp_info
