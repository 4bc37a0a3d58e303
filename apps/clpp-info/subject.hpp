// Asking a platform or a device by a query's C name. clpp's table supplies the rest.
#pragma once

#include "answer.hpp"

#include <clpp.hpp>
#include <clpp/reflection.hpp>

#include <span>
#include <string>
#include <string_view>

namespace clpp_info {

/// The row of a platform's or device's query, or null if the table has none of this name.
const clpp::query_row* find_row(std::string_view key);

/// A platform, or one of its devices.
class subject {
public:
    explicit subject(clpp::platform of_platform, clpp::device of_device = {});

    clpp::platform platform;
    clpp::device device; ///< Empty if the subject is the platform.
    clpp::version version{1, 0};

    /// Every query that it could be asked.
    [[nodiscard]] std::span<const clpp::query_row> table() const;

    /// Throws `failure` if the driver has no answer.
    [[nodiscard]] answer ask(std::string_view key) const;

    /// The answer as an integer, or 0 if there is none.
    [[nodiscard]] cl_ulong number_or_zero(std::string_view key) const;

    [[nodiscard]] bool has(std::string_view extension) const;

    /// Whether its version or one of its extensions promises the query, under any of its names.
    [[nodiscard]] bool promises(const clpp::query_row& query) const;

private:
    std::string extensions_; ///< With a space at each end.
};

} // namespace clpp_info
