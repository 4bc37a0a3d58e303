// Multiplies a sparse matrix in compressed rows (CSR) with a vector. A few rows are very long, many
// are short and half are empty, as in the links of the web. reduce_each shares the work out evenly
// all the same, and the products of the entries are never stored.
#include <clpp.hpp>
#include <clpp/algorithms.hpp>

#include <functional>
#include <iostream>
#include <random>
#include <vector>

namespace views = clpp::views;

constexpr cl_uint size = 10'000;

/// Row `i` has the entries from `offsets[i]` up to `offsets[i + 1]`.
struct sparse_matrix {
    std::vector<cl_uint> offsets{0};
    std::vector<cl_uint> columns;
    std::vector<float> entries;
};

int main() try {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::queue q{ctx};
    const clpp::algorithms alg{q};

    // The numbers are small and whole, so that their sums are exact in any order.
    std::mt19937 generator{1};
    const auto below = [&](cl_uint limit) { return static_cast<cl_uint>(generator() % limit); };
    std::vector<float> factors(size);
    for (float& factor : factors) {
        factor = static_cast<float>(below(9)) - 4;
    }
    sparse_matrix matrix;
    std::vector<float> expected(size);
    for (cl_uint row = 0; row < size; ++row) {
        const cl_uint rank = 1 + row * 7919 % size; // Each rank comes once.
        for (cl_uint left = size / 2 / rank; left != 0; --left) {
            matrix.columns.push_back(below(size));
            matrix.entries.push_back(static_cast<float>(1 + below(9)));
            expected[row] += matrix.entries.back() * factors[matrix.columns.back()];
        }
        matrix.offsets.push_back(static_cast<cl_uint>(matrix.entries.size()));
    }

    const auto offsets = clpp::make_buffer(ctx, matrix.offsets);
    const auto columns = clpp::make_buffer(ctx, matrix.columns);
    const auto entries = clpp::make_buffer(ctx, matrix.entries);
    const auto x = clpp::make_buffer(ctx, factors);
    const clpp::buffer<float> y{ctx, size};

    const auto products =
        views::zip_transform(std::multiplies{}, entries, x | views::permute(columns));
    alg.reduce_each(products | views::segments(offsets), y);

    const bool right = q.read(y) == expected;
    std::cout << dev.get_info<CL_DEVICE_NAME>() << ": the product of " << size << " rows with "
              << entries.size() << " entries is " << (right ? "right\n" : "WRONG\n");
    return right ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
