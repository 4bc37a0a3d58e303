#include "json.hpp"
#include "loader.hpp"
#include "report.hpp"

namespace clpp_info {
namespace {

strings members_of(const properties& found) {
    strings members;
    for (const property& item : found) {
        members.push_back(json::member(item.name, item.value.json));
    }
    return members;
}

std::string platform_value(const platform_entry& driver, const options& chosen) {
    if (chosen.list) {
        return json::quote(driver.name);
    }
    return json::object(chosen.beyond_devices() ? members_of(describe(driver.self, chosen))
                                                : strings{});
}

std::string devices_value(const platform_entry& driver, const options& chosen) {
    strings members;
    for (const device_group& group : driver.groups) {
        strings devices;
        for (const device_entry& entry : group.entries) {
            devices.push_back(
                chosen.list ? json::quote(name_of(entry.device))
                            : json::object(members_of(describe(driver, group, entry, chosen))));
        }
        const std::string key = group.is_offline ? "offline" : "online";
        members.push_back(json::member(key, json::array(devices)));
        if (!group.error.empty()) {
            members.push_back(json::member(key + "_error", json::quote(group.error)));
        }
    }
    return json::object(members);
}

} // namespace

void print_json_report(const inventory& found, const options& chosen) {
    strings platforms;
    strings devices;
    for (const platform_entry& driver : found.platforms) {
        platforms.push_back(platform_value(driver, chosen));
        devices.push_back(devices_value(driver, chosen));
    }
    strings members{json::member("platforms", json::array(platforms))};
    if (!platforms.empty()) {
        members.push_back(json::member("devices", json::array(devices)));
    }
    if (const auto loader = describe_loader(chosen); loader && chosen.beyond_devices()) {
        strings facts = members_of(*loader);
        facts.push_back(json::member("_detected_version", json::quote(detected_loader_version())));
        members.push_back(json::member("icd_loader", json::object(facts)));
    }
    print_line(json::object(members));
}

} // namespace clpp_info
