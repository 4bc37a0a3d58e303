// Threads that copy host memory together: one core alone is several times slower than a GPU's bus.
#pragma once

#include <clpp/detail/base/rounding.hpp>
#include <clpp/detail/staging/copiers.ipp>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace clpp::detail {

using copy_clock = std::chrono::steady_clock;

/// One copy, cut into pieces that any thread may take.
class alignas(64) copy_job {
public:
    static constexpr std::size_t piece_bytes = std::size_t{128} << 10U;

    /// The previous copy must be finished.
    void start(copier* copy, std::byte* into, const std::byte* from, std::size_t size) noexcept {
        copy_ = copy;
        into_ = into;
        from_ = from;
        size_ = size;
        unfinished_ = pieces();
        untaken_ = pieces();
    }

    /// Copies one piece. False if none was left.
    bool help() noexcept {
        std::size_t left = untaken_;
        while (left != 0 && !untaken_.compare_exchange_weak(left, left - 1)) {
        }
        if (left == 0) {
            return false;
        }
        const std::size_t offset = (pieces() - left) * piece_bytes;
        const auto start = copy_clock::now();
        copy_(into_ + offset, from_ + offset, (std::min)(piece_bytes, size_ - offset));
        busy_ += (copy_clock::now() - start).count();
        --unfinished_;
        return true;
    }

    /// Copies pieces until none is left, then waits for those that other threads have taken.
    void finish() noexcept {
        while (unfinished_ != 0) {
            if (!help()) {
                std::this_thread::yield();
            }
        }
    }

    [[nodiscard]] copy_clock::duration busy() const noexcept { return copy_clock::duration{busy_}; }
    [[nodiscard]] bool needs_help() const noexcept { return untaken_ != 0; }

private:
    [[nodiscard]] std::size_t pieces() const noexcept { return divide_up(size_, piece_bytes); }

    // Read only by a thread that holds a piece, so never while `start` writes them.
    copier* copy_ = nullptr;
    std::byte* into_ = nullptr;
    const std::byte* from_ = nullptr;
    std::size_t size_ = 0;
    std::atomic<std::size_t> untaken_{0};
    std::atomic<std::size_t> unfinished_{0};
    std::atomic<copy_clock::rep> busy_{0};
};

/// Works on a few numbered copies at once, for one caller at a time. Its threads never call OpenCL.
class copy_team {
public:
    static constexpr std::size_t slots = 4;

    /// `threads` counts the caller.
    explicit copy_team(unsigned threads) {
        try {
            for (unsigned i = 1; i < threads; ++i) {
                helpers_.emplace_back([this] { serve(); });
            }
        } catch (...) {
            dismiss();
            throw;
        }
    }
    copy_team(const copy_team&) = delete;
    copy_team& operator=(const copy_team&) = delete;
    ~copy_team() { dismiss(); }

    /// How long the threads have copied so far, added up.
    [[nodiscard]] copy_clock::duration busy() const noexcept {
        copy_clock::duration sum{};
        for (const copy_job& job : jobs_) {
            sum += job.busy();
        }
        return sum;
    }

    /// Begins the copy `number`. That of `number - slots` must be finished.
    void start(std::size_t number, copier* copy, std::byte* into, const std::byte* from,
               std::size_t size) noexcept {
        jobs_[number % slots].start(copy, into, from, size);
        newest_ = number;
        if (sleepers_ != 0) {
            const std::lock_guard lock{mutex_};
            wake_.notify_all();
        }
    }

    void finish(std::size_t number) noexcept { jobs_[number % slots].finish(); }

    void finish_all() noexcept {
        for (copy_job& job : jobs_) {
            job.finish();
        }
    }

private:
    // Waking a thread takes as long as copying a chunk, so a helper spins this long before it
    // sleeps.
    static constexpr std::chrono::microseconds patience{500};

    void serve() noexcept {
        for (auto last_work = copy_clock::now(); !dismissed_;) {
            if (help_oldest()) {
                last_work = copy_clock::now();
            } else if (copy_clock::now() - last_work < patience) {
                std::this_thread::yield();
            } else {
                sleep();
                last_work = copy_clock::now();
            }
        }
    }

    bool help_oldest() noexcept {
        const std::size_t newest = newest_;
        for (std::size_t i = 1; i <= slots; ++i) {
            if (jobs_[(newest + i) % slots].help()) {
                return true;
            }
        }
        return false;
    }

    void sleep() noexcept {
        std::unique_lock lock{mutex_};
        ++sleepers_;
        wake_.wait(lock, [this] {
            return dismissed_ || std::ranges::any_of(jobs_, &copy_job::needs_help);
        });
        --sleepers_;
    }

    void dismiss() noexcept {
        {
            const std::lock_guard lock{mutex_};
            dismissed_ = true;
        }
        wake_.notify_all();
        for (std::thread& helper : helpers_) {
            helper.join();
        }
    }

    std::array<copy_job, slots> jobs_;
    std::atomic<std::size_t> newest_{0};
    std::atomic<unsigned> sleepers_{0};
    std::atomic<bool> dismissed_{false};
    std::mutex mutex_;
    std::condition_variable wake_;
    std::vector<std::thread> helpers_;
};

} // namespace clpp::detail
