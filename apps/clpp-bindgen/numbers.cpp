#include "numbers.hpp"

#include "failure.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <utility>

namespace bindgen {

constexpr long long largest_long = std::numeric_limits<long long>::max();

std::string integer_literal(long long value) {
    return value < -largest_long ? concat({"(", -largest_long, " - 1)"}) : concat({value});
}

std::string integer_literal(unsigned long long value) {
    return concat({value, std::cmp_greater(value, largest_long) ? "U" : ""});
}

std::string fraction_literal(double value, std::size_t size) {
    if (std::isinf(value)) {
        return value < 0 ? "-INFINITY" : "INFINITY";
    }
    // `std::to_chars` would do this, but macOS has it for fractions only since version 13.
    const bool is_double = size == sizeof(double);
    std::array<char, 32> digits{};
    for (int precision = 6; precision <= std::numeric_limits<double>::max_digits10; ++precision) {
        std::snprintf(digits.data(), digits.size(), "%.*g", precision, value);
        if (value == (is_double ? std::strtod(digits.data(), nullptr)
                                : static_cast<double>(std::strtof(digits.data(), nullptr)))) {
            break;
        }
    }
    const std::string text = digits.data();
    return concat(
        {text, text.find_first_of(".e") == std::string::npos ? ".0" : "", is_double ? "" : "F"});
}

} // namespace bindgen
