#include "loader.hpp"
#include "null_platform.hpp"
#include "report.hpp"
#include "text.hpp"

#include <algorithm>
#include <cstdio>

namespace clpp_info {
namespace {

void print_list(const inventory& found, const options& chosen) {
    for (const platform_entry& driver : found.platforms) {
        const std::string number = std::to_string(driver.index);
        print_line((chosen.raw ? "" : "Platform #") + number + ": " + driver.name);
        for (const device_group& group : driver.groups) {
            const std::string kind = group.is_offline ? "Offline Device #" : "Device #";
            for (const device_entry& entry : group.entries) {
                const bool is_last =
                    &group == &driver.groups.back() && entry.index + 1 == group.count;
                const std::string start = chosen.raw ? number + (group.is_offline ? "*" : ".")
                                                     : (is_last ? " `-- " : " +-- ") + kind;
                print_line(start + std::to_string(entry.index) + ": " + name_of(entry.device));
            }
            if (!group.error.empty()) {
                std::fprintf(stderr, "clpp-info: platform %s: %s\n", number.c_str(),
                             group.error.c_str());
            }
        }
    }
}

class text_report {
public:
    text_report(const inventory& found, const options& chosen) : found_{found}, chosen_{chosen} {
        std::size_t longest_suffix = 0;
        std::size_t most_devices = 0;
        for (const platform_entry& driver : found.platforms) {
            longest_suffix = std::max(longest_suffix, driver.suffix.size());
            most_devices = std::max(most_devices, driver.groups.front().count);
        }
        tag_width_ = longest_suffix + std::to_string(most_devices).size() + tag_frame;
    }

    void print() const {
        if (chosen_.everything()) {
            print_line(columns(chosen_.raw ? "#PLATFORMS" : "Number of platforms",
                               std::to_string(found_.platform_count)));
        }
        if (chosen_.beyond_devices()) {
            for (const platform_entry& driver : found_.platforms) {
                print_properties("", describe(driver.self, chosen_));
                separate();
            }
        }
        for (const platform_entry& driver : found_.platforms) {
            print_platform(driver);
        }
        if (chosen_.everything() && !chosen_.raw && found_.platform_count != 0) {
            print_null_platform_behavior(found_);
        }
        if (chosen_.beyond_devices()) {
            print_loader();
        }
    }

private:
    static constexpr std::size_t tag_frame = std::string_view{"[/]  "}.size();

    /// What a raw line starts with, such as "[NV/0]".
    [[nodiscard]] std::string tag(const platform_entry& driver, const std::string& device) const {
        return chosen_.raw ? pad_right("[" + driver.suffix + "/" + device + "]", tag_width_) : "";
    }

    void separate() const {
        if (chosen_.everything()) {
            print_line();
        }
    }

    void print_properties(const std::string& start, const properties& all) const {
        for (const auto& [name, value] : all) {
            const std::string label = "  " + name;
            print_line(start + columns(label, chosen_.raw ? value.raw : value.human));
        }
        // If the next driver crashes, the output shows how far it got.
        std::fflush(stdout);
    }

    void print_platform(const platform_entry& driver) const {
        if (chosen_.property.empty()) {
            print_properties(tag(driver, "*"), {{chosen_.raw ? "CL_PLATFORM_NAME" : "Platform Name",
                                                 spell_text(driver.name)}});
        }
        for (const device_group& group : driver.groups) {
            print_group(driver, group);
            separate();
        }
    }

    void print_group(const platform_entry& driver, const device_group& group) const {
        if (chosen_.everything() || !group.error.empty()) {
            const char* const raw_label = group.is_offline ? "#OFFDEVICES" : "#DEVICES";
            const char* const label =
                group.is_offline ? "Number of offline devices (AMD)" : "Number of devices";
            print_line(tag(driver, "*") +
                       columns(chosen_.raw ? raw_label : label,
                               group.error.empty() ? std::to_string(group.count) : group.error));
        }
        for (const device_entry& entry : group.entries) {
            if (entry.index != 0) {
                separate();
            }
            const std::string sign = group.is_offline && entry.index != 0 ? "-" : "";
            print_properties(tag(driver, sign + std::to_string(entry.index)),
                             describe(driver, group, entry, chosen_));
        }
    }

    void print_loader() const {
        if (const auto loader = describe_loader(chosen_)) {
            if (!chosen_.raw) {
                print_line("\nICD loader properties");
            }
            print_properties(chosen_.raw ? "[OCLICD/*] " : "", *loader);
        }
        if (const strings warning = old_loader_warning(found_); !chosen_.raw && !warning.empty()) {
            print_line("\tNOTE:\t" + join(warning, "\n\t\t"));
        }
    }

    const inventory& found_;
    const options& chosen_;
    std::size_t tag_width_ = 0;
};

} // namespace

void print_text_report(const inventory& found, const options& chosen) {
    if (chosen.list) {
        print_list(found, chosen);
    } else {
        text_report{found, chosen}.print();
    }
}

} // namespace clpp_info
