// A driver's answer in each format of the report, and how each C++ type gets there.
#pragma once

#include "text.hpp"

#include <clpp.hpp>
#include <clpp/reflection.hpp>

#include <array>
#include <concepts>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace clpp_info {

struct answer {
    std::string human = {};
    std::string raw = {};
    std::string json = {};
    std::vector<cl_ulong> numbers = {}; ///< The integers behind the text, if any.
};

/// A step that failed. Its message takes the place of the value.
class failure : public std::runtime_error {
public:
    failure(std::string_view step, cl_int code)
        : std::runtime_error{"<" + std::string{step} + " : error " + std::to_string(code) + ">"} {}
};

/// The result of `action`; an error of clpp becomes the failure of `step`.
auto attempt(std::string_view step, std::invocable auto action) {
    try {
        return action();
    } catch (const clpp::error& cause) {
        throw failure{step, cause.code()};
    }
}

answer spell_text(const std::string& text);

/// Flags by these names, in this order.
answer spell_flags(const clpp::query_row& row, cl_ulong bits, const strings& names);

answer spell_number(const clpp::query_row& row, cl_ulong number);
answer spell_numbers(const clpp::query_row& row, const std::vector<cl_ulong>& numbers);

// One overload for each kind of type in the tables of platforms and devices.
answer spell(const clpp::query_row& row, const std::string& text);
answer spell(const clpp::query_row& row, const strings& texts);
answer spell(const clpp::query_row& row, bool value);
answer spell(const clpp::query_row& row, cl_int number);
answer spell(const clpp::query_row& row, const clpp::version& number);
answer spell(const clpp::query_row& row, const std::vector<clpp::name_version>& items);
answer spell(const clpp::query_row& row, const std::array<cl_uchar, 16>& uuid);
answer spell(const clpp::query_row& row, const std::array<cl_uchar, 8>& luid);
answer spell(const clpp::query_row& row, const std::array<std::size_t, 2>& sizes);
answer spell(const clpp::query_row& row, const clpp::pci_bus_info& place);
answer spell(const clpp::query_row& row, const clpp::topology_amd& place);
answer spell(const clpp::query_row& row, const clpp::dot_product_acceleration& kinds);
answer spell(const clpp::query_row& row, const std::vector<clpp::queue_family_intel>& families);
answer spell(const clpp::query_row& row, const clpp::platform& driver);
answer spell(const clpp::query_row& row, const clpp::device& dev);

answer spell(const clpp::query_row& row, std::unsigned_integral auto number) {
    return spell_number(row, number);
}

template <std::integral Int>
answer spell(const clpp::query_row& row, const std::vector<Int>& numbers) {
    return spell_numbers(row, std::vector<cl_ulong>(numbers.begin(), numbers.end()));
}

} // namespace clpp_info
