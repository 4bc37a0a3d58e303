#pragma once

#include <algorithm>
#include <concepts>
#include <iterator>
#include <list>
#include <vector>

namespace clpp::detail {

/// std::stable_sort, which with libstdc++ 12 draws a warning from clang 19 that no pragma silences.
template <class T>
void sort_stably(std::vector<T>& values, std::predicate<const T&, const T&> auto before) {
    std::list<T> sorted(std::move_iterator{values.begin()}, std::move_iterator{values.end()});
    sorted.sort(before);
    std::ranges::move(sorted, values.begin());
}

} // namespace clpp::detail
