// cuRAND's Philox, with its generator made beforehand.
#include "cuda_device.hpp"

#include <curand.h>

namespace bench {
namespace {

void check_curand(curandStatus_t status) {
    if (status != CURAND_STATUS_SUCCESS) {
        throw std::runtime_error{"cuRAND's status is " + std::to_string(status)};
    }
}

void set_up_curand(cuda_stage& s, const task& todo) {
    if (todo.job != work::random_floats) {
        return;
    }
    curandGenerator_t made = nullptr;
    check_curand(curandCreateGenerator(&made, CURAND_RNG_PSEUDO_PHILOX4_32_10));
    const std::shared_ptr<curandGenerator_st> philox{made, curandDestroyGenerator};
    check_curand(curandSetPseudoRandomGeneratorSeed(made, seed));
    s.time([philox, n = todo.size, out = s.result<float>(todo.size)] {
        check_curand(curandGenerateUniform(philox.get(), out, n));
    });
}

} // namespace

contender with_curand() { return make_contender("cuRAND", cuda_device{}, set_up_curand); }

} // namespace bench
