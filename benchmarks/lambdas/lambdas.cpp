// Times lambdas without captures beside the same OpenCL C, and the builds of longer and longer
// ones.
#include <clpp.hpp>
#include <clpp/algorithms.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <exception>
#include <iomanip>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

namespace {

namespace views = clpp::views;

struct bench {
    clpp::device dev = clpp::default_device();
    clpp::context ctx{dev};
    clpp::queue q{ctx};
    clpp::algorithms alg{q};
    bool is_gpu = (dev.get_info<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
    cl_uint size = is_gpu ? 1U << 26U : 1U << 22U;

    [[nodiscard]] double milliseconds(const auto& work) const {
        const auto start = std::chrono::steady_clock::now();
        work();
        q.finish();
        return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}
            .count();
    }

    /// `body` computes `y` of `x`. The two take turns, and each has the median of its runs.
    template <class T>
    void race(const char* name, const std::string& body, const auto& lambda) const {
        const std::string type{clpp::type_name<T>};
        // The options make both round alike.
        const clpp::kernel plain{
            clpp::program{ctx, "#pragma OPENCL FP_CONTRACT OFF\nkernel void k(global const " +
                                   type + "* in, global " + type + "* out, uint n) {\n" +
                                   "const size_t i = get_global_id(0); if (i >= n) return;\n" +
                                   type + " x = in[i], y; " + body + " out[i] = y; }"}
                .build("-cl-fp32-correctly-rounded-divide-sqrt"),
            "k"};
        const auto in = alg.to_buffer(views::iota(0U, size) | views::transform([](auto i) {
                                          const auto bits = i * 2654435761U;
                                          if constexpr (std::floating_point<T>) {
                                              return clpp::convert<T>(bits >> 8U) * 0x1p-24F;
                                          } else {
                                              return clpp::convert<T>(bits);
                                          }
                                      }));
        const clpp::buffer<T> ours{ctx, size};
        const clpp::buffer<T> theirs{ctx, size};
        std::vector<double> with_lambda;
        std::vector<double> with_text;
        for (int run = 0; run < 15; ++run) {
            with_lambda.push_back(milliseconds([&] { alg.transform(in, ours, lambda); }));
            with_text.push_back(
                milliseconds([&] { q.launch(plain, clpp::at_least(size), in, theirs, size); }));
        }
        if (alg.count_if(views::zip(ours, theirs), [](auto both) {
                const auto [a, b] = both;
                return max(a, b) - min(a, b) > max(a, b) / 1000;
            }) != 0) {
            throw std::runtime_error{std::string{"the results differ for "} + name};
        }
        std::ranges::sort(with_lambda);
        std::ranges::sort(with_text);
        std::cout << std::setw(24) << name << std::setw(10) << with_lambda[7] << std::setw(10)
                  << with_text[7] << std::setw(8) << with_lambda[7] / with_text[7] << '\n';
    }

    /// The first call of a lambda that no driver has in its cache.
    [[nodiscard]] double time_build(cl_uint rounds) const {
        const auto numbers = q.filled(100, 9U);
        const cl_uint unseen = std::random_device{}();
        const clpp::function<cl_uint(cl_uint)> salt{"salt", "uint salt(uint x) { return x + " +
                                                                std::to_string(unseen) + "U; }"};
        return milliseconds([&] {
            alg.transform(numbers, numbers, [&](auto x) {
                for (cl_uint k = 0; k < rounds; ++k) {
                    x = (x ^ (x >> 7U)) * ((2 * k) + 1);
                }
                return salt(x);
            });
        });
    }
};

void race_all(const bench& on) {
    on.race<cl_uint>("a product and a sum", "y = x * 3U + 1U;",
                     [](auto x) { return (x * 3U) + 1U; });
    on.race<cl_uchar>("bytes", "y = x / 3 + 1;", [](auto x) { return (x / 3) + 1; });
    on.race<cl_uint>("divisions", "y = x / 10U % 7U + x % 1000U;",
                     [](auto x) { return (x / 10U % 7U) + (x % 1000U); });
    on.race<float>("sin and exp", "y = sin(x) * exp(-x) + 2.0f;",
                   [](auto x) { return (sin(x) * exp(-x)) + 2.0F; });
    on.race<float>("a branch", "y = x < 0.5f ? sqrt(x) : x * x;",
                   [](auto x) { return clpp::select(x < 0.5F, sqrt(x), x * x); });
    on.race<cl_uint>("52 unrolled steps",
                     "y = x; _Pragma(\"unroll\") for (uint k = 0; k < 52; ++k) "
                     "y = (y ^ (y >> 7)) * (2 * k + 1);",
                     [](auto x) {
                         for (cl_uint k = 0; k < 52; ++k) {
                             x = (x ^ (x >> 7U)) * ((2 * k) + 1);
                         }
                         return x;
                     });
    on.race<cl_uint>("a loop", "y = 0; for (; x != 0; x /= 10U) y += x % 10U;", [](auto x) {
        return clpp::loop(
                   std::pair{x, 0U}, [](auto now) { return now.first != 0U; },
                   [](auto now) {
                       return std::pair{now.first / 10U, now.second + (now.first % 10U)};
                   })
            .second;
    });
    on.race<float>("a fold", "y = 0; for (int k = 1; k < 40; ++k) y = y * x + k;", [](auto x) {
        return clpp::fold(views::iota(1, 40), 0.0F,
                          [&](auto sum, auto k) { return (sum * x) + k; });
    });
}

} // namespace

int main() try {
    const bench on;
    std::cout << std::fixed << std::setprecision(3) << on.dev.get_info<CL_DEVICE_NAME>() << ", "
              << on.size << " elements\nms with a lambda, with OpenCL C, and their ratio\n";
    race_all(on);
    std::cout << "ms for the first call of a lambda with captures\n";
    for (const cl_uint rounds : {1U, 39U, 390U, 3900U}) {
        std::cout << std::setw(13) << 3 * rounds << " operations" << std::setw(10)
                  << static_cast<long>(on.time_build(rounds)) << '\n';
    }
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
