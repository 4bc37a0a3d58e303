#include "verifier.hpp"

#include "mix.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <stdexcept>

namespace bench {
namespace {

bool numbers_agree(work job, u64 found, u64 expected) {
    if (job != work::reduce_floats) {
        return found == expected;
    }
    const auto as_float = [](u64 bits) { return std::bit_cast<float>(static_cast<u32>(bits)); };
    return std::abs((as_float(found) / as_float(expected)) - 1) < 1e-4F;
}

bool returns_size(work job) {
    return job == work::copy_if || job == work::copy_if_bytes || job == work::unique ||
           job == work::reduce_by_key || job == work::remove_if || job == work::set_union ||
           job == work::set_intersection || job == work::set_difference ||
           job == work::set_symmetric_difference;
}

/// Gives the outputs one after the other.
std::span<const std::byte> read(work job, const attempt& done, u64 number,
                                std::vector<std::byte>& room) {
    std::size_t used = 0;
    for (const attempt::output& each : done.outputs) {
        const std::size_t bytes =
            std::min<u64>(returns_size(job) ? number : each.size, each.size) * each.element_bytes;
        room.resize(std::max(room.size(), used + bytes));
        each.read(std::span{room}.subspan(used, bytes));
        used += bytes;
    }
    return std::span{room}.first(used);
}

template <class T>
T element(std::span<const std::byte> all, std::size_t index) {
    T value{};
    std::memcpy(&value, &all[index * sizeof(T)], sizeof(T));
    return value;
}

/// Both ends are allowed, because cuRAND leaves out 0 and the others leave out 1.
void check_uniform(std::span<const std::byte> floats) {
    const std::size_t size = floats.size() / sizeof(float);
    double sum = 0;
    float least = 1;
    float greatest = 0;
    for (std::size_t i = 0; i < size; ++i) {
        const auto x = element<float>(floats, i);
        sum += x;
        least = std::min(least, x);
        greatest = std::max(greatest, x);
    }
    const double mean = sum / static_cast<double>(size);
    const bool is_uniform = std::abs(mean - 0.5) < 1e-3 && least >= 0 && least < 1e-3F &&
                            greatest <= 1 && greatest > 1 - 1e-3F;
    if (!is_uniform) {
        throw std::runtime_error{"its numbers go from " + std::to_string(least) + " to " +
                                 std::to_string(greatest) + " with a mean of " +
                                 std::to_string(mean)};
    }
}

/// The input holds the indices, and a fair shuffle leaves one of them in its place on average.
void check_shuffled(std::span<const std::byte> indices) {
    u64 checksum = 0;
    std::size_t unmoved = 0;
    for (std::size_t i = 0; i < indices.size() / sizeof(u32); ++i) {
        const auto x = element<u32>(indices, i);
        checksum += mix(x) - mix(i);
        unmoved += x == i ? 1 : 0;
    }
    if (checksum != 0) {
        throw std::runtime_error{"its output is no permutation of the input"};
    }
    if (unmoved > 100) {
        throw std::runtime_error{"it leaves " + std::to_string(unmoved) + " elements in place"};
    }
}

} // namespace

void verifier::check(work job, const attempt& done, u64 number) {
    const auto found = read(job, done, number, number_ ? found_ : expected_);
    // Each library has random numbers of its own, so these results are judged alone.
    if (job == work::random_floats) {
        return check_uniform(found);
    }
    if (job == work::shuffle) {
        return check_shuffled(found);
    }
    // The order on either side of the chosen element is free.
    if (job == work::nth_element) {
        number = element<u32>(found, found.size() / sizeof(u32) / 2);
    }
    if (!number_) {
        number_ = number;
        return;
    }
    if (!numbers_agree(job, number, *number_)) {
        throw std::runtime_error{"it gives " + std::to_string(number) + " instead of " +
                                 std::to_string(*number_)};
    }
    if (job != work::nth_element && !found.empty() &&
        std::memcmp(found.data(), expected_.data(), found.size()) != 0) {
        const auto place = std::ranges::mismatch(found, expected_).in1 - found.begin();
        throw std::runtime_error{"its output differs from byte " + std::to_string(place)};
    }
}

} // namespace bench
