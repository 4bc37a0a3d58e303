// `std::complex` in a callable. Its arithmetic is recorded as that of its two parts.
#pragma once

#include <clpp/detail/algorithms/mathematics.hpp>

#include <concepts>

namespace clpp::detail {

template <class T>
concept complex_value = complex_number<host_type<T>>;

template <class T>
concept complex_or_real = complex_value<T> || scalar<number_type<T>>;

template <class A, class B>
concept complex_operands = (recorded<A> || recorded<B>) && (complex_value<A> || complex_value<B>) &&
                           complex_or_real<A> && complex_or_real<B>;

template <class A, class B>
    requires complex_operands<A, B>
auto operator+(const A& a, const B& b) {
    const auto x = recorded_as<common_type<A, B>>(a);
    const auto y = recorded_as<common_type<A, B>>(b);
    return assemble<common_type<A, B>>(x.real() + y.real(), x.imag() + y.imag());
}

template <class A, class B>
    requires complex_operands<A, B>
auto operator-(const A& a, const B& b) {
    const auto x = recorded_as<common_type<A, B>>(a);
    const auto y = recorded_as<common_type<A, B>>(b);
    return assemble<common_type<A, B>>(x.real() - y.real(), x.imag() - y.imag());
}

template <class A, class B>
    requires complex_operands<A, B>
auto operator*(const A& a, const B& b) {
    using result = common_type<A, B>;
    const auto x = recorded_as<result>(a);
    const auto y = recorded_as<result>(b);
    if constexpr (!complex_value<A>) {
        return assemble<result>(x.real() * y.real(), x.real() * y.imag());
    } else if constexpr (!complex_value<B>) {
        return assemble<result>(x.real() * y.real(), x.imag() * y.real());
    } else {
        return assemble<result>((x.real() * y.real()) - (x.imag() * y.imag()),
                                (x.real() * y.imag()) + (x.imag() * y.real()));
    }
}

template <class A, class B>
    requires complex_operands<A, B>
auto operator/(const A& a, const B& b) {
    using result = common_type<A, B>;
    const auto x = recorded_as<result>(a);
    const auto y = recorded_as<result>(b);
    if constexpr (complex_value<B>) {
        // The divisor is scaled to about 1, so that its square neither overflows nor vanishes.
        const auto scale = fmax(fabs(y.real()), fabs(y.imag()));
        const auto unit = y / scale;
        const auto square = (unit.real() * unit.real()) + (unit.imag() * unit.imag());
        return x * assemble<result>(unit.real() / square, -unit.imag() / square) / scale;
    } else {
        return assemble<result>(x.real() / y.real(), x.imag() / y.real());
    }
}

template <class A, class B>
    requires complex_operands<A, B>
stand_in<bool> operator==(const A& a, const B& b) {
    const auto x = recorded_as<common_type<A, B>>(a);
    const auto y = recorded_as<common_type<A, B>>(b);
    return x.real() == y.real() && x.imag() == y.imag();
}

template <class A, class B>
    requires complex_operands<A, B>
stand_in<bool> operator!=(const A& a, const B& b) {
    return !(a == b);
}

template <complex_number T>
stand_in<T> operator-(const stand_in<T>& z) {
    return assemble<T>(-z.real(), -z.imag());
}

template <complex_number T>
auto real(const stand_in<T>& z) {
    return z.real();
}

template <complex_number T>
auto imag(const stand_in<T>& z) {
    return z.imag();
}

template <complex_number T>
stand_in<T> conj(const stand_in<T>& z) {
    return assemble<T>(z.real(), -z.imag());
}

template <complex_number T>
auto norm(const stand_in<T>& z) {
    return (z.real() * z.real()) + (z.imag() * z.imag());
}

template <complex_number T>
auto abs(const stand_in<T>& z) {
    return hypot(z.real(), z.imag());
}

template <complex_number T>
auto arg(const stand_in<T>& z) {
    return atan2(z.imag(), z.real());
}

template <complex_number T>
stand_in<T> exp(const stand_in<T>& z) {
    return exp(z.real()) * assemble<T>(cos(z.imag()), sin(z.imag()));
}

template <complex_number T>
stand_in<T> log(const stand_in<T>& z) {
    return assemble<T>(log(abs(z)), arg(z));
}

template <complex_number T>
stand_in<T> sqrt(const stand_in<T>& z) {
    const auto angle = arg(z) / constant(2);
    return sqrt(abs(z)) * assemble<T>(cos(angle), sin(angle));
}

} // namespace clpp::detail
