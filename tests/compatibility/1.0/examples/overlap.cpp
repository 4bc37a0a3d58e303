// Streams an array through the device in chunks. One queue uploads, one computes and one downloads,
// so a device with copy engines does all three at once.
// Usage: overlap [elements per chunk]
#include <clpp.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <iostream>
#include <numeric>
#include <span>
#include <string>
#include <vector>

namespace {

constexpr std::size_t chunks = 12;

constexpr const char* code = R"(kernel void scramble(global uint* values) {
    uint value = values[get_global_id(0)];
    for (int round = 0; round < 8; ++round) {
        value = (value ^ (value >> 15)) * 2654435761u;
    }
    values[get_global_id(0)] = value;
})";

cl_uint scramble_on_host(cl_uint value) {
    for (int round = 0; round < 8; ++round) {
        value = (value ^ (value >> 15U)) * 2654435761U;
    }
    return value;
}

/// Room on the device for one chunk, and the commands that last used it.
struct stage {
    clpp::buffer<cl_uint> values;
    clpp::transfer uploaded{};
    clpp::transfer downloaded{};
};

void stream(const clpp::context& ctx, const clpp::kernel& scramble, std::span<const cl_uint> in,
            std::span<cl_uint> out) {
    const clpp::queue upload{ctx};
    const clpp::queue compute{ctx};
    const clpp::queue download{ctx};
    const std::size_t size = in.size() / chunks;
    std::array stages{stage{{ctx, size}}, stage{{ctx, size}}, stage{{ctx, size}}};

    for (std::size_t i = 0; i < chunks; ++i) {
        auto& [values, uploaded, downloaded] = stages[i % stages.size()];
        const auto when_free = i < stages.size() ? upload.async() : upload.after(downloaded);
        uploaded = when_free.write(values, in.subspan(i * size, size));
        const clpp::event computed =
            compute.after(uploaded).launch(scramble, clpp::range{size}, values);
        downloaded = download.after(computed).read(values, out.subspan(i * size, size));
    }
    for (const stage& last : stages) {
        last.downloaded.wait();
    }
}

} // namespace

int main(int argc, char** argv) try {
    const std::string size = argc > 1 ? argv[1] : "8192";
    if (argc > 2 || size.empty() || size.size() > 8 ||
        size.find_first_not_of("0123456789") != std::string::npos) {
        std::cerr << "Usage: overlap [elements per chunk, below 100000000]\n";
        return 2;
    }
    const clpp::context ctx{clpp::default_device()};
    const clpp::kernel scramble{clpp::program{ctx, code}.build(), "scramble"};
    std::vector<cl_uint> in(chunks * std::stoul(size));
    std::vector<cl_uint> out(in.size());
    std::iota(in.begin(), in.end(), 0U);

    const auto start = std::chrono::steady_clock::now();
    stream(ctx, scramble, in, out);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

    for (std::size_t i = 0; i < in.size(); ++i) {
        if (out[i] != scramble_on_host(in[i])) {
            std::cerr << "Wrong value at " << i << ": " << out[i] << '\n';
            return 1;
        }
    }
    std::cout << "All " << out.size() << " values are right, after " << time.count() << " ms.\n";
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
