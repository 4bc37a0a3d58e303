// The views that have no memory behind them.
#pragma once

#include <clpp/detail/algorithms/view_base.hpp>

#include <concepts>
#include <cstddef>
#include <utility>

namespace clpp::detail {

/// `First` is a number of the host or a stand-in.
template <class First, class Size>
class iota_view : public view_base {
public:
    using value_type = host_type<First>;

    iota_view(const First& first, const Size& size) : first_{first}, size_{size} {}

    [[nodiscard]] Size size() const { return size_; }

    [[nodiscard]] stand_in<value_type> load(const view_index& index) const {
        if constexpr (std::integral<value_type>) { // A signed sum must not overflow on the way.
            using bits = unsigned_of_size<sizeof(value_type)>;
            return recorded_as<bits>(first_) + recorded_as<bits>(index);
        } else {
            return recorded_as<value_type>(first_ + recorded_as<cl_uint>(index));
        }
    }

private:
    First first_;
    Size size_;
};

/// The indices from 0, as `enumerate` gives them.
template <class Size>
class index_view : public view_base {
public:
    using value_type = cl_uint;

    explicit index_view(const Size& size) : size_{size} {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] static stand_in<cl_uint> load(const view_index& index) { return index; }

private:
    Size size_;
};

template <class Value, class Size>
class repeat_view : public view_base {
public:
    using value_type = host_type<Value>;

    repeat_view(const Value& value, const Size& size) : value_{value}, size_{size} {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] auto load(const view_index& /*index*/) const { return detail::on_device(value_); }

private:
    Value value_;
    Size size_;
};

struct discard_view : view_base {
    using value_type = void;
    static constexpr bool is_writable = true;

    static std::size_t size() noexcept { return any_size; }
    static void store(const view_index& /*index*/, const auto& /*value*/) noexcept {}
};

} // namespace clpp::detail
