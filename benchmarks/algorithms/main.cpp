// Times the algorithms beside their peers, and prints a line of tab-separated values for each:
// the work, the power of two, the contender, milliseconds, and the bytes of scratch memory.
#include "contender.hpp"

#include <clpp.hpp>
#include <clpp/algorithms.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <exception>
#include <filesystem>
#include <iostream>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace {

using bench::work;
using namespace std::chrono_literals;

struct entrant {
    std::string name;
    std::unique_ptr<bench::contender> way;
};

struct race {
    std::string_view name;
    work job;
    std::uint32_t mask = ~0U; ///< Of the random words.
};

constexpr std::array races{
    race{"copy", work::copy},
    race{"transform", work::transform},
    race{"reduce", work::reduce},
    race{"scan", work::scan},
    race{"copy_if", work::copy_if},
    race{"sort", work::sort},
    race{"sort_by_key", work::sort_by_key},
    race{"sort_longs", work::sort_longs},
    race{"sort_short_keys", work::sort, 0xFFFF},
    race{"sort_floats", work::sort_floats, 0xBFFF'FFFF}, // No NaN, on which the libraries differ.
};

double milliseconds(const auto& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}
        .count();
}

/// The median of warm runs: at least three, and as many as fit a third of a second. One that takes
/// longer than that is its own figure.
double time_warm(bench::contender& way, work job) {
    const auto once = [&] {
        way.reset();
        return milliseconds([&] { way.run(job); });
    };
    once();
    std::vector<double> times;
    const auto deadline = std::chrono::steady_clock::now() + 300ms;
    do {
        times.push_back(once());
    } while (
        times.front() < 300 &&
        (times.size() < 3 || (times.size() < 1001 && std::chrono::steady_clock::now() < deadline)));
    std::ranges::sort(times);
    return times[times.size() / 2];
}

/// Every result must equal the first entrant's.
void run_races(std::span<const entrant> entrants, unsigned power) {
    std::uint32_t loaded_mask = 0;
    for (const race& one : races) {
        if (std::exchange(loaded_mask, one.mask) != one.mask) {
            bench::words input(std::size_t{1} << power);
            std::mt19937 generator{power};
            std::ranges::generate(input, [&] {
                return (static_cast<std::uint32_t>(generator()) & one.mask) |
                       (one.job == work::sort_floats ? 1U << 23U : 0U);
            });
            std::ranges::for_each(entrants, [&](const entrant& each) { each.way->load(input); });
        }
        bench::words expected;
        for (const auto& [name, way] : entrants) {
            const double time = time_warm(*way, one.job);
            bench::words found = way->result(one.job);
            if (!expected.empty() && found != expected) {
                throw std::runtime_error{name + " disagrees with " + entrants.front().name +
                                         " on " + std::string{one.name}};
            }
            expected = std::move(found);
            std::cout << one.name << '\t' << power << '\t' << name << '\t' << time << '\t'
                      << way->scratch_bytes() << '\n'
                      << std::flush;
        }
    }
}

/// The first sort with an empty cache, and the same in a new object that finds the cache filled.
void time_first_calls(const clpp::queue& q) {
    const auto folder =
        std::filesystem::temp_directory_path() / ("clpp-" + std::to_string(std::random_device{}()));
    const clpp::buffer<cl_int> keys{q.get_info<CL_QUEUE_CONTEXT>(), 1 << 16};
    q.fill(keys, 1);
    for (const char* name : {"cold", "cached"}) {
        const clpp::program_cache cache{folder};
        const double time = milliseconds([&] {
            clpp::algorithms{q, cache}.sort(keys);
            q.finish();
        });
        std::cout << "first_sort\t16\t" << name << '\t' << time << "\t0\n";
    }
    std::filesystem::remove_all(folder);
}

} // namespace

int main() try {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::queue q{ctx};
    const bool is_gpu = (dev.get_info<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
    std::cout << dev.get_info<CL_DEVICE_NAME>() << '\t' << (is_gpu ? "gpu" : "cpu") << '\n';
    time_first_calls(q);
    for (const unsigned power : is_gpu ? std::vector{16U, 22U, 28U} : std::vector{24U}) {
        std::vector<entrant> entrants;
        if (power <= 24) {
            entrants.push_back({"std", bench::with_std()});
        }
#ifdef WITH_CUDA
        if (dev.has_extension("cl_nv_device_attribute_query")) {
            entrants.push_back({"CUB", bench::with_cub()});
            entrants.push_back({"Thrust", bench::with_thrust()});
        }
#endif
        entrants.push_back({"Boost.Compute", bench::with_boost(q)});
        entrants.push_back({"clpp", bench::with_clpp(q, false)});
        if (is_gpu) {
            entrants.push_back({"portable", bench::with_clpp(q, true)});
        }
        run_races(entrants, power);
    }
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
