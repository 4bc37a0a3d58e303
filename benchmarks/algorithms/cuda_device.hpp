// The device of a stage, for the libraries that work on CUDA's memory.
#pragma once

#include "stage.hpp"

#include <cuda_runtime.h>

#include <stdexcept>

namespace bench {

inline void check(cudaError_t status) {
    if (status != cudaSuccess) {
        throw std::runtime_error{cudaGetErrorString(status)};
    }
}

class cuda_device {
public:
    template <class T>
    T* zeros(std::size_t size) {
        void* memory = nullptr;
        check(cudaMalloc(&memory, size * sizeof(T)));
        owned_.emplace_back(memory, cudaFree);
        check(cudaMemset(memory, 0, size * sizeof(T)));
        return static_cast<T*>(memory);
    }

    template <class T>
    static void write(T* into, std::span<const T> from) {
        check(cudaMemcpy(into, from.data(), from.size_bytes(), cudaMemcpyHostToDevice));
    }

    template <class T>
    static void copy(const T* from, T* into, std::size_t size) {
        check(cudaMemcpy(into, from, size * sizeof(T), cudaMemcpyDeviceToDevice));
    }

    static void read(const void* from, std::span<std::byte> into) {
        check(cudaMemcpy(into.data(), from, into.size(), cudaMemcpyDeviceToHost));
    }

    static void finish() { check(cudaDeviceSynchronize()); }

private:
    std::vector<std::shared_ptr<void>> owned_;
};

using cuda_stage = stage<cuda_device>;

} // namespace bench
