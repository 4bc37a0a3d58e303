#pragma once

#include <clpp/detail/algorithms/variable.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY variable::variable(value_id value)
    : serial_{recording::current().function_serial()}, value_{value},
      home_{recording::current().current_region()} {}

CLPP_DETAIL_BODY variable::variable(const variable& other) noexcept
    : serial_{other.serial_}, value_{other.value_}, offset_{other.offset_},
      home_{recording_scope::innermost() != nullptr ? recording_scope::innermost()->current_region()
                                                    : 0} {}

// NOLINTNEXTLINE(*-self-assignment)
CLPP_DETAIL_BODY variable& variable::operator=(const variable& other) {
    recording::current().note_assignment(home_);
    serial_ = other.serial_;
    value_ = other.value_;
    offset_ = other.offset_;
    return *this;
}

CLPP_DETAIL_BODY variable variable::member(std::size_t offset) const noexcept {
    variable part = *this;
    part.offset_ = (offset_ == whole ? 0 : offset_) + static_cast<std::uint32_t>(offset);
    return part;
}

CLPP_DETAIL_BODY value_id variable::value(element_type type) const {
    recording& code = recording::current();
    const value_id named = code.use(serial_, value_);
    return offset_ == whole ? named : code.add(operation::member, type, {named}, 0, offset_);
}

} // namespace clpp::detail
