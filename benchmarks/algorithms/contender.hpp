// One library's way to do each piece of work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace clpp {
class queue;
} // namespace clpp

namespace bench {

/// All take the same words. `sort_floats` reads them as floats, and `sort_longs` in pairs.
enum class work : std::uint8_t {
    copy,
    transform,
    reduce,
    scan,
    copy_if,
    sort,
    sort_by_key,
    sort_floats,
    sort_longs
};

using words = std::vector<std::uint32_t>;

class contender {
public:
    contender() = default;
    contender(const contender&) = delete;
    contender& operator=(const contender&) = delete;
    virtual ~contender() = default;

    /// Takes the input, and makes all buffers.
    virtual void load(const words& input) = 0;
    /// Restores what a run has changed. The values of `sort_by_key` are the indices.
    virtual void reset() = 0;
    /// Returns when the work is done, and a sum or a count is on the host.
    virtual void run(work job) = 0;
    /// The output, the sum, or for `sort_by_key` the values.
    virtual words result(work job) = 0;
    /// The memory that it keeps between calls.
    [[nodiscard]] virtual std::size_t scratch_bytes() const { return 0; }
};

std::unique_ptr<contender> with_clpp(const clpp::queue& q, bool is_portable);
std::unique_ptr<contender> with_boost(const clpp::queue& q);
std::unique_ptr<contender> with_std();
std::unique_ptr<contender> with_cub();
std::unique_ptr<contender> with_thrust();

constexpr bool sorts_keys(work job) {
    return job == work::sort || job == work::sort_floats || job == work::sort_longs;
}

} // namespace bench
