// The views that have the elements of another, in another order or only some of them.
#pragma once

#include <clpp/detail/algorithms/view_base.hpp>

#include <concepts>
#include <cstddef>
#include <utility>

namespace clpp::detail {

/// `Map` has `size`, and `at(index, f)`, which calls `f` with the index of that element in `Base`.
template <view Base, class Map>
class reindexed_view : public view_base {
public:
    using value_type = typename Base::value_type;
    static constexpr bool is_writable = Base::is_writable;
    static constexpr bool is_addressable = Base::is_addressable;

    reindexed_view(Base base, Map map) : base_{std::move(base)}, map_{std::move(map)} {}

    [[nodiscard]] auto size() const { return map_.size; }

    [[nodiscard]] auto load(const view_index& index) const {
        return map_.at(index, [&](const view_index& place) { return base_.load(place); });
    }
    void store(const view_index& index, const auto& value) const {
        map_.at(index, [&](const view_index& place) { base_.store(place, value); });
    }
    auto access(const view_index& index, const auto& f) const {
        return map_.at(index, [&](const view_index& place) { return base_.access(place, f); });
    }

protected:
    Base base_;
    Map map_;
};

template <class Size>
struct taking {
    Size size;

    static auto at(const view_index& index, const auto& f) { return f(index); }
};

template <class Size>
struct dropping {
    Size first;
    Size size;

    auto at(const view_index& index, const auto& f) const { return f(index + first); }
};

template <class Size>
struct reversing {
    Size size;

    auto at(const view_index& index, const auto& f) const { return f(size - 1U - index); }
};

template <class Step, class Size>
struct striding {
    Step step;
    Size size;

    auto at(const view_index& index, const auto& f) const { return f(index * step); }
};

template <view Indices, class Limit>
struct permuting {
    Indices indices;
    Limit limit;
    decltype(std::declval<const Indices&>().size()) size = indices.size();

    auto at(const view_index& index, const auto& f) const {
        return detail::record_checked(indices.load(index), limit, f);
    }
};

/// The views of this file have a size of the host only if all that goes into it is of the host.
template <class... Sizes>
using common_size_type = std::conditional_t<(host_size<Sizes> && ...), std::size_t, view_index>;

template <view Base, class Count>
auto take_view(Base base, const Count& count) {
    auto size = detail::smaller(base.size(), count);
    return reindexed_view{std::move(base), taking<decltype(size)>{size}};
}

template <view Base, class Count>
auto drop_view(Base base, const Count& count) {
    using size = common_size_type<decltype(base.size()), Count>;
    const size first = detail::smaller(base.size(), count);
    const size rest = base.size() - first;
    return reindexed_view{std::move(base), dropping<size>{first, rest}};
}

/// A callable without captures may be given such a part of a view. The sizes and steps of that view
/// are not among its literals.
struct subranging : dropping<view_index> {
    auto at(const view_index& index, const auto& f) const {
        const literal_scope arguments{nullptr};
        return dropping::at(index, f);
    }
};

/// An element of `chunk` or `segments`.
template <view Base>
class subrange_view : public reindexed_view<Base, subranging> {
public:
    using is_subrange = void;

    subrange_view(Base base, const view_index& first, const view_index& size)
        : subrange_view::reindexed_view{std::move(base), {{first, size}}} {}

    [[nodiscard]] std::pair<view_index, view_index> bounds() const {
        return {this->map_.first, this->map_.size};
    }
    [[nodiscard]] subrange_view with_bounds(const view_index& first, const view_index& size) const {
        return {this->base_, first, size};
    }
};

template <view Base, class Length>
class chunk_view : public view_base {
public:
    using value_type = subrange_view<Base>;

    chunk_view(Base base, const Length& length) : base_{std::move(base)}, length_{length} {}

    [[nodiscard]] auto size() const { return detail::steps_over(base_.size(), length_); }

    [[nodiscard]] value_type load(const view_index& index) const {
        const view_index first = index * length_;
        return {base_, first, detail::smaller(view_index{base_.size() - first}, length_)};
    }

private:
    Base base_;
    Length length_;
};

template <view Base, view Offsets>
class segments_view : public view_base {
public:
    using value_type = subrange_view<Base>;

    segments_view(Base base, Offsets offsets)
        : base_{std::move(base)}, offsets_{std::move(offsets)} {}

    [[nodiscard]] auto size() const {
        return offsets_.size() - detail::smaller(offsets_.size(), std::size_t{1});
    }

    /// A segment whose offsets are out of order or out of range is reported, and is empty.
    [[nodiscard]] value_type load(const view_index& index) const {
        const auto begin = offsets_.load(index);
        const auto end = offsets_.load(index + constant(1U));
        const view_index first = begin;
        const view_index last = end;
        const view_index limit = base_.size();
        return record_or_report(last <= limit, end, limit, [&] {
            return record_or_report(first <= last, begin, last,
                                    [&] { return value_type{base_, first, last - first}; });
        });
    }

private:
    Base base_;
    Offsets offsets_;
};

} // namespace clpp::detail
