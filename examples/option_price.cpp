// Prices two call options by Monte Carlo, over paths of a share's price with a step for each of a
// year's 252 trading days. No random number and no path is ever stored. The first argument gives
// the number of paths.
#include <clpp.hpp>
#include <clpp/algorithms.hpp>

#include <cmath>
#include <iostream>
#include <string>
#include <tuple>
#include <utility>

namespace views = clpp::views;

constexpr unsigned days = 252;
constexpr float spot = 100;
constexpr float strike = 105;
constexpr float rate = 0.05F;
constexpr float volatility = 0.2F;

/// What the options pay after a year of these daily returns: the Asian one on the mean price, and
/// the European one on the last. The square of the latter gives the estimate's error.
constexpr auto payoffs = [](auto returns) {
    const auto next_day = [](auto so_far, auto log_return) {
        const auto price = so_far.first * exp(log_return);
        return std::pair{price, so_far.second + price};
    };
    const auto [last, sum] = clpp::fold(returns, std::pair{spot, 0.0F}, next_day);
    const auto european = max(last - strike, 0.0F);
    return std::tuple{max(sum / days - strike, 0.0F), european, european * european};
};

/// The exact price of the European option.
float black_scholes() {
    const auto chance_below = [](float x) { return std::erfc(-x / std::sqrt(2.0F)) / 2; };
    const float d = (std::log(spot / strike) + rate) / volatility + volatility / 2;
    return spot * chance_below(d) - strike * std::exp(-rate) * chance_below(d - volatility);
}

int main(int argc, char** argv) try {
    const std::size_t paths = argc > 1 ? std::stoul(argv[1]) : 1000;
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::algorithms alg{clpp::queue{ctx}};

    const clpp::normal daily{(rate - volatility * volatility / 2) / days,
                             volatility / std::sqrt(float{days})};
    const auto [asian, european, squares] = alg.reduce(
        views::random(paths * days, 1, daily) | views::chunk(days) | views::transform(payoffs));

    // A price is the mean payoff, discounted to today.
    const auto count = static_cast<float>(paths);
    const float weight = std::exp(-rate) / count;
    const float error = weight * std::sqrt(squares - european * european / count);
    const bool right =
        std::abs(weight * european - black_scholes()) < 4 * error && 0 < asian && asian < european;
    std::cout << dev.get_info<CL_DEVICE_NAME>() << ": over " << paths
              << " paths, the Asian call costs " << weight * asian << " and the European one "
              << weight * european << " +- " << error << ", against " << black_scholes()
              << " by Black-Scholes" << (right ? "\n" : ", which is WRONG\n");
    return right ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
