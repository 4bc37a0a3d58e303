#include "cache/fixture.hpp"
#include "support/drivers.hpp"

#include <array>
#include <chrono>
#include <csignal>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include <spawn.h>
#include <sys/wait.h>

extern char** environ; // macOS has no header for it.

namespace {

/// The environment as the program got it: the Khronos loader cuts OCL_ICD_FILENAMES up in place.
struct saved_environment {
    std::vector<std::string> entries;
    std::vector<char*> pointers;

    saved_environment() {
        for (char** entry = environ; *entry != nullptr; ++entry) {
            entries.emplace_back(*entry);
        }
        for (std::string& entry : entries) {
            pointers.push_back(entry.data());
        }
        pointers.push_back(nullptr);
    }
};

const saved_environment first_environment;

struct with_workers : test::with_cache {
    [[nodiscard]] pid_t start(std::string mode, unsigned number = 0) const {
        std::string program = WORKER;
        std::string path = folder.string();
        std::string digits = std::to_string(number);
        const std::array<char*, 5> arguments{program.data(), mode.data(), path.data(),
                                             digits.data(), nullptr};
        pid_t worker = 0;
        REQUIRE(posix_spawn(&worker, WORKER, nullptr, nullptr, arguments.data(),
                            first_environment.pointers.data()) == 0);
        return worker;
    }

    /// The exit status, or minus the signal.
    static int finish(pid_t worker) {
        int status = 0;
        REQUIRE(waitpid(worker, &status, 0) == worker);
        return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    }

    /// Checks that every entry is whole, and counts them.
    [[nodiscard]] int whole_entries() const {
        int count = 0;
        for (const test::fs::path& file : entries()) {
            if (clpp::detail::cache_entry entry; file.extension() == ".clpp") {
                CHECK(clpp::detail::read_entry(test::read_bytes(file), entry) == nullptr);
                ++count;
            }
        }
        return count;
    }
};

} // namespace

TEST_CASE_METHOD(with_workers, "sixteen processes fill one cache while some are killed",
                 "[concurrent-cache]") {
    // This warms the driver's own cache, so that the workers meet in ours.
    REQUIRE(finish(start("fill")) == 0);
    test::fs::remove_all(folder);

    std::vector<pid_t> workers;
    workers.reserve(16);
    for (unsigned i = 0; i < 16; ++i) {
        workers.push_back(start("fill", i));
    }
    // The first write begins when the folder appears.
    for (int waited = 0; !test::fs::exists(folder) && waited < 120'000; ++waited) {
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    for (std::size_t i = 0; i < workers.size(); i += 3) {
        kill(workers[i], SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds{i});
    }
    for (std::size_t i = 0; i < workers.size(); ++i) {
        const int status = finish(workers[i]);
        CHECK((status == 0 || (i % 3 == 0 && status == -SIGKILL)));
    }
    CHECK(whole_entries() == 3);
    CHECK(finish(start("fill")) == 0);
}

TEST_CASE_METHOD(with_workers, "a process that dies while writing leaves no half entry",
                 "[concurrent-cache]") {
    REQUIRE(finish(start("die")) == -SIGXFSZ);
    CHECK(whole_entries() == 0);
    CHECK(finish(start("global", 7)) == 0);
    CHECK(whole_entries() == 1);
}

TEST_CASE_METHOD(with_workers, "a full disk fails no build", "[unusable-cache-folder]") {
    CHECK(finish(start("full")) == 0);
    CHECK(entries().empty());
}

TEST_CASE_METHOD(with_workers, "a read-only folder fails no build", "[unusable-cache-folder]") {
    test::fs::create_directories(folder);
    test::fs::permissions(folder, test::fs::perms{0555});
    CHECK(finish(start("read-only")) == 0);
    CHECK(entries().empty());
}

TEST_CASE_METHOD(with_workers, "a global cache stores its entries and exits cleanly",
                 "[clean-exit]") {
    // A new program, so that the driver must compile at the end.
    CHECK(finish(start("global", std::random_device{}() % 1'000'000'000)) == 0);
    CHECK(whole_entries() == 1);
}

TEST_CASE_METHOD(with_workers, "any thread may exit while entries wait", "[clean-exit]") {
    SKIP_ON(unusable_at_exit, dev);
    CHECK(finish(start("thread", std::random_device{}() % 1'000'000'000)) == 0);
    CHECK(whole_entries() <= 2);
}
