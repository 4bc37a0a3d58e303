// Which constants the answer to each query is made of.
#pragma once

#include <clpp/detail/reflection/device_constants.hpp>
#include <clpp/detail/reflection/object_constants.hpp>
#include <clpp/info_names.hpp>
#include <clpp/info_traits.hpp>
#include <clpp/query_row.hpp>

#include <array>
#include <span>

namespace clpp::detail {

/// The constants of a query's answer.
struct vocabulary {
    cl_uint query;
    std::span<const named_constant> constants;
    bool is_bit_field;
};

constexpr vocabulary flags_of(info_family auto query,
                              std::span<const named_constant> flags) noexcept {
    return {static_cast<cl_uint>(query), flags, true};
}

constexpr vocabulary enumerators_of(info_family auto query,
                                    std::span<const named_constant> enumerators) noexcept {
    return {static_cast<cl_uint>(query), enumerators, false};
}

// No two families share a value, so one list serves them all.
inline constexpr auto vocabularies = [] {
    using namespace constants;
    using dev = device_info;
    return std::to_array({
        enumerators_of(platform_info::semaphore_types_khr, semaphore_types),
        enumerators_of(platform_info::semaphore_import_handle_types_khr, semaphore_handles),
        enumerators_of(platform_info::semaphore_export_handle_types_khr, semaphore_handles),
        enumerators_of(platform_info::external_memory_import_handle_types_khr, memory_handles),

        flags_of(dev::type, device_types),
        flags_of(dev::half_fp_config, fp_configs),
        flags_of(dev::single_fp_config, fp_configs),
        flags_of(dev::double_fp_config, fp_configs),
        enumerators_of(dev::global_mem_cache_type, cache_types),
        enumerators_of(dev::local_mem_type, local_memory_types),
        flags_of(dev::execution_capabilities, execution_capabilities),
        flags_of(dev::queue_properties, queue_properties),
        flags_of(dev::queue_on_device_properties, queue_properties),
        enumerators_of(dev::partition_properties, partition_types),
        flags_of(dev::partition_affinity_domain, affinity_domains),
        flags_of(dev::svm_capabilities, svm_capabilities),
        flags_of(dev::atomic_memory_capabilities, atomic_capabilities),
        flags_of(dev::atomic_fence_capabilities, atomic_capabilities),
        flags_of(dev::device_enqueue_capabilities, enqueue_capabilities),
        flags_of(dev::integer_dot_product_capabilities, dot_product_inputs),

        flags_of(dev::kernel_clock_capabilities_khr, clock_scopes),
        flags_of(dev::terminate_capability_khr, terminate_capabilities),
        enumerators_of(dev::semaphore_types_khr, semaphore_types),
        enumerators_of(dev::semaphore_import_handle_types_khr, semaphore_handles),
        enumerators_of(dev::semaphore_export_handle_types_khr, semaphore_handles),
        enumerators_of(dev::external_memory_import_handle_types_khr, memory_handles),
        enumerators_of(dev::external_memory_import_assume_linear_images_handle_types_khr,
                       memory_handles),
        enumerators_of(dev::partition_types_ext, partition_types_ext),
        enumerators_of(dev::affinity_domains_ext, affinity_domains_ext),
        flags_of(dev::half_fp_atomic_capabilities_ext, fp_atomics),
        flags_of(dev::single_fp_atomic_capabilities_ext, fp_atomics),
        flags_of(dev::double_fp_atomic_capabilities_ext, fp_atomics),

        flags_of(dev::svm_capabilities_arm, svm_capabilities),
        flags_of(dev::scheduling_controls_capabilities_arm, scheduling_controls_arm),
        flags_of(dev::controlled_termination_capabilities_arm, termination_capabilities_arm),
        flags_of(dev::memory_capabilities_img, memory_capabilities_img),
        flags_of(dev::scheduling_controls_capabilities_img, scheduling_controls_img),
        flags_of(dev::workgroup_protection_svm_capabilities_img, svm_capabilities),
        flags_of(dev::workgroup_protection_device_enqueue_capabilities_img, enqueue_capabilities),
        flags_of(dev::host_mem_capabilities_intel, usm_capabilities_intel),
        flags_of(dev::device_mem_capabilities_intel, usm_capabilities_intel),
        flags_of(dev::single_device_shared_mem_capabilities_intel, usm_capabilities_intel),
        flags_of(dev::cross_device_shared_mem_capabilities_intel, usm_capabilities_intel),
        flags_of(dev::shared_system_mem_capabilities_intel, usm_capabilities_intel),
        flags_of(dev::feature_capabilities_intel, features_intel),
        enumerators_of(dev::simultaneous_interops_intel, interops_intel),

        flags_of(queue_info::properties, queue_properties),
        enumerators_of(mem_info::type, memory_types),
        flags_of(mem_info::flags, memory_flags),
        enumerators_of(sampler_info::addressing_mode, addressing_modes),
        enumerators_of(sampler_info::filter_mode, filter_modes),
        enumerators_of(sampler_info::mip_filter_mode, filter_modes),
        enumerators_of(program_build_info::status, build_statuses),
        enumerators_of(program_build_info::binary_type, binary_types),
        enumerators_of(kernel_arg_info::address_qualifier, address_qualifiers),
        enumerators_of(kernel_arg_info::access_qualifier, access_qualifiers),
        flags_of(kernel_arg_info::type_qualifier, type_qualifiers),
        enumerators_of(event_info::command_type, command_types),
        enumerators_of(event_info::command_execution_status, execution_statuses),
        enumerators_of(event_info::command_termination_reason_arm, termination_reasons_arm),
    });
}();

} // namespace clpp::detail
