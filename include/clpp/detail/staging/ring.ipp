// The pipeline of a staged transfer: while the device moves some chunks, the host copies others.
#pragma once

#include <clpp/detail/base/rounding.hpp>
#include <clpp/detail/event/submission.hpp>
#include <clpp/detail/memory/buffer_storage.hpp>
#include <clpp/detail/queue/buffer_calls.hpp>
#include <clpp/detail/staging/copy_team.ipp>
#include <clpp/event.hpp>
#include <clpp/pinned.hpp>
#include <clpp/queue.hpp>
#include <clpp/transfer.hpp>

#include <algorithm>
#include <span>

namespace clpp::detail {

/// `size` bytes of `whole` from `offset` on, as elements of one byte.
inline buffer_bytes some_of(buffer_bytes whole, std::size_t offset, std::size_t size) noexcept {
    whole.offset += offset;
    whole.size = size;
    whole.element_size = 1;
    return whole;
}

/// One transfer, cut into numbered chunks that take turns in the slots of the ring. However it
/// ends, no thread and no command touches host memory once it is destroyed.
class chunked_transfer {
public:
    static constexpr std::size_t slots = copy_team::slots;

    chunked_transfer(const queue& q, const buffer_bytes& device, std::span<std::byte> ring,
                     copy_team& team) noexcept
        : queue_{q}, device_{device}, ring_{ring.data()}, team_{team},
          // Nothing runs alongside the first and the last chunk, so a short transfer uses short
          // chunks. But each costs two calls of the driver, so it uses no more chunks than the
          // ring has slots.
          chunk_bytes_{(std::min)(ring.size() / slots,
                                  (std::max)(round_up(device.size / slots, grain), grain))},
          chunks_{divide_up(device.size, chunk_bytes_)} {}
    chunked_transfer(const chunked_transfer&) = delete;
    chunked_transfer& operator=(const chunked_transfer&) = delete;
    ~chunked_transfer() { team_.finish_all(); }

    // Both directions start a copy before they finish the previous one, so the team has work while
    // this thread is in the driver.

    void upload(const std::byte* host) {
        // In a long transfer the ring is reused often, so it stays in the shared cache and the
        // device reads it from there.
        copier* const copy = chunks_ > 4 * slots ? cached_copy : stream_copy;
        for (std::size_t i = 0; i <= chunks_; ++i) {
            if (i < chunks_) {
                await(i);
                team_.start(i, copy, slot(i), host + i * chunk_bytes_, size(i));
            }
            if (i > 0) {
                team_.finish(i - 1);
                send(i - 1, direction::up);
            }
        }
        for (std::size_t i = 0; i < slots; ++i) {
            await(chunks_ + i);
        }
    }

    /// Returns whether the threads have really worked side by side.
    bool download(std::byte* host) {
        for (std::size_t i = 0; i < slots && i < chunks_; ++i) {
            send(i, direction::down);
        }
        await(0); // The queue's earlier commands must not count.
        const auto start = copy_clock::now();
        const auto busy_before = team_.busy();
        for (std::size_t i = 0; i < chunks_; ++i) {
            await(i);
            team_.start(i, stream_copy, host + i * chunk_bytes_, slot(i), size(i));
            if (i > 0 && i - 1 + slots < chunks_) {
                team_.finish(i - 1);
                send(i - 1 + slots, direction::down);
            }
        }
        team_.finish_all();
        return team_.busy() - busy_before > (copy_clock::now() - start) * 5 / 4;
    }

private:
    enum class direction { up, down };

    static constexpr std::size_t grain = std::size_t{512} << 10U;

    [[nodiscard]] std::byte* slot(std::size_t chunk) const noexcept {
        return ring_ + chunk % slots * chunk_bytes_;
    }

    [[nodiscard]] std::size_t size(std::size_t chunk) const noexcept {
        return (std::min)(chunk_bytes_, device_.size - chunk * chunk_bytes_);
    }

