/// @file
/// The table of queries, to read at compile time or at run time.
#pragma once

#include <clpp/detail/info/families.hpp>
#include <clpp/detail/reflection/vocabulary.hpp>
#include <clpp/info_traits.hpp>
#include <clpp/query_row.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

namespace clpp {
namespace detail {

/// The type as a user would write it.
constexpr std::string_view public_spelling(std::string_view type) noexcept {
    return !type.starts_with('d')     ? type
           : type == "detail::sizes2" ? "std::array<std::size_t, 2>"
           : type == "detail::sizes3" ? "std::array<std::size_t, 3>"
           : type == "detail::uuid"   ? "std::array<cl_uchar, 16>"
           : type == "detail::luid"   ? "std::array<cl_uchar, 8>"
                                      : "std::vector<std::vector<std::byte>>";
}

template <std::size_t Size>
constexpr std::array<query_row, Size> completed(std::string_view family,
                                                std::array<query_row, Size> rows) noexcept {
    const vocabulary* const end = vocabularies.data() + vocabularies.size();
    for (query_row& row : rows) {
        row.family = family;
        row.type = public_spelling(row.type);
        for (const vocabulary* known = vocabularies.data(); known != end; ++known) {
            if (known->query == row.value) {
                row.constants = known->constants;
                row.is_bit_field = known->is_bit_field;
            }
        }
    }
    return rows;
}

template <class Family>
struct table_of;

#define CLPP_DETAIL_ROW(enumerator, c_name, value, Type, since) \
    {{}, #enumerator, #c_name, value, #Type, since, false},
#define CLPP_DETAIL_ALIAS(enumerator, c_name, value, Type, since) \
    {{}, #enumerator, #c_name, value, #Type, since, true},
#define CLPP_DETAIL_FAMILY(Family, QUERIES, function)                                          \
    template <>                                                                                \
    struct table_of<Family> {                                                                  \
        static constexpr auto rows = completed(                                                \
            #Family, std::to_array<query_row>({QUERIES(CLPP_DETAIL_ROW, CLPP_DETAIL_ALIAS)})); \
    };

CLPP_DETAIL_FAMILIES(CLPP_DETAIL_FAMILY)

#undef CLPP_DETAIL_FAMILY
#undef CLPP_DETAIL_ALIAS
#undef CLPP_DETAIL_ROW

template <class Visitor, class Family>
concept query_visitor = requires(Visitor& visit, const query_row& row) {
    visit.template operator()<Family{table_of<Family>::rows[0].value}>(row);
};

template <class Family, class Visitor, std::size_t... Index>
constexpr void visit_rows(Visitor& visit, std::index_sequence<Index...> /*all*/) {
    constexpr const auto& rows = table_of<Family>::rows;
    // A list, because clang folds no more than 256 expressions.
    static_cast<void>(std::initializer_list<bool>{
        (static_cast<void>(visit.template operator()<Family{rows[Index].value}>(rows[Index])),
         true)...});
}

} // namespace detail

/// Every query of `Family`.
template <info_family Family>
inline constexpr std::span<const query_row> query_table = detail::table_of<Family>::rows;

/// The first row of this query, or null if the table has none.
template <info_family Family>
[[nodiscard]] constexpr const query_row* find_query(Family name) noexcept {
    for (const query_row& row : query_table<Family>) {
        if (row.value == static_cast<cl_uint>(name)) {
            return &row;
        }
    }
    return nullptr;
}

/// Calls `visit`, such as `[]<auto Name>(const query_row& row) {}`, for each row of `Family`.
/// `Name` is the query's enumerator.
template <info_family Family, detail::query_visitor<Family> Visitor>
constexpr void for_each_query(Visitor&& visit) {
    detail::visit_rows<Family>(visit, std::make_index_sequence<query_table<Family>.size()>{});
}

/// The same for every family; `decltype(Name)` tells them apart.
template <detail::query_visitor<platform_info> Visitor>
constexpr void for_each_query(Visitor&& visit) {
#define CLPP_DETAIL_FAMILY(Family, QUERIES, function) for_each_query<Family>(visit);
    CLPP_DETAIL_FAMILIES(CLPP_DETAIL_FAMILY)
#undef CLPP_DETAIL_FAMILY
}

} // namespace clpp
