#include "answer.hpp"

#include "json.hpp"
#include "wording.hpp"

namespace clpp_info {
namespace {

using clpp::device_info;
using clpp::query_row;

constexpr std::size_t name_width = 65;

/// Separates the items of a list that has a line for each.
std::string next_line() { return '\n' + std::string(value_column, ' '); }

answer spell_names(const strings& names) {
    strings words;
    for (const std::string& name : names) {
        words.push_back(wording(name));
    }
    return {join(words, ", "), join(names, " | "), json::quote_each(names)};
}

answer flags_under(std::string_view json_key, cl_ulong bits, const strings& names) {
    answer spelled = spell_names(names);
    spelled.json = json::object(
        {json::member("raw", std::to_string(bits)), json::member(json_key, spelled.json)});
    spelled.numbers = {bits};
    return spelled;
}

cl_uint packed(const clpp::version& number) {
    return number.major << 22U | number.minor << 12U | number.patch;
}

std::string version_object(std::string_view raw_key, const clpp::version& number) {
    return json::object({json::member(raw_key, std::to_string(packed(number))),
                         json::member("version", json::quote(to_string(number)))});
}

constexpr auto queue_capabilities = std::to_array<clpp::named_constant>({
    {1 << 0, "CL_QUEUE_CAPABILITY_CREATE_SINGLE_QUEUE_EVENTS_INTEL"},
    {1 << 1, "CL_QUEUE_CAPABILITY_CREATE_CROSS_QUEUE_EVENTS_INTEL"},
    {1 << 2, "CL_QUEUE_CAPABILITY_SINGLE_QUEUE_EVENT_WAIT_LIST_INTEL"},
    {1 << 3, "CL_QUEUE_CAPABILITY_CROSS_QUEUE_EVENT_WAIT_LIST_INTEL"},
    {1 << 8, "CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_INTEL"},
    {1 << 9, "CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_RECT_INTEL"},
    {1 << 10, "CL_QUEUE_CAPABILITY_MAP_BUFFER_INTEL"},
    {1 << 11, "CL_QUEUE_CAPABILITY_FILL_BUFFER_INTEL"},
    {1 << 12, "CL_QUEUE_CAPABILITY_TRANSFER_IMAGE_INTEL"},
    {1 << 13, "CL_QUEUE_CAPABILITY_MAP_IMAGE_INTEL"},
    {1 << 14, "CL_QUEUE_CAPABILITY_FILL_IMAGE_INTEL"},
    {1 << 15, "CL_QUEUE_CAPABILITY_TRANSFER_BUFFER_IMAGE_INTEL"},
    {1 << 16, "CL_QUEUE_CAPABILITY_TRANSFER_IMAGE_BUFFER_INTEL"},
    {1 << 24, "CL_QUEUE_CAPABILITY_MARKER_INTEL"},
    {1 << 25, "CL_QUEUE_CAPABILITY_BARRIER_INTEL"},
    {1 << 26, "CL_QUEUE_CAPABILITY_KERNEL_INTEL"},
    {1 << 29, "CL_QUEUE_NO_SYNC_OPERATIONS_INTEL"},
});

answer spell_family(const clpp::queue_family_intel& family) {
    const strings property_names =
        clpp::constant_names(*clpp::find_query(device_info::queue_properties), family.properties);
    const answer properties = flags_under("properties", family.properties, property_names);
    const answer capabilities =
        spell_number({.constants = queue_capabilities, .is_bit_field = true}, family.capabilities);
    const std::string count = std::to_string(family.count);
    const auto detail = [](const char* label, const std::string& value) {
        return next_line() + pad_left(label, name_width) + value;
    };
    return {pad_right(family.name, name_width) + "(" + count + ")" +
                detail("Queue properties  ", properties.human) +
                detail("Capabilities  ", capabilities.human),
            family.name + ":" + count + ":" + properties.raw + ":" + capabilities.raw,
            json::member(family.name,
                         json::object({json::member("count", count),
                                       json::member("proprerties", properties.json) /* sic */,
                                       json::member("capabilities", capabilities.json)}))};
}

answer spell_name_version(const clpp::name_version& item) {
    const std::string number = hex(packed(item.version));
    return {pad_right(item.name, name_width) + pad_left(number, 8) + " (" +
                to_string(item.version) + ")",
            item.name + ":" + number, json::member(item.name, version_object("raw", item.version))};
}

/// A list of things with names: a line for each, a word for each, or a JSON member for each.
template <class T>
answer spell_each(const std::vector<T>& items, answer (*spell_one)(const T&)) {
    strings lines;
    strings words;
    strings members;
    for (const T& item : items) {
        const answer spelled = spell_one(item);
        lines.push_back(spelled.human);
        words.push_back(spelled.raw);
        members.push_back(spelled.json);
    }
    return {join(lines, next_line()), join(words, " "), "{" + join(members, ", ") + " }"};
}

} // namespace

answer spell_text(const std::string& text) { return {text, text, json::quote(text)}; }

answer spell_flags(const query_row& row, cl_ulong bits, const strings& names) {
    return flags_under(flags_key(row.constants[0].name), bits, names);
}

answer spell_number(const query_row& row, cl_ulong number) {
    if (row.constants.empty()) {
        const std::string digits = std::to_string(number);
        return {digits, digits, digits, {number}};
    }
    const strings names = clpp::constant_names(row, number);
    if (row.is_bit_field) {
        return spell_flags(row, number, names);
    }
    return {wording(names[0]), names[0], json::quote(names[0]), {number}};
}

answer spell_numbers(const query_row& row, const std::vector<cl_ulong>& numbers) {
    strings items;
    for (const cl_ulong number : numbers) {
        items.push_back(spell_number(row, number).raw);
    }
    answer spelled = row.constants.empty() ? answer{join(items, ", "), join(items, " "),
                                                    " [" + join(items, ", ") + " ]"}
                                           : spell_names(items);
    spelled.numbers = numbers;
    return spelled;
}

answer spell(const query_row& /*row*/, const std::string& text) { return spell_text(text); }

answer spell(const query_row& /*row*/, const strings& texts) {
    return {join(texts, next_line()), join(texts, " "), json::quote_each(texts)};
}

answer spell(const query_row& /*row*/, bool value) {
    return value ? answer{"Yes", "CL_TRUE", "true", {1}} : answer{"No", "CL_FALSE", "false", {0}};
}

answer spell(const query_row& /*row*/, cl_int number) {
    const std::string digits = std::to_string(number);
    return {digits, digits, digits};
}

answer spell(const query_row& row, const clpp::version& number) {
    // clinfo has these spaces in the key of a device's version, and scripts rely on its keys.
    const std::string_view raw_key = row.family == "device_info" ? " raw " : "raw";
    return {hex(packed(number)) + " (" + to_string(number) + ")", hex(packed(number)),
            version_object(raw_key, number)};
}

answer spell(const query_row& /*row*/, const std::vector<clpp::name_version>& items) {
    return spell_each(items, spell_name_version);
}

answer spell(const query_row& /*row*/, const std::array<cl_uchar, 16>& uuid) {
    return spell_text(clpp::format_info<device_info::uuid>(uuid));
}

answer spell(const query_row& /*row*/, const std::array<cl_uchar, 8>& luid) {
    return spell_text(clpp::format_info<device_info::luid>(luid).insert(4, "-"));
}

answer spell(const query_row& row, const std::array<std::size_t, 2>& sizes) {
    return spell_numbers(row, {sizes[0], sizes[1]});
}

answer spell(const query_row& /*row*/, const clpp::pci_bus_info& place) {
    return spell_text("PCI-E, " + clpp::format_info<device_info::pci_bus_info_khr>(place));
}

answer spell(const query_row& /*row*/, const clpp::topology_amd& place) {
    const std::string text = clpp::format_info<device_info::topology_amd>(place);
    return spell_text(place.type == 0 ? "" : place.type == 1 ? "PCI-E, " + text : text);
}

answer spell(const query_row& /*row*/, const clpp::dot_product_acceleration& kinds) {
    return spell_text(
        clpp::format_info<device_info::integer_dot_product_acceleration_properties_8bit>(kinds));
}

answer spell(const query_row& /*row*/, const std::vector<clpp::queue_family_intel>& families) {
    return spell_each(families, spell_family);
}

answer spell(const query_row& /*row*/, const clpp::platform& driver) {
    return spell_text(driver ? driver.get_info<CL_PLATFORM_NAME>() : "");
}

answer spell(const query_row& /*row*/, const clpp::device& dev) {
    return spell_text(dev ? dev.get_info<CL_DEVICE_NAME>() : "");
}

} // namespace clpp_info