    void send(std::size_t chunk, direction way) {
        const buffer_bytes bytes = some_of(device_, chunk * chunk_bytes_, size(chunk));
        commands_[chunk % slots] =
            dispatch::borrowing(queue_.async(), {}, [&](const submission& to) {
                if (way == direction::up) {
                    enqueue_write(to, bytes, slot(chunk), bytes.size);
                } else {
                    enqueue_read(to, bytes, slot(chunk), bytes.size);
                }
            });
        queue_.flush();
    }

    /// Waits for the last command on this chunk's slot, and throws if it failed.
    void await(std::size_t chunk) {
        if (transfer& command = commands_[chunk % slots]; command.event()) {
            command.wait();
            command = {};
        }
    }

    const queue& queue_;
    buffer_bytes device_;
    std::byte* ring_;
    copy_team& team_;
    std::size_t chunk_bytes_;
    std::size_t chunks_;
    std::array<transfer, slots> commands_;
};

/// Learns whether staging a download pays. One thread at a time is slower than the driver's own
/// read, and a host may have no cores for the helpers, or take longer to wake them than a few
/// megabytes take.
///
/// After a download that was not parallel, the next ones that are no larger are not staged. Their
/// number doubles with each such download in a row.
class download_backoff {
public:
    bool skips(std::size_t size) noexcept {
        const bool is_skipped = size <= missed_size_ && skipped_ < pause_;
        skipped_ += is_skipped ? 1 : 0;
        return is_skipped;
    }

    void note(std::size_t size, bool was_parallel) noexcept {
        constexpr unsigned longest = 64;
        if (!was_parallel) {
            missed_size_ = size;
            pause_ = std::clamp(2 * pause_, 1U, longest);
            skipped_ = 0;
        } else if (size <= missed_size_) {
            pause_ = 0;
        }
    }

private:
    std::size_t missed_size_ = 0;
    unsigned pause_ = 0;
    unsigned skipped_ = 0;
};

/// The pinned memory and the threads, which serve one transfer at a time.
///
/// A transfer that finds them in use is not staged. It must not wait, because the other transfer
/// may be waiting for a user event that this thread is to set, or may be further up this thread's
/// stack.
class staging_ring {
public:
    staging_ring(const context& ctx, std::size_t chunk_bytes, unsigned threads, bool always_stages)
        : memory_{pin<std::byte>(ctx, byte_size(chunk_bytes, copy_team::slots, "clpp::staging"))},
          team_{threads}, always_stages_{always_stages} {}

    void write(const queue& q, const buffer_bytes& into, const std::byte* host) {
        const turn mine{is_taken_};
        // An earlier command may still be filling the host memory. A plain write of the first few
        // bytes waits for exactly the commands that a plain write of them all would.
        const std::size_t head =
            mine.granted ? (std::min)(into.size, std::size_t{4096}) : into.size;
        dispatch::borrowing(q, {}, [&](const submission& to) {
            require_usable(to, into, access::write, "clEnqueueWriteBuffer");
            enqueue_write(to, some_of(into, 0, head), host, head);
        });
        if (mine.granted) {
            chunked_transfer{q, some_of(into, head, into.size - head), memory_, team_}.upload(host +
                                                                                              head);
        }
    }

    void read(const queue& q, const buffer_bytes& from, std::byte* host) {
        dispatch::borrowing(q, {}, [&](const submission& to) {
            const turn mine{is_taken_};
            if (mine.granted && (always_stages_ || !backoff_.skips(from.size))) {
                backoff_.note(from.size, chunked_transfer{q, from, memory_, team_}.download(host));
            } else {
                enqueue_read(to, some_of(from, 0, from.size), host, from.size);
            }
        });
    }

private:
    struct turn {
        explicit turn(std::atomic<bool>& flag) noexcept : is_taken{flag} {}
        turn(const turn&) = delete;
        turn& operator=(const turn&) = delete;
        ~turn() {
            if (granted) {
                is_taken = false;
            }
        }

        std::atomic<bool>& is_taken;
        bool granted = !is_taken.exchange(true);
    };

    std::atomic<bool> is_taken_{false};
    mapping<std::byte> memory_;
    copy_team team_;
    bool always_stages_;
    download_backoff backoff_; // For the thread whose turn it is.
};

} // namespace clpp::detail
