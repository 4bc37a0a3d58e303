// Counts the primes below a limit on every device of every platform at once. The devices take
// pieces as they get to them, so a faster one does more.
#include <clpp.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <iostream>
#include <vector>

namespace {

constexpr cl_uint limit = 100'000;
constexpr std::size_t primes_below_limit = 9'592;
constexpr cl_uint piece = 4'096;

constexpr const char* code =
    R"(kernel void test_primes(global uchar* is_prime, uint first, uint size) {
    const uint i = get_global_id(0);
    if (i < size) {
        const uint n = first + i;
        uchar prime = n >= 2;
        for (uint divisor = 2; prime && divisor * divisor <= n; ++divisor) {
            prime = n % divisor != 0;
        }
        is_prime[i] = prime;
    }
})";

// Devices of different platforms cannot share a context, so each has its own of everything.
class worker {
public:
    explicit worker(const clpp::device& dev) : ctx_{dev} {}

    /// Counts the primes of the piece at `first`, and then of those that `next` hands out.
    std::size_t run(cl_uint first, std::atomic<cl_uint>& next) const {
        std::size_t primes = 0;
        for (; first < limit; first = next.fetch_add(piece)) {
            const cl_uint size = std::min(piece, limit - first);
            q_.launch(test_, clpp::at_least(size), is_prime_, first, size);
            primes +=
                static_cast<std::size_t>(std::ranges::count(q_.read(is_prime_.part(0, size)), 1));
        }
        return primes;
    }

private:
    clpp::context ctx_;
    clpp::queue q_{ctx_};
    clpp::kernel test_{clpp::program{ctx_, code}.build(), "test_primes"};
    clpp::buffer<cl_uchar> is_prime_{ctx_, piece};
};

} // namespace

int main() try {
    const std::vector<clpp::device> devices = clpp::devices();
    if (devices.empty()) {
        std::cerr << "There is no OpenCL device.\n";
        return 1;
    }
    const std::vector<worker> workers(devices.begin(), devices.end());

    std::atomic<cl_uint> next = static_cast<cl_uint>(workers.size()) * piece;
    std::vector<std::future<std::size_t>> counts(workers.size());
    for (cl_uint i = 0; i < workers.size(); ++i) {
        counts[i] =
            std::async(std::launch::async, [&, i] { return workers[i].run(i * piece, next); });
    }

    std::size_t total = 0;
    for (std::size_t i = 0; i < devices.size(); ++i) {
        const std::size_t primes = counts[i].get();
        std::cout << devices[i].get_info<CL_DEVICE_NAME>() << ": " << primes << " primes\n";
        total += primes;
    }
    std::cout << "There are " << total << " primes below " << limit << ", which is "
              << (total == primes_below_limit ? "right" : "wrong") << ".\n";
    return total == primes_below_limit ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
