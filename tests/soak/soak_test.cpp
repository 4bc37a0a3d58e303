// Mixed operations on eight threads. CLPP_SOAK_OPERATIONS sets how many in all.
#include "support/eventually.hpp"
#include "support/fixture.hpp"

#include <atomic>
#include <cstdlib>
#include <future>
#include <iostream>
#include <random>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

std::atomic<long> live_buffers = 0;
std::atomic<long> due_callbacks = 0;

/// The heap in use, the driver's share included, where the C library tells. A sanitizer's is not
/// seen.
std::size_t heap_bytes() {
#ifdef __GLIBC__
    return mallinfo2().uordblks;
#else
    return 0;
#endif
}

/// One thread's queue, and a buffer whose elements all equal `expected_`.
class soaker {
public:
    soaker(const clpp::context& ctx, clpp::kernel add, unsigned seed)
        : ctx_{ctx}, q_{ctx}, add_{std::move(add)}, random_{seed}, values_{counted_buffer()} {
        q_.fill(values_, expected_);
    }

    /// Returns the number of wrong results.
    long run(long operations) {
        long wrong = 0;
        for (long i = 0; i < operations; ++i) {
            wrong += step() ? 0 : 1;
        }
        q_.finish();
        return wrong;
    }

private:
    static constexpr std::size_t size = 64;

    [[nodiscard]] clpp::buffer<int> counted_buffer() const {
        clpp::buffer<int> made{ctx_, size};
        ++live_buffers;
        made.on_destroy([] { --live_buffers; });
        return made;
    }

    bool step() {
        const int amount = static_cast<int>(random_() % 100);
        switch (random_() % 9) {
        case 0:
            q_.launch(clpp::kernel{add_}, clpp::range{size}, values_, amount);
            expected_ += amount;
            return true;
        case 1:
            q_.fill(values_, expected_ = amount);
            return true;
        case 2:
            q_.write(values_, std::vector(size, expected_ = amount));
            return true;
        case 3: {
            auto replacement = counted_buffer();
            q_.copy(values_, replacement);
            values_ = std::move(replacement);
            return true;
        }
        case 4:
            return q_.map(values_, CL_MAP_READ)[size - 1] == expected_;
        case 5:
            return q_.after(q_.async().marker()).read(values_).get() ==
                   std::vector(size, expected_);
        case 6:
            ++due_callbacks;
            q_.async().marker().then([] { --due_callbacks; });
            return true;
        case 7:
            return values_.get_info<CL_MEM_CONTEXT>() == ctx_;
        default:
            try {
                q_.launch(add_, clpp::range{size}, values_, 1.0);
            } catch (const clpp::argument_error&) {
                return true;
            }
            return false;
        }
    }

    clpp::context ctx_;
    clpp::queue q_;
    clpp::kernel add_;
    std::mt19937 random_;
    clpp::buffer<int> values_;
    int expected_ = 0;
};

void soak(const clpp::context& ctx, const clpp::kernel& add, long operations) {
    constexpr unsigned threads = 8;
    std::vector<std::future<long>> wrong(threads);
    for (unsigned i = 0; i < threads; ++i) {
        wrong[i] = std::async(std::launch::async,
                              [&, i] { return soaker{ctx, add, i}.run(operations / threads); });
    }
    for (auto& count : wrong) {
        CHECK(count.get() == 0);
    }
    CHECK(test::eventually([] { return live_buffers == 0 && due_callbacks == 0; }));
}

} // namespace

TEST_CASE_METHOD(test::on_device, "mixed operations on eight threads leave nothing behind") {
    SKIP_ON(not_thread_safe, dev);
    SKIP_ON(compiles_each_launch, dev);
    const char* const wanted = std::getenv("CLPP_SOAK_OPERATIONS");
    const long operations = wanted != nullptr ? std::stol(wanted) : 50'000;
    const clpp::kernel add =
        compile("kernel void add(global int* v, int n) { v[get_global_id(0)] += n; }");

    soak(ctx, add, operations / 10); // Lets the driver's own pools fill.
    const std::size_t before = heap_bytes();
    soak(ctx, add, operations);
    const std::size_t after = heap_bytes();

    std::cout << operations << " operations: the heap went from " << before << " to " << after
              << " bytes\n";
    constexpr std::size_t slack = 1 << 20;
    CHECK(after < before + slack);
}
