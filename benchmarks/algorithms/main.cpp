// Times the algorithms beside their peers, and verifies every result.
//
//   bench_algorithms [RACES [CONTENDERS]]
//
// Both are regular expressions, and the name of a race ends in its power of two, as in "sort/28".
// The first contender of a race runs in any case, because the others' results must equal its own.
// So does the peer of a race whose work CUB lacks.
//
// The output has tab-separated values. The first line has the device and its kind. Each other line
// has a race, "race" if that is scored or else "extra", a contender, milliseconds, and bytes of
// scratch memory; or it has "error" and a message, and then the exit status is 1.
#include "races.hpp"
#include "verifier.hpp"

#include <clpp.hpp>

#include <algorithm>
#include <chrono>
#include <exception>
#include <filesystem>
#include <future>
#include <iostream>
#include <random>
#include <regex>

namespace bench {
namespace {

using namespace std::chrono_literals;

double milliseconds(const auto& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}
        .count();
}

struct timed_attempt {
    std::shared_ptr<attempt> way;
    double time = 0;
    u64 number = 0;

    void run_once() {
        way->reset();
        time = milliseconds([&] { number = way->run(); });
    }

    /// Takes the median of five runs, or of up to 101 if they fit a tenth of a second. Slow ones
    /// stop after a second.
    void run_warm() {
        std::vector<double> times;
        const auto start = std::chrono::steady_clock::now();
        do {
            run_once();
            times.push_back(time);
        } while (times.size() < 101 &&
                 std::chrono::steady_clock::now() - start < (times.size() < 5 ? 1000ms : 100ms));
        std::ranges::sort(times);
        time = times[times.size() / 2];
    }
};

void print_time(std::string_view race_name, bool is_scored, std::string_view who, double time,
                std::size_t scratch_bytes) {
    std::cout << race_name << '\t' << (is_scored ? "race" : "extra") << '\t' << who << '\t' << time
              << '\t' << scratch_bytes << '\n'
              << std::flush;
}

class referee {
public:
    referee(const clpp::queue& q, bool is_gpu, std::regex wanted)
        : is_gpu_{is_gpu}, wanted_{std::move(wanted)}, contenders_{with_std()} {
#ifdef WITH_CUDA
        if (q.get_info<CL_QUEUE_DEVICE>().has_extension("cl_nv_device_attribute_query")) {
            contenders_.insert(contenders_.end(), {with_cub(), with_thrust(), with_curand()});
        }
#endif
        contenders_.push_back(with_boost(q));
        std::ranges::move(with_clpp(q, is_gpu), std::back_inserter(contenders_));
    }

    /// Tells whether all results were right.
    bool run(const race& one, const std::string& name) {
        const task todo = inputs_.task_of(one);
        const std::vector<const contender*> entrants = entrants_of(one);

        // Builds and uploads take most of the time on a GPU, so all first runs go side by side
        // there. They are over before a warm run starts.
        std::vector<std::future<timed_attempt>> first_runs;
        first_runs.reserve(entrants.size());
        for (const contender* who : entrants) {
            first_runs.push_back(
                std::async(is_gpu_ ? std::launch::async : std::launch::deferred, [&todo, who] {
                    timed_attempt first{who->prepare(todo)};
                    if (first.way) {
                        first.run_once();
                    }
                    return first;
                }));
        }
        std::ranges::for_each(first_runs, &std::future<timed_attempt>::wait);

        bool is_right = true;
        results_.start_race();
        for (std::size_t i = 0; i < entrants.size(); ++i) {
            const std::string& who = entrants[i]->name;
            try {
                timed_attempt done = first_runs[i].get();
                if (!done.way) {
                    continue;
                }
                if (who != "std") {
                    done.run_warm();
                }
                print_time(name, one.is_scored, who, done.time, done.way->scratch_bytes());
                results_.check(one.job, *done.way, done.number);
            } catch (const std::exception& failure) {
                std::string reason = failure.what();
                std::ranges::replace(reason, '\n', ' ');
                std::cout << "error\t" << name << " by " << who << ": " << reason << '\n'
                          << std::flush;
                is_right = false;
            }
        }
        return is_right;
    }

private:
    [[nodiscard]] std::vector<const contender*> entrants_of(const race& one) const {
        std::vector<const contender*> entrants;
        for (const contender& who : contenders_) {
            const bool is_guest = who.name == "Thrust" || who.name == "Boost.Compute";
            const bool takes_part =
                who.name == "std" ? one.power <= 24 : !is_guest || !is_gpu_ || one.is_open;
            if (who.name == one.peer ||
                (takes_part && (entrants.empty() || std::regex_search(who.name, wanted_)))) {
                entrants.push_back(&who);
            }
        }
        return entrants;
    }

    bool is_gpu_;
    std::regex wanted_;
    std::vector<contender> contenders_;
    input_cache inputs_;
    verifier results_;
};

/// The first sort with an empty cache, and the same in a new object that finds the cache filled.
void time_first_sorts(const clpp::queue& q, std::string_view race_name) {
    const auto folder =
        std::filesystem::temp_directory_path() / ("clpp-" + std::to_string(std::random_device{}()));
    for (const char* name : {"cold", "cached"}) {
        print_time(race_name, false, name, milliseconds(first_sort(q, folder)), 0);
    }
    std::filesystem::remove_all(folder);
}

bool run_races(const std::regex& races, const std::regex& contenders) {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::queue q{ctx};
    const bool is_gpu = (dev.get_info<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
    std::cout << dev.get_info<CL_DEVICE_NAME>() << '\t' << (is_gpu ? "gpu" : "cpu") << '\n'
              << std::flush;
    if (const char* name = "first_sort/16"; std::regex_search(name, races)) {
        time_first_sorts(q, name);
    }
    referee judge{q, is_gpu, contenders};
    bool is_right = true;
    for (const race& one : races_for(is_gpu)) {
        const std::string name = std::string{one.name} + '/' + std::to_string(one.power);
        if (std::regex_search(name, races)) {
            is_right = judge.run(one, name) && is_right;
        }
    }
    return is_right;
}

} // namespace
} // namespace bench

int main(int argc, char** argv) try {
    const auto pattern = [&](int i) { return std::regex{i < argc ? argv[i] : ""}; };
    return bench::run_races(pattern(1), pattern(2)) ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
