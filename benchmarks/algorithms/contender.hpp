// What a race asks of a library, and what the library hands back.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace clpp {
class queue;
} // namespace clpp

namespace bench {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

struct record {
    std::array<u32, 8> words;
};

/// The elements are `u32`, unless the name says otherwise. with_std.cpp defines each result.
enum class work : u8 {
    copy,
    transform,
    transform_bytes,
    reduce,
    reduce_bytes,
    reduce_shorts,
    reduce_floats,
    min_element,
    scan,
    scan_bytes,
    scan_longs,
    copy_if,
    copy_if_bytes,
    stable_partition,
    unique,
    reduce_by_key,
    sort,
    sort_floats,
    sort_longs,
    sort_doubles,
    sort_fractions,
    sort_by_key,
    sort_records,
    histogram,
    histogram_bytes,
    lower_bound,
    filtered_sum,
    count_hits,
    reduce_each,
    sort_each,
    inclusive_scan_by_key,
    exclusive_scan_by_key,
    merge,
    set_union,
    set_intersection,
    set_difference,
    set_symmetric_difference,
    remove_if,
    find_if,
    any_of,
    equal,
    is_sorted,
    minmax_element,
    top_k,
    nth_element,
    reduce_by_index,
    reduce_by_index_floats,
    random_floats,
    shuffle
};

constexpr u32 byte_bins = 256;
constexpr u32 word_bins = 1U << 20U;
constexpr u32 seed = 7;

/// Makes one number of the two indices that `minmax_element` finds.
constexpr u64 both_places(auto least, auto greatest) {
    return (static_cast<u64>(least) << 32U) | static_cast<u64>(greatest);
}

/// An input on the host, whose type follows from the work.
struct column {
    std::shared_ptr<const void> elements;
    std::size_t size = 0;
};

struct task {
    work job;
    u32 size;
    std::vector<column> inputs;
    u32 output_size; ///< The number of bins, or of the largest elements that are wanted.

    /// The second input holds their offsets.
    [[nodiscard]] u32 segments() const { return static_cast<u32>(inputs.at(1).size - 1); }
};

/// A library's way to do one task, with all its memory made.
struct attempt {
    struct output {
        std::size_t size;
        std::size_t element_bytes;
        /// Fills the span from the front of the output.
        std::function<void(std::span<std::byte>)> read;
    };

    /// Restores what a run has changed, and waits.
    std::function<void()> reset;
    /// Does the work and waits. It returns the bits of a sum, a count or an index, or else 0.
    std::function<u64()> run;
    std::vector<output> outputs;
    /// The memory that the library needs besides, where that is known.
    std::function<std::size_t()> scratch_bytes = [] { return std::size_t{0}; };
};

struct contender {
    std::string name;
    /// Gives NULL if the library does not offer the work. The task outlives the attempt.
    std::function<std::shared_ptr<attempt>(const task&)> prepare;
};

contender with_std();
contender with_cub();
contender with_thrust();
contender with_curand();
contender with_boost(const clpp::queue& q);
/// The first takes the device as it is. On a GPU, the others take it for a lesser one.
std::vector<contender> with_clpp(const clpp::queue& q, bool is_gpu);
/// Gives an action that sorts with a new object, which caches its programs in the folder.
std::function<void()> first_sort(const clpp::queue& q, const std::filesystem::path& folder);

} // namespace bench
