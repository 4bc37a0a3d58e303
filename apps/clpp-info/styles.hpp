// The lines that are more than one answer spelled by its type. Each function makes the value of
// the line `key`, and throws `failure` if it cannot.
#pragma once

#include "answer.hpp"
#include "subject.hpp"

#include <string_view>

namespace clpp_info {

using style_function = answer(const subject& asked, std::string_view key);

namespace style {

style_function plain;

// One answer, spelled otherwise.
style_function hexadecimal;
style_function bytes;
style_function kibibytes;
style_function bits;
style_function dimensions;
style_function bit_ranges;
style_function date;
style_function device_type;
style_function fp_flags;
style_function checklist;
style_function queue_checklist;
style_function svm_checklist;
style_function interop_groups;

// Several answers in one line for people.
style_function major_minor;
style_function nvidia_topology;
style_function vector_widths;
style_function address_space;
style_function image_size;

// Headings, which say where a feature comes from.
style_function heading;
style_function partition_heading;
style_function half_precision;
style_function single_precision;
style_function double_precision;

// Queries outside the table: of a kernel, of provisional extensions, or undocumented.
style_function work_group_multiple;
style_function command_buffer_capabilities;
style_function command_buffer_queue_properties;
style_function mutable_dispatch_capabilities;
style_function old_terminate_capability;
style_function amd_max_keys;
style_function amd_real_time_queues;
style_function amd_real_time_units;
style_function amd_peer_count;
style_function amd_peers;

} // namespace style

/// The extension that gives the device doubles, or nothing.
std::string_view fp64_extension(const subject& asked);

} // namespace clpp_info
