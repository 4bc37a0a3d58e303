#include "support/fixture.hpp"

#include <clpp/print.hpp>

#include <iomanip>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace {

std::string printed(const auto&... values) {
    std::ostringstream out;
    (out << ... << values);
    return out.str();
}

} // namespace

TEST_CASE("values are written to a stream") {
    CHECK(printed(clpp::version{3, 1}) == "3.1.0");
    CHECK(printed(std::setw(7), clpp::version{3, 1}) == "  3.1.0");
    CHECK(printed(clpp::range{5}) == "5");
    CHECK(printed(clpp::at_least(640, 480).local(8, 4).offset(0, 2)) ==
          "at least 640 x 480 in groups of 8 x 4 from (0, 2)");
    CHECK(printed(clpp::float3{1, 2.5F, -3}, clpp::char2{65, -1}) == "(1, 2.5, -3)(65, -1)");
    CHECK(printed(std::setw(4), clpp::half2{1.5F, 2}, clpp::half{0.25F}) == "( 1.5,    2)0.25");
    CHECK(printed(clpp::pci_bus_info{0, 0x1A, 2, 3}) == "0000:1a:02.3");
    CHECK(printed(std::vector<clpp::name_version>{{"a", {1, 0}}, {"b", {2, 0}}}) ==
          "[a 1.0.0, b 2.0.0]");
    CHECK(printed(clpp::device{}, clpp::platform{}) == "(no device)(no platform)");
}

TEST_CASE_METHOD(test::on_device, "devices and platforms are written by their names") {
    const auto driver = dev.get_info<CL_DEVICE_PLATFORM>();
    CHECK(printed(ctx.devices()) == "[" + dev.get_info<CL_DEVICE_NAME>() + "]");
    CHECK(printed(driver) == driver.get_info<CL_PLATFORM_NAME>());
}

TEST_CASE("values are formatted") {
#ifdef __cpp_lib_format
    CHECK(std::format("{:>7}|{}", clpp::version{3, 1}, clpp::range{2, 3}) == "  3.1.0|2 x 3");
    CHECK(std::format("{:.1f} {}", clpp::float2{1, 2}, clpp::half{1.5F}) == "(1.0, 2.0) 1.5");
    CHECK(std::format("{:02x}", clpp::uchar2{10, 255}) == "(0a, ff)");
#else
    test::note_skip("the standard library has no std::format");
#endif
}

TEST_CASE("format_info takes the macro of any family") {
    CHECK(clpp::format_info<CL_DEVICE_TYPE>(CL_DEVICE_TYPE_GPU) == "CL_DEVICE_TYPE_GPU");
    CHECK(clpp::format_info<CL_MEM_FLAGS>(CL_MEM_READ_ONLY) == "CL_MEM_READ_ONLY");

    std::set<cl_uint> numbers;
    std::set<std::pair<std::string_view, cl_uint>> queries;
    clpp::for_each_query([&]<auto>(const clpp::query_row& row) {
        numbers.insert(row.value);
        queries.emplace(row.family, row.value);
    });
    CHECK(numbers.size() == queries.size()); // So a number tells its family.
}
