#include "json.hpp"

#include <clpp/detail/base/utf8.ipp>

namespace clpp_info::json {
namespace {

std::string enclose(char open, const strings& items, char close) {
    return open + (items.empty() ? "" : " " + join(items, ", ")) + ' ' + close;
}

} // namespace

std::string quote(std::string_view text) { return clpp::detail::json_string(text); }

std::string quote_each(const strings& texts) {
    strings quoted;
    for (const std::string& text : texts) {
        quoted.push_back(quote(text));
    }
    return "[ " + join(quoted, ", ") + " ]";
}

std::string member(std::string_view key, std::string_view value) {
    return quote(key).append(" : ").append(value);
}

std::string object(const strings& members) { return enclose('{', members, '}'); }

std::string array(const strings& values) { return enclose('[', values, ']'); }

} // namespace clpp_info::json
