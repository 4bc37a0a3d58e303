#include "styles.hpp"

#include "json.hpp"
#include "text.hpp"
#include "wording.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <span>

namespace clpp_info {
namespace {

/// The name of a sister query, such as the width to a height.
std::string sister(std::string_view key, std::string_view part, std::string_view replacement) {
    return std::string{key}.replace(key.find(part), part.size(), replacement);
}

std::string in_units(double size) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB", "ZiB"};
    std::size_t unit = 0;
    for (; size > 1024; ++unit) {
        size /= 1024;
    }
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), " (%.4g%s)", size, units.at(unit));
    return text.data();
}

std::string check_line(std::string_view label, bool present) {
    return '\n' + columns("    " + std::string{label}, present ? "Yes" : "No");
}

/// A line with "Yes" or "No" for each of `flags`.
answer as_checklist(answer spelled, std::span<const clpp::named_constant> flags) {
    spelled.human.clear();
    for (const clpp::named_constant& flag : flags) {
        const bool present = (spelled.numbers.at(0) & static_cast<cl_ulong>(flag.value)) != 0;
        spelled.human += check_line(wording(flag.name), present);
    }
    return spelled;
}

/// "(core, cl_some_extension)", as far as the device has either.
std::string origins(const subject& asked, clpp::version core_since, std::string_view extension) {
    strings sources;
    if (asked.version >= core_since) {
        sources.emplace_back("core");
    }
    if (asked.has(extension)) {
        sources.emplace_back(extension);
    }
    return "(" + join(sources, ", ") + ")";
}

std::string or_not_available(std::string_view origin) {
    return "(" + std::string{origin.empty() ? "n/a" : origin} + ")";
}

std::string_view fp16_extension(const subject& asked) {
    return asked.has("cl_khr_fp16") ? "cl_khr_fp16" : "";
}

answer precision(const subject& asked, std::string_view key, std::string_view origin) {
    return {or_not_available(origin) + (origin.empty() ? "" : style::fp_flags(asked, key).human)};
}

/// A query of the device that the table does not have, whose constants are those of `row`.
template <class T>
answer ask_unlisted(const subject& asked, std::string_view key, cl_uint value,
                    const clpp::query_row& row = {}) {
    return attempt("get " + std::string{key},
                   [&] { return spell(row, asked.device.get_info_as<T>(value)); });
}

// Only the flags of queues on the host: the others are never a capability.
std::span<const clpp::named_constant> host_queue_flags() {
    return clpp::find_query(clpp::device_info::queue_properties)->constants.first(2);
}

} // namespace

std::string_view fp64_extension(const subject& asked) {
    for (const char* extension : {"cl_khr_fp64", "cl_amd_fp64", "cl_APPLE_fp64_basic_ops"}) {
        if (asked.has(extension)) {
            return extension;
        }
    }
    return {};
}

