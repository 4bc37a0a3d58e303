// The table against itself, the C headers and the manual.
#include "support/catch.hpp"

#include <clpp.hpp>
#include <clpp/reflection.hpp>

#include <concepts>
#include <cstddef>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace {

std::vector<clpp::query_row> all_rows() {
    std::vector<clpp::query_row> rows;
    clpp::for_each_query([&]<auto>(const clpp::query_row& row) { rows.push_back(row); });
    return rows;
}

template <class T>
constexpr std::size_t device_queries_returning() {
    std::size_t count = 0;
    clpp::for_each_query<clpp::device_info>([&]<auto Name>(const clpp::query_row& /*row*/) {
        count += std::same_as<clpp::info_t<clpp::device_info, Name>, T> ? 1 : 0;
    });
    return count;
}

static_assert(device_queries_returning<clpp::platform>() == 1);
static_assert(clpp::find_query(clpp::device_info::uuid_khr)->name == "CL_DEVICE_UUID");
static_assert(clpp::find_query(clpp::device_info{0x7777}) == nullptr);

std::string text_of(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream{path}.rdbuf();
    return text.str();
}

/// The macros of the C headers that stand for a number or for `(1 << n)`.
std::map<std::string, cl_long, std::less<>> c_constants() {
    std::map<std::string, cl_long, std::less<>> values;
    for (const char* header :
         {"/cl.h", "/cl_ext.h", "/cl_gl.h", "/cl_egl.h", "/cl_d3d10.h", "/cl_d3d11.h",
          "/cl_dx9_media_sharing.h", "/cl_va_api_media_sharing_intel.h"}) {
        std::istringstream words{text_of(C_HEADERS + std::string{header})};
        for (std::string word, name, value; words >> word;) {
            if (word != "#define" || !(words >> name) || !std::getline(words, value)) {
                continue;
            }
            const std::size_t start = value.find_first_not_of(" \t");
            constexpr std::string_view bit = "(1 << ";
            if (start == std::string::npos) {
                continue;
            }
            if (start == value.find(bit)) {
                values[name] = cl_long{1} << std::stoul(value.substr(start + bit.size()));
            } else if (start == value.find_first_of("-0123456789")) {
                values[name] = std::stoll(value, nullptr, 0);
            }
        }
    }
    return values;
}

std::string manual_tables() {
    std::ostringstream page;
    std::string_view family;
    for (const clpp::query_row& row : all_rows()) {
        if (row.family != family) {
            family = row.family;
            page << "\n### `" << family
                 << "`\n\n| C name | Enumerator | C++ type | Since |\n|---|---|---|---|\n";
        }
        page << "| `" << row.name << "` | `" << row.enumerator << "` | `" << row.type << "` | "
             << row.since << " |\n";
    }
    return page.str();
}

} // namespace

TEST_CASE("the table has every core query and those of extensions") {
    std::set<std::string_view> names;
    std::size_t core = 0;
    for (const clpp::query_row& row : all_rows()) {
        INFO(row.name);
        CHECK(names.insert(row.name).second);
        core += row.since.starts_with("cl_") ? 0 : 1;
    }
    CHECK(core == 223);
    CHECK(names.size() >= 340);
}

TEST_CASE("an enumerator is the end of its C name in lower case") {
    for (const clpp::query_row& row : all_rows()) {
        INFO(row.name);
        CHECK(clpp::detail::lowercase(row.name).ends_with("_" + std::string{row.enumerator}));
    }
}

TEST_CASE("only an alias repeats a value and it keeps the family and the type") {
    std::map<cl_uint, clpp::query_row> first;
    for (const clpp::query_row& row : all_rows()) {
        INFO(row.name);
        const auto [earlier, is_new] = first.emplace(row.value, row);
        CHECK(row.is_alias != is_new);
        CHECK(row.family == earlier->second.family);
        CHECK(row.type == earlier->second.type);
    }
}

TEST_CASE("the values of queries and constants are those of the C headers") {
    const auto values = c_constants();
    SKIP_IF(values.empty(), "the C headers were not found as files");
    std::size_t compared = 0;
    const auto check_value = [&](std::string_view name, cl_long value) {
        if (const auto macro = values.find(name); macro != values.end()) {
            INFO(name);
            CHECK(value == macro->second);
            ++compared;
        }
    };
    for (const clpp::query_row& row : all_rows()) {
        check_value(row.name, row.value);
        for (const clpp::named_constant& constant : row.constants) {
            check_value(constant.name, constant.value);
        }
    }
    CHECK(compared > 400);
}

TEST_CASE("the manual lists the table as it is") {
    const std::string page = text_of(QUERIES_PAGE);
    const std::string heading = "\n## The table\n";
    const std::size_t start = page.find(heading);
    REQUIRE(start != std::string::npos);
    const std::string correct = page.substr(0, start) + heading + manual_tables();
    if (page != correct) {
        std::ofstream{CORRECTED_PAGE} << correct;
        FAIL("it differs; to update it, copy " CORRECTED_PAGE " to " QUERIES_PAGE);
    }
    CHECK(page.find("has " + std::to_string(all_rows().size()) + " names") != std::string::npos);
}
