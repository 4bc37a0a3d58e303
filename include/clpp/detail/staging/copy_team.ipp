// Threads that copy host memory together: one core alone is several times slower than a GPU's bus.
#pragma once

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
        copy_(into_ + offset, from_ + offset, (std::min)(piece_bytes, size_ - offset));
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

    [[nodiscard]] bool needs_help() const noexcept { return untaken_ != 0; }

private:
    [[nodiscard]] std::size_t pieces() const noexcept {
        return (size_ + piece_bytes - 1) / piece_bytes;
    }

    // Read only by a thread that holds a piece, so never while `start` writes them.
    copier* copy_ = nullptr;
    std::byte* into_ = nullptr;
    const std::byte* from_ = nullptr;
    std::size_t size_ = 0;
    std::atomic<std::size_t> untaken_{0};
    std::atomic<std::size_t> unfinished_{0};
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

    /// Begins the copy `number`. That of `number - slots` must be finished.
    void start(std::size_t number, copier* copy, std::byte* into, const std::byte* from,
               std::size_t size) noexcept {
        jobs_[number % slots].start(copy, into, from, size);
        newest_ = number;
        if (sleepers_ != 0) {
            const std::lock_guard lock{mutex_};
            wake_.notify_one();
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
        using clock = std::chrono::steady_clock;
        for (auto last_work = clock::now(); !dismissed_;) {
            if (help_oldest()) {
                last_work = clock::now();
            } else if (clock::now() - last_work < patience) {
                std::this_thread::yield();
            } else {
                sleep();
                last_work = clock::now();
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
        lock.unlock();
        // The caller wakes only one helper, so that it can return to its own work sooner.
        wake_.notify_all();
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