namespace style {

answer plain(const subject& asked, std::string_view key) { return asked.ask(key); }

answer hexadecimal(const subject& asked, std::string_view key) {
    answer spelled = asked.ask(key);
    spelled.human = spelled.raw = hex(spelled.numbers.at(0));
    return spelled;
}

answer bytes(const subject& asked, std::string_view key) {
    answer spelled = asked.ask(key);
    if (const cl_ulong size = spelled.numbers.at(0); size > 1024) {
        spelled.human += in_units(static_cast<double>(size));
    }
    return spelled;
}

answer kibibytes(const subject& asked, std::string_view key) {
    answer spelled = asked.ask(key);
    strings sizes;
    for (const cl_ulong size : spelled.numbers) {
        sizes.push_back(std::to_string(size) + in_units(static_cast<double>(size) * 1024));
    }
    spelled.human = join(sizes, " ");
    return spelled;
}

answer bits(const subject& asked, std::string_view key) {
    answer spelled = asked.ask(key);
    spelled.human += " bits (" + std::to_string(spelled.numbers.at(0) / 8) + " bytes)";
    return spelled;
}

answer dimensions(const subject& asked, std::string_view key) {
    answer spelled = asked.ask(key);
    spelled.human = spelled.raw;
    std::ranges::replace(spelled.human, ' ', 'x');
    return spelled;
}

answer bit_ranges(const subject& asked, std::string_view key) {
    answer spelled = asked.ask(key);
    const auto is_set = [&](unsigned bit) {
        return bit < 64 && (spelled.numbers.at(0) >> bit & 1U) != 0;
    };
    strings ranges;
    for (unsigned last = 0; last < 64; ++last) {
        if (const unsigned first = last; is_set(first)) {
            while (is_set(last + 1)) {
                ++last;
            }
            ranges.push_back(std::to_string(first) +
                             (last > first ? "-" + std::to_string(last) : ""));
        }
    }
    spelled.human = join(ranges, ", ");
    return spelled;
}

answer date(const subject& asked, std::string_view key) {
    answer spelled = asked.ask(key);
    const auto seconds = static_cast<std::time_t>(spelled.numbers.at(0) / 1'000'000'000);
    spelled.human += "ns";
    if (const std::tm* local = std::localtime(&seconds)) {
        std::array<char, 64> text{};
        std::strftime(text.data(), text.size(), " (%c)", local);
        spelled.human += text.data();
    }
    return spelled;
}

answer device_type(const subject& asked, std::string_view key) {
    const cl_ulong type = asked.ask(key).numbers.at(0);
    strings names = clpp::constant_names(*find_row(key), type);
    std::ranges::reverse(names); // "GPU, Default"
    return spell_flags(*find_row(key), type, names);
}

answer fp_flags(const subject& asked, std::string_view key) {
    const cl_ulong config = asked.ask(key).numbers.at(0);
    const clpp::query_row& row = *find_row(key);
    // The last flag, for correctly rounded division, is defined for single precision alone.
    const std::size_t count =
        row.constants.size() - (row.value == CL_DEVICE_SINGLE_FP_CONFIG ? 0 : 1);
    const cl_ulong defined = config & ((cl_ulong{1} << count) - 1);
    return as_checklist(spell_flags(row, config, clpp::constant_names(row, defined)),
                        row.constants.first(count));
}

answer checklist(const subject& asked, std::string_view key) {
    return as_checklist(asked.ask(key), find_row(key)->constants);
}

answer queue_checklist(const subject& asked, std::string_view key) {
    answer spelled = as_checklist(asked.ask(key), host_queue_flags());
    if (find_row(key)->value == CL_DEVICE_QUEUE_PROPERTIES &&
        asked.has("cl_intel_exec_by_local_thread")) {
        spelled.human += check_line("Local thread execution (Intel)", true);
    }
    return spelled;
}

answer svm_checklist(const subject& asked, std::string_view key) {
    answer spelled = checklist(asked, key);
    spelled.human.insert(0, origins(asked, {2, 0}, "cl_amd_svm"));
    return spelled;
}

answer interop_groups(const subject& asked, std::string_view key) {
    const answer listed = asked.ask(key);
    strings human_groups;
    strings raw_groups;
    bool starts_group = true;
    for (const cl_ulong property : listed.numbers) {
        if (property != 0) {
            const answer name = spell_number(*find_row(key), property);
            (starts_group ? human_groups.emplace_back() : human_groups.back() += ' ') += name.human;
            (starts_group ? raw_groups.emplace_back() : raw_groups.back() += ' ') += name.raw;
        }
        starts_group = property == 0;
    }
    answer spelled = spell_text(join(raw_groups, " | "));
    spelled.human = join(human_groups, ", ");
    return spelled;
}

answer major_minor(const subject& asked, std::string_view key) {
    answer spelled = asked.ask(key);
    spelled.human += "." + asked.ask(sister(key, "MAJOR", "MINOR")).human;
    return spelled;
}

answer nvidia_topology(const subject& asked, std::string_view /*key*/) {
    const auto bus = static_cast<cl_uint>(asked.ask("CL_DEVICE_PCI_BUS_ID_NV").numbers.at(0));
    const auto slot = static_cast<cl_uint>(asked.ask("CL_DEVICE_PCI_SLOT_ID_NV").numbers.at(0));
    // Older drivers do not know the domain.
    const auto domain = static_cast<cl_uint>(asked.number_or_zero("CL_DEVICE_PCI_DOMAIN_ID_NV"));
    return spell({}, clpp::pci_bus_info{domain, bus % 256, slot / 8 % 256, slot % 8});
}

answer vector_widths(const subject& asked, std::string_view key) {
    answer spelled = asked.ask(key);
    if (asked.version >= clpp::version{1, 1}) {
        spelled.human =
            pad_left(spelled.human, 8) + " / " +
            pad_right(std::to_string(asked.number_or_zero(sister(key, "PREFERRED", "NATIVE"))), 8);
    }
    if (key.ends_with("HALF")) {
        spelled.human += " " + or_not_available(fp16_extension(asked));
    } else if (key.ends_with("DOUBLE")) {
        spelled.human += " " + or_not_available(fp64_extension(asked));
    }
    return spelled;
}

answer address_space(const subject& asked, std::string_view /*key*/) {
    const bool is_little = asked.ask("CL_DEVICE_ENDIAN_LITTLE").numbers.at(0) != 0;
    return {asked.ask("CL_DEVICE_ADDRESS_BITS").human +
            (is_little ? ", Little-Endian" : ", Big-Endian")};
}

answer image_size(const subject& asked, std::string_view key) {
    answer spelled = asked.ask(key);
    spelled.human.insert(0, asked.ask(sister(key, "HEIGHT", "WIDTH")).human + "x");
    if (const std::string depth = sister(key, "HEIGHT", "DEPTH"); find_row(depth) != nullptr) {
        spelled.human += "x" + asked.ask(depth).human;
    }
    return spelled;
}

answer heading(const subject& /*asked*/, std::string_view /*key*/) { return {}; }

answer partition_heading(const subject& asked, std::string_view /*key*/) {
    return {origins(asked, {1, 2}, "cl_ext_device_fission")};
}

answer half_precision(const subject& asked, std::string_view /*key*/) {
    return precision(asked, "CL_DEVICE_HALF_FP_CONFIG", fp16_extension(asked));
}

answer single_precision(const subject& asked, std::string_view /*key*/) {
    return precision(asked, "CL_DEVICE_SINGLE_FP_CONFIG", "core");
}

answer double_precision(const subject& asked, std::string_view /*key*/) {
    return precision(asked, "CL_DEVICE_DOUBLE_FP_CONFIG", fp64_extension(asked));
}

answer work_group_multiple(const subject& asked, std::string_view key) {
    constexpr std::string_view probe =
        "kernel void twice(global float* x) { x[get_global_id(0)] *= 2; }";
    const clpp::context ctx =
        attempt("create context", [&] { return clpp::context{asked.device}; });
    const clpp::program prog = attempt("build program", [&] {
        try {
            return clpp::program{ctx, probe}.build(clpp::build_options{}.without_argument_info());
        } catch (const clpp::build_error& cause) {
            std::fprintf(stderr, "clpp-info: the probe kernel did not build:\n%s\n",
                         cause.log().c_str());
            throw;
        }
    });
    return attempt("get " + std::string{key}, [&] {
        const clpp::kernel twice{prog, "twice"};
        return spell_number(
            {},
            twice.get_work_group_info<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(asked.device));
    });
}

answer command_buffer_capabilities(const subject& asked, std::string_view key) {
    static constexpr auto flags = std::to_array<clpp::named_constant>({
        {1 << 0, "CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR"},
        {1 << 1, "CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR"},
        {1 << 2, "CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR"},
        {1 << 3, "CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR"},
    });
    return ask_unlisted<cl_bitfield>(asked, key, 0x12A9,
                                     {.constants = flags, .is_bit_field = true});
}

answer command_buffer_queue_properties(const subject& asked, std::string_view key) {
    return as_checklist(
        ask_unlisted<cl_bitfield>(asked, key, 0x12AA, *find_row("CL_DEVICE_QUEUE_PROPERTIES")),
        host_queue_flags());
}

answer mutable_dispatch_capabilities(const subject& asked, std::string_view key) {
    static constexpr auto flags = std::to_array<clpp::named_constant>({
        {1 << 0, "CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR"},
        {1 << 1, "CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR"},
        {1 << 2, "CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR"},
        {1 << 3, "CL_MUTABLE_DISPATCH_ARGUMENTS_KHR"},
        {1 << 4, "CL_MUTABLE_DISPATCH_EXEC_INFO_KHR"},
    });
    return ask_unlisted<cl_bitfield>(asked, key, 0x12B0,
                                     {.constants = flags, .is_bit_field = true});
}

answer old_terminate_capability(const subject& asked, std::string_view key) {
    return ask_unlisted<cl_bitfield>(asked, key, 0x200F,
                                     *find_row("CL_DEVICE_TERMINATE_CAPABILITY_KHR"));
}

answer amd_max_keys(const subject& asked, std::string_view key) {
    return attempt("get " + std::string{key}, [&] {
        return spell_number({}, asked.platform.get_info_as<std::size_t>(0x403C));
    });
}

answer amd_real_time_queues(const subject& asked, std::string_view key) {
    return ask_unlisted<cl_uint>(asked, key, 0x404D);
}

answer amd_real_time_units(const subject& asked, std::string_view key) {
    return ask_unlisted<cl_uint>(asked, key, 0x404E);
}

answer amd_peer_count(const subject& asked, std::string_view key) {
    return ask_unlisted<cl_uint>(asked, key, 0x4088);
}

answer amd_peers(const subject& asked, std::string_view key) {
    // AMD refuses to tell this answer's size, so it gets more room than any machine needs.
    const auto peers = attempt("get " + std::string{key}, [&] {
        return asked.device.get_info_as<std::array<std::uintptr_t, 256>>(0x4089);
    });
    strings addresses;
    for (const std::uintptr_t peer : peers) {
        if (peer != 0) {
            addresses.push_back(hex(peer));
        }
    }
    return {"[ " + join(addresses, ", ") + " ]", "[ " + join(addresses, " | ") + " ]",
            json::quote_each(addresses)};
}

} // namespace style
} // namespace clpp_info
