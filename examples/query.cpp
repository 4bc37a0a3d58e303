// A database query over four columns, with a filter and several sums, in one pass over the data:
//
//     SELECT count(*), sum(quantity), sum(price * discount) FROM sales
//     WHERE day >= 365 AND day < 730 AND discount BETWEEN 5 AND 7
#include <clpp.hpp>
#include <clpp/algorithms.hpp>

#include <iostream>
#include <random>
#include <tuple>
#include <vector>

namespace views = clpp::views;

constexpr std::size_t rows = 100'000;

template <class T>
std::vector<T> random_column(unsigned seed, unsigned below) {
    std::mt19937 generator{seed};
    std::vector<T> column(rows);
    for (T& value : column) {
        value = static_cast<T>(generator() % below);
    }
    return column;
}

/// What one row adds to the three sums. It runs on the device, and on the host too.
constexpr auto terms = [](auto day, auto discount, auto quantity, auto price) {
    const auto is_wanted = day >= 365 && day < 730 && discount >= 5 && discount <= 7;
    return clpp::select(is_wanted,
                        std::tuple{1U, clpp::convert<cl_ulong>(quantity),
                                   clpp::convert<cl_ulong>(price) * discount},
                        std::tuple{0U, 0U, 0U});
};

int main() try {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::algorithms alg{clpp::queue{ctx}};

    const auto days = random_column<cl_ushort>(1, 2526);
    const auto discounts = random_column<cl_uchar>(2, 11);
    const auto quantities = random_column<cl_uchar>(3, 50);
    const auto prices = random_column<cl_uint>(4, 10'000'000);

    const auto found = alg.reduce(
        views::zip_transform(terms, clpp::make_buffer(ctx, days), clpp::make_buffer(ctx, discounts),
                             clpp::make_buffer(ctx, quantities), clpp::make_buffer(ctx, prices)));

    std::tuple<cl_uint, cl_ulong, cl_ulong> expected;
    for (std::size_t i = 0; i < rows; ++i) {
        const auto [one, items, cents] = terms(days[i], discounts[i], quantities[i], prices[i]);
        expected = {get<0>(expected) + one, get<1>(expected) + items, get<2>(expected) + cents};
    }
    const auto [sales, items, cents] = found;
    std::cout << dev.get_info<CL_DEVICE_NAME>() << ": " << sales << " sales of " << items
              << " items, with " << cents / 100 << " of discounts"
              << (found == expected ? "\n" : ", which is WRONG\n");
    return found == expected ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
