// Answers as text.
#include "support/fixture.hpp"

#include <clpp/reflection.hpp>

#include <string>
#include <vector>

TEST_CASE("flags are named and unknown bits are kept") {
    using names = std::vector<std::string>;
    const clpp::query_row& type = *clpp::find_query(clpp::device_info::type);
    CHECK(clpp::constant_names(type, 0).empty());
    CHECK(clpp::constant_names(type, CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT) ==
          names{"CL_DEVICE_TYPE_DEFAULT", "CL_DEVICE_TYPE_GPU"});
    CHECK(clpp::constant_names(type, cl_ulong{1} << 63U | 0x102U) ==
          names{"CL_DEVICE_TYPE_CPU", "0x8000000000000100"});
    CHECK(clpp::format_info<clpp::mem_info::flags>(CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR) ==
          "CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR");
    CHECK(clpp::format_info<clpp::queue_info::properties>(0) == "0");
}

TEST_CASE("enumerators are named and unknown ones are numbers") {
    using clpp::format_info;
    CHECK(format_info<clpp::device_info::local_mem_type>(CL_NONE) == "CL_NONE");
    CHECK(format_info<clpp::program_build_info::status>(CL_BUILD_ERROR) == "CL_BUILD_ERROR");
    CHECK(format_info<clpp::event_info::command_execution_status>(CL_OUT_OF_RESOURCES) == "-5");
    CHECK(format_info<clpp::event_info::command_type>(0x7777) == "0x7777");
    CHECK(format_info<clpp::device_info::partition_properties>({CL_DEVICE_PARTITION_EQUALLY, 0}) ==
          "CL_DEVICE_PARTITION_EQUALLY, CL_NONE");
    CHECK(format_info<clpp::image_info::format>({CL_RGBA, CL_FLOAT}) == "CL_RGBA CL_FLOAT");
}

TEST_CASE("versions and lists and structs have their usual spellings") {
    using clpp::device_info;
    using clpp::format_info;
    CHECK(format_info<device_info::numeric_version>({3, 1, 2}) == "3.1.2");
    CHECK(format_info<device_info::ils_with_version>({{"SPIR-V", {1, 0}}, {"SPIR-V", {1, 4}}}) ==
          "SPIR-V 1.0.0, SPIR-V 1.4.0");
    CHECK(format_info<device_info::available>(true) == "true");
    CHECK(format_info<device_info::max_work_item_sizes>({8, 4, 2}) == "8, 4, 2");
    CHECK(format_info<device_info::spirv_extensions>({"", "b"}) == ", b");
    CHECK(format_info<device_info::uuid>({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 255}) ==
          "00010203-0405-0607-0809-0a0b0c0d0eff");
    CHECK(format_info<device_info::pci_bus_info_khr>({0, 0xC3, 2, 1}) == "0000:c3:02.1");
    CHECK(format_info<device_info::integer_dot_product_acceleration_properties_8bit>(
              {1, 0, 0, 0, 1, 0}) == "signed, saturating unsigned");
    CHECK(format_info<device_info::parent_device>({}) == "0x0");
    CHECK(format_info<clpp::program_info::binaries>({std::vector<std::byte>(3), {}}) ==
          "3 bytes, 0 bytes");
}

TEST_CASE_METHOD(test::on_device, "the answers of a driver get their names") {
    clpp::buffer<int> numbers{ctx, 4};
    const clpp::event filled = q.async().fill(numbers, 1);
    filled.wait();
    using clpp::event_info;
    CHECK(clpp::format_info<event_info::command_execution_status>(
              filled.get_info<event_info::command_execution_status>()) == "CL_COMPLETE");
    CHECK(clpp::format_info<clpp::mem_info::type>(numbers.get_info<CL_MEM_TYPE>()) ==
          "CL_MEM_OBJECT_BUFFER");
}
