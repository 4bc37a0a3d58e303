#pragma once

#include "programs/scratch.hpp"

#include <clpp/detail/cache/cache_folder.ipp>

#include <random>
#include <string>
#include <vector>

namespace test {

struct with_cache : with_files {
    fs::path folder = root / utf8_path("my caf\xC3\xA9") / "cache";
    clpp::cache_stats stats; ///< Those of the last `cached`.

    /// Builds with a cache of its own, as a new process would.
    template <class Code>
    clpp::program cached(const Code& code, const clpp::build_options& options = {}) {
        const clpp::program_cache cache{folder};
        clpp::program built = cache.build(ctx, code, options);
        cache.flush();
        stats = cache.stats();
        return built;
    }

    [[nodiscard]] std::vector<fs::path> entries() const {
        std::error_code no_folder;
        return {fs::directory_iterator{folder, no_folder}, {}};
    }
};

/// `bytes`, cut short or with one to three bits flipped.
inline std::string damaged(const std::string& bytes, std::mt19937& random) {
    std::string result = bytes;
    // Half of the damage goes to the header and the first fields, which are a small part.
    const std::size_t reach = random() % 2 == 0 ? 64 : bytes.size();
    if (random() % 2 == 0) {
        result.resize(random() % reach);
    }
    for (auto flips = 1 + random() % 3; result == bytes;) {
        for (auto i = flips; i != 0; --i) {
            char& victim = result[random() % reach];
            victim = static_cast<char>(victim ^ (1 << (random() % 8)));
        }
    }
    return result;
}

} // namespace test
