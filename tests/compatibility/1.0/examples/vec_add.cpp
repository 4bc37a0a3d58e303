// Adds two vectors on the default device. Usage: vec_add [number of elements]
#include <clpp.hpp>
#include <clpp/staging.hpp>

#include <charconv>
#include <iostream>
#include <optional>
#include <string_view>
#include <vector>

namespace {

std::optional<cl_uint> parse_size(std::string_view text) {
    cl_uint size = 0;
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), size);
    return status == std::errc{} && end == text.data() + text.size() ? std::optional{size}
                                                                     : std::nullopt;
}

bool add_vectors(cl_uint n) {
    const clpp::device dev = clpp::default_device();
    const clpp::context ctx{dev};
    const clpp::queue q{ctx, dev, CL_QUEUE_PROFILING_ENABLE};
    std::cout << "Device: " << dev.get_info<CL_DEVICE_NAME>() << '\n';

    const auto prog = clpp::program{ctx, clpp::load_source(EXAMPLES_DIR "/vec_add.cl")}.build();
    const clpp::kernel add{prog, "vecAdd"};

    const clpp::buffer<float> a{ctx, n};
    const clpp::buffer<float> b{ctx, n};
    const clpp::buffer<float> c{ctx, n};
    std::vector<float> host_a(n);
    std::vector<float> host_b(n);
    for (cl_uint i = 0; i < n; ++i) {
        host_a[i] = static_cast<float>(i % 1000);
        host_b[i] = static_cast<float>(i % 777) / 2;
    }

    // Speeds up large transfers to a discrete GPU, and passes all others on to the queue.
    const clpp::staging stage{q};
    stage.write(a, host_a);
    stage.write(b, host_b);

    const clpp::range items = clpp::at_least(n / 4 + 1); // Each adds four elements.
    q.launch(add, items, a, b, c, n); // The first launch also allocates and compiles.
    const auto time = q.async().launch(add, items, a, b, c, n).duration();
    const std::vector<float> sum = stage.read(c);

    for (cl_uint i = 0; i < n; ++i) {
        if (sum[i] != host_a[i] + host_b[i]) {
            std::cerr << "Wrong sum at " << i << ": " << sum[i] << '\n';
            return false;
        }
    }
    std::cout << "All " << n << " sums are right.\n";
    if (n > 0 && time.count() > 0) {
        const auto bytes = static_cast<double>(3 * c.size_bytes());
        std::cout << "Bandwidth: " << bytes / static_cast<double>(time.count()) << " GB/s\n";
    }
    return true;
}

} // namespace

int main(int argc, char** argv) try {
    const auto size = argc > 1 ? parse_size(argv[1]) : cl_uint{1} << 20U;
    if (!size || argc > 2) {
        std::cerr << "Usage: vec_add [number of elements, from 0 to " << CL_UINT_MAX << "]\n";
        return 2;
    }
    return add_vectors(*size) ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
