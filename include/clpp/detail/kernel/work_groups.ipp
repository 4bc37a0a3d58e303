#pragma once

#include <clpp/detail/base/quirks.hpp>
#include <clpp/detail/kernel/work_groups.hpp>

#include <algorithm>
#include <cstdint>

namespace clpp::detail {

CLPP_DETAIL_BODY group_limits read_group_limits(cl_kernel kernel, cl_device_id device) {
    const auto of_kernel = bind_getter(clGetKernelWorkGroupInfo, kernel, device);
    const auto of_device = getter_of(device);
    group_limits limits{device};
    limits.largest = query<kernel_work_group_info, CL_KERNEL_WORK_GROUP_SIZE>(of_kernel);
    limits.required = query<kernel_work_group_info, CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(of_kernel);
    limits.local_memory = query<device_info, CL_DEVICE_LOCAL_MEM_SIZE>(of_device);
    const auto longest = query<device_info, CL_DEVICE_MAX_WORK_ITEM_SIZES>(of_device);
    for (std::size_t i = 0; i < limits.longest.size() && i < longest.size(); ++i) {
        limits.longest[i] = longest[i];
    }
    // 256 fills the schedulers of every GPU, and amortizes a CPU's cost per group.
    for (limits.preferred = 256; limits.preferred > 1; limits.preferred /= 2) {
        if (limits.preferred <= limits.largest && limits.preferred <= limits.longest[0]) {
            break;
        }
    }
    return limits;
}

/// A group for two or three dimensions: doubles its shortest side until it has the preferred size.
/// The first side grows to a GPU's warp before the others do, because neighbours along it usually
/// touch neighbouring memory.
inline sizes3 shape_group(const sizes3& global, const group_limits& limits) noexcept {
    constexpr std::size_t warp = 32;
    sizes3 local{1, 1, 1};
    for (std::size_t items = 1; items < limits.preferred; items *= 2) {
        std::size_t best = local.size();
        for (std::size_t i = 0; i < local.size(); ++i) {
            const bool has_room = local[i] < global[i] && local[i] * 2 <= limits.longest[i];
            if (has_room && (best == local.size() ||
                             (local[i] < local[best] && (best != 0 || local[0] >= warp)))) {
                best = i;
            }
        }
        if (best == local.size()) {
            break;
        }
        local[best] *= 2;
    }
    return local;
}

CLPP_DETAIL_BODY void fail_padding(std::size_t items, std::size_t group) {
    fail<argument_error>(CL_INVALID_GLOBAL_WORK_SIZE, launch_call,
                         {items, " work-items overflow when rounded up to groups of ", group});
}

CLPP_DETAIL_BODY geometry fit(geometry shape, const group_limits& limits) {
    if (shape.local[0] == 0) {
        if (limits.required[0] != 0) {
            shape.local = limits.required;
        } else if (shape.padded) {
            shape.local = shape.dimensions == 1 ? sizes3{limits.preferred, 1, 1}
                                                : shape_group(shape.global, limits);
        }
    }
    for (cl_uint i = 0; shape.padded && i < shape.dimensions; ++i) {
        shape.global[i] = pad(shape.global[i], shape.local[i]);
    }
    return shape;
}

CLPP_DETAIL_COLD inline std::string spell(const sizes3& sizes, cl_uint dimensions) {
    std::string text;
    for (cl_uint i = 0; i < dimensions; ++i) {
        append(text, {i == 0 ? "" : " x ", sizes[i]});
    }
    return text;
}

/// The largest work-groups that divide the range.
CLPP_DETAIL_COLD inline sizes3 largest_groups(const sizes3& global,
                                              const group_limits& limits) noexcept {
    sizes3 local{1, 1, 1};
    std::size_t room = limits.largest;
    for (std::size_t i = 0; i < local.size(); ++i) {
        for (local[i] = (std::min)(room, limits.longest[i]); global[i] % local[i] != 0;) {
            --local[i];
        }
        room /= local[i];
    }
    return local;
}

CLPP_DETAIL_COLD inline void check_large_range(geometry& shape, const group_limits& limits,
                                               std::string_view kernel) {
    const auto refuse = [&](cl_int code, pieces cause) {
        std::string launch = concat(
            {"kernel \"", kernel, "\", global size ", spell(shape.global, shape.dimensions)});
        append(launch, cause);
        fail<argument_error>(code, launch_call, {launch});
    };
    const cl_uint bits = query<device_info, CL_DEVICE_ADDRESS_BITS>(getter_of(limits.device));
    const std::size_t last_id = bits < 64 ? UINT32_MAX : SIZE_MAX;
    const std::size_t longest =
        has_quirk(limits.device, quirk::counts_work_items_in_32_bits) ? UINT32_MAX : last_id;
    std::size_t items = 1;
    for (cl_uint i = 0; i < shape.dimensions; ++i) {
        if (shape.global[i] > longest) {
            refuse(CL_INVALID_GLOBAL_WORK_SIZE,
                   {": the device numbers at most ", longest, " work-items in a dimension"});
        }
        if (shape.offset[i] > last_id - (shape.global[i] - 1)) {
            refuse(CL_INVALID_GLOBAL_OFFSET, {", offset ", spell(shape.offset, shape.dimensions),
                                              ": the device's ids end at ", last_id});
        }
        if (shape.offset[i] > INT32_MAX && has_quirk(limits.device, quirk::offsets_have_32_bits)) {
            refuse(CL_INVALID_GLOBAL_OFFSET, {", offset ", spell(shape.offset, shape.dimensions),
                                              ": the device takes offsets up to ", INT32_MAX});
        }
        if (shape.global[i] > SIZE_MAX / items) {
            refuse(CL_INVALID_GLOBAL_WORK_SIZE, {": that is more than ", SIZE_MAX, " work-items"});
        }
        items *= shape.global[i];
    }
    if (items <= UINT32_MAX || !has_quirk(limits.device, quirk::counts_work_groups_in_32_bits)) {
        return;
    }
    if (shape.local[0] == 0) {
        shape.local = largest_groups(shape.global, limits);
    }
    const std::size_t groups = items / shape.local[0] / shape.local[1] / shape.local[2];
    if (groups > UINT32_MAX) {
        refuse(CL_INVALID_GLOBAL_WORK_SIZE,
               {", local size ", spell(shape.local, shape.dimensions), ": that is ", groups,
                " work-groups, but the device numbers at most ", UINT32_MAX});
    }
}

CLPP_DETAIL_BODY geometry fit_to_index_limits(geometry shape, const group_limits& limits,
                                              std::string_view kernel) {
    const auto [x, y, z] = shape.global;
    const std::size_t offsets = shape.offset[0] | shape.offset[1] | shape.offset[2];
    if (static_cast<double>(x) * static_cast<double>(y) * static_cast<double>(z) > INT32_MAX ||
        offsets > INT32_MAX) {
        check_large_range(shape, limits, kernel);
    }
    return shape;
}

CLPP_DETAIL_BODY std::string broken_rule(const geometry& shape, const group_limits& limits) {
    if (limits.required[0] != 0 && shape.local != limits.required) {
        return concat({"the kernel requires the local size ", spell(limits.required, 3)});
    }
    for (cl_uint i = 0; i < shape.dimensions; ++i) {
        if (shape.local[i] > limits.longest[i]) {
            return concat({"the device allows a local size of at most ",
                           spell(limits.longest, shape.dimensions)});
        }
    }
    if (shape.local[0] * shape.local[1] * shape.local[2] > limits.largest) {
        return concat(
            {"a work-group of this kernel holds at most ", limits.largest, " work-items"});
    }
    for (cl_uint i = 0; i < shape.dimensions; ++i) {
        if (shape.global[i] % shape.local[i] != 0) {
            return "the global size must be a multiple of the local size; clpp::at_least rounds it "
                   "up, for a kernel that checks its bounds";
        }
    }
    return {};
}

CLPP_DETAIL_BODY void fail_launch(cl_int status, std::string_view kernel, const geometry& shape,
                                  const group_limits& limits) {
    std::string launch =
        concat({"kernel \"", kernel, "\", global size ", spell(shape.global, shape.dimensions)});
    if (shape.local[0] != 0) {
        append(launch, {", local size ", spell(shape.local, shape.dimensions)});
        const bool about_groups =
            status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE;
        if (const std::string rule = broken_rule(shape, limits); about_groups && !rule.empty()) {
            fail<argument_error>(status, launch_call, {launch, ": ", rule});
        }
    }
    fail_with(status, launch_call, {launch});
}

} // namespace clpp::detail
