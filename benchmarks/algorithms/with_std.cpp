#include "contender.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <numeric>

namespace bench {
namespace {

/// On one thread.
class standard_way final : public contender {
public:
    void load(const words& input) override { source_ = input; }

    void reset() override {
        keys_ = source_;
        output_.resize(keys_.size());
        std::iota(output_.begin(), output_.end(), 0U);
    }

    void run(work job) override {
        switch (job) {
        case work::copy:
            std::ranges::copy(keys_, output_.begin());
            break;
        case work::transform:
            std::ranges::transform(keys_, output_.begin(), [](auto x) { return (x * 3U) + 1U; });
            break;
        case work::reduce:
            output_.assign(1, std::reduce(keys_.begin(), keys_.end()));
            break;
        case work::scan:
            std::inclusive_scan(keys_.begin(), keys_.end(), output_.begin());
            break;
        case work::copy_if:
            output_.erase(
                std::ranges::copy_if(keys_, output_.begin(), [](auto x) { return (x & 1U) == 1U; })
                    .out,
                output_.end());
            break;
        case work::sort:
            std::ranges::sort(keys_);
            break;
        case work::sort_by_key:
            std::ranges::stable_sort(output_, {},
                                     [&](std::uint32_t index) { return keys_[index]; });
            break;
        case work::sort_floats:
            sort_as<float>();
            break;
        case work::sort_longs:
            sort_as<std::uint64_t>();
            break;
        }
    }

    words result(work job) override { return sorts_keys(job) ? keys_ : output_; }

private:
    template <class Key>
    void sort_as() {
        std::vector<Key> typed(keys_.size() * sizeof(std::uint32_t) / sizeof(Key));
        std::memcpy(typed.data(), keys_.data(), typed.size() * sizeof(Key));
        std::ranges::sort(typed);
        std::memcpy(keys_.data(), typed.data(), typed.size() * sizeof(Key));
    }

    words source_;
    words keys_;
    words output_;
};

} // namespace

std::unique_ptr<contender> with_std() { return std::make_unique<standard_way>(); }

} // namespace bench
