// How the CPU time and the memory of load_source grow with the source.
#include "measure.hpp"

#include <clpp/source.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fstream>
#include <new>
#include <string>
#include <vector>

namespace {

constexpr std::size_t size_field = alignof(std::max_align_t);
std::size_t bytes_in_use = 0;
std::size_t peak_bytes = 0;

std::string function(int number) {
    const std::string n = std::to_string(1'000'000 + number);
    return "#define C" + n + " 2\nfloat f" + n + "(float x) { return x * C" + n +
           "; } // Scales.\n";
}

void write_one_file(const std::filesystem::path& folder, int scale) {
    std::ofstream file{folder / "main.cl"};
    for (int i = 0; i < 5000 * scale; ++i) {
        file << function(i);
    }
}

/// Guarded headers, each of which also includes an earlier one.
void write_many_files(const std::filesystem::path& folder, int scale) {
    std::ofstream file{folder / "main.cl"};
    for (int i = 0; i < 100 * scale; ++i) {
        file << "#include \"" << i << ".h\"\n";
        std::ofstream{folder / (std::to_string(i) + ".h")} << "#pragma once\n#include \"" << i / 2
                                                           << ".h\"\n"
                                                           << function(i);
    }
}

void measure(const char* shape, void (*write)(const std::filesystem::path&, int)) {
    for (const int scale : {1, 10, 100}) {
        const bench::scratch_folder folder;
        write(folder.path, scale);
        std::size_t size = 0;
        std::vector<double> times(9);
        const std::size_t before = peak_bytes = bytes_in_use;
        for (double& time : times) {
            const std::clock_t start = std::clock();
            size = clpp::load_source(folder.path / "main.cl").text().size();
            time = 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        }
        std::printf("%-10s x%-3d %7zu KiB of text %9.2f ms %7zu KiB at the peak\n", shape, scale,
                    size / 1024, *std::min_element(times.begin(), times.end()),
                    (peak_bytes - before) / 1024);
    }
}

} // namespace

CLPP_DETAIL_OUT_OF_LINE void* operator new(std::size_t size) {
    auto* block = static_cast<char*>(std::malloc(size + size_field));
    if (block == nullptr) {
        throw std::bad_alloc{};
    }
    std::memcpy(block, &size, sizeof size);
    peak_bytes = std::max(peak_bytes, bytes_in_use += size);
    return block + size_field;
}

CLPP_DETAIL_OUT_OF_LINE void operator delete(void* memory) noexcept {
    if (memory != nullptr) {
        char* block = static_cast<char*>(memory) - size_field;
        std::size_t size = 0;
        std::memcpy(&size, block, sizeof size);
        bytes_in_use -= size;
        std::free(block);
    }
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

int main() {
    measure("One file", write_one_file);
    measure("Many files", write_many_files);
}
