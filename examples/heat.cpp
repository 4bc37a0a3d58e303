// Lets heat spread over a plate whose edge is kept cold, with a stencil of five points.
#include <clpp.hpp>
#include <clpp/algorithms.hpp>

#include <cmath>
#include <iostream>
#include <numbers>
#include <utility>

namespace views = clpp::views;

constexpr int side = 63;
constexpr int steps = 50;
constexpr float rate = 0.2F;

int main() try {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::algorithms alg{clpp::queue{ctx}};

    const auto cells = views::cartesian_product(views::iota(1, side + 1), views::iota(1, side + 1));
    // Half a sine wave in each direction keeps its shape, so the exact result is known.
    const auto hill = cells | views::transform([](auto cell) {
                          const auto [row, column] = cell;
                          return sinpi(row / (side + 1.0F)) * sinpi(column / (side + 1.0F));
                      });
    clpp::buffer<float> now = alg.to_buffer(hill);
    clpp::buffer<float> next{ctx, now.size()};

    const auto spread = [&](auto cell) {
        const auto at = [&](auto row, auto column) {
            const auto is_inside = row >= 1 && row <= side && column >= 1 && column <= side;
            return clpp::select(is_inside, clpp::lookup(now, ((row - 1) * side) + column - 1),
                                0.0F);
        };
        const auto [y, x] = cell;
        const auto own = at(y, x);
        return own +
               (rate * (at(y - 1, x) + at(y + 1, x) + at(y, x - 1) + at(y, x + 1) - (4 * own)));
    };
    for (int step = 0; step < steps; ++step) {
        alg.transform(cells, next, spread);
        std::swap(now, next);
    }

    const double decay = 1 - (4 * rate * (1 - std::cos(std::numbers::pi / (side + 1))));
    const auto left = static_cast<float>(std::pow(decay, steps));
    const float error = alg.transform_reduce(
        now, hill, 0.0F, [](auto a, auto b) { return max(a, b); },
        [left](auto found, auto first) { return abs(found - (left * first)); });
    const bool right = error < 1e-4F;
    std::cout << dev.get_info<CL_DEVICE_NAME>() << ": after " << steps << " steps, " << left
              << " of the heat is left, to within " << error
              << (right ? "\n" : ", which is WRONG\n");
    return right ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
