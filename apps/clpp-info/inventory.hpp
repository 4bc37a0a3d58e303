// The platforms and devices that a report covers.
#pragma once

#include "options.hpp"
#include "properties.hpp"
#include "subject.hpp"

#include <clpp.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace clpp_info {

struct device_entry {
    std::size_t index; ///< Among the devices of its group.
    clpp::device device;
};

/// A platform's devices, or its offline ones.
struct device_group {
    bool is_offline = false;
    std::size_t count = 0; ///< Also those that the options leave out.
    std::vector<device_entry> entries = {};
    std::string error = {};   ///< Why the devices could not be listed.
    clpp::context owner = {}; ///< Offline devices live as long as their context.
};

struct platform_entry {
    std::size_t index;
    subject self;
    std::string name;
    std::string suffix;               ///< A short name, such as "NV".
    std::vector<device_group> groups; ///< The first is of the ordinary devices.
};

struct inventory {
    std::size_t platform_count = 0;        ///< Those installed.
    std::vector<platform_entry> platforms; ///< Those to show.
};

/// Throws std::out_of_range if the options select a device that does not exist.
inventory take_inventory(const options& chosen);

/// The device's name, or the failure to get it.
std::string name_of(const clpp::device& dev);

properties describe(const platform_entry& driver, const device_group& group,
                    const device_entry& entry, const options& chosen);

} // namespace clpp_info
