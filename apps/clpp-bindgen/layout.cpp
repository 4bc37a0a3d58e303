#include "layout.hpp"

#include <algorithm>

namespace bindgen {
namespace {

/// Whether `is_placed` holds for each field and the end of the one before it.
template <class Predicate>
bool all_fields(const type& record, const Predicate& is_placed) {
    std::size_t end = 0;
    for (const field& member : record.fields) {
        if (!is_placed(member, end)) {
            return false;
        }
        end = record.kind == type_kind::structure ? member.offset + member.of->size : 0;
    }
    return true;
}

/// Whether no field has less than its type's alignment, so that `alignas` can say it all.
bool is_natural(const type& record) {
    return all_fields(record, [&](const field& member, std::size_t end) {
        const type& of = *member.of;
        const std::size_t alignment = alignment_to_reach(member, end);
        return member.offset == round_up(end, alignment) && alignment <= record.alignment &&
               (!of.is_anonymous || (alignment == of.alignment && is_natural(of)));
    });
}

bool follows_from(const type& record, std::size_t limit) {
    return all_fields(record, [&](const field& member, std::size_t end) {
        const bool is_alignment_known =
            !member.of->is_anonymous && member.of->innermost().own_type.empty();
        return is_alignment_known &&
               member.offset == round_up(end, std::min(member.of->alignment, limit));
    });
}

} // namespace

packing packing_of(const type& record) {
    if (is_natural(record)) {
        return {};
    }
    constexpr std::size_t largest_limit = 16;
    for (std::size_t limit = 1; limit <= std::min(record.alignment, largest_limit); limit *= 2) {
        if (follows_from(record, limit)) {
            return {limit, false};
        }
    }
    return {1, true};
}

std::size_t alignment_to_reach(const field& member, std::size_t end) noexcept {
    std::size_t alignment = member.of->alignment;
    while (end != 0 && round_up(end, alignment) < member.offset) {
        alignment *= 2;
    }
    return alignment;
}

} // namespace bindgen
