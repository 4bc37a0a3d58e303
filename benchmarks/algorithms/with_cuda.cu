// CUB, with its scratch memory made beforehand, and Thrust's plain calls.
#include "contender.hpp"

#include <cub/cub.cuh>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

namespace bench {
namespace {

struct is_odd {
    __device__ bool operator()(unsigned x) const { return (x & 1U) == 1U; }
};

struct triple {
    __device__ unsigned operator()(unsigned x) const { return x * 3U + 1U; }
};

class cuda_way : public contender {
public:
    void load(const words& input) override {
        source_ = input;
        keys_.resize(input.size());
        output_.resize(input.size());
    }

    void reset() override {
        thrust::sequence(output_.begin(), output_.end());
        keys_ = source_;
        cudaDeviceSynchronize();
    }

protected:
    using vector = thrust::device_vector<unsigned>;

    template <class T = unsigned>
    static T* at(vector& all) {
        return reinterpret_cast<T*>(thrust::raw_pointer_cast(all.data()));
    }

    words download(work job, const vector& all) const {
        words host(job == work::reduce ? 0 : job == work::copy_if ? answer_ : all.size());
        thrust::copy_n(all.begin(), host.size(), host.begin());
        return job == work::reduce ? words{answer_} : host;
    }

    vector source_, keys_, output_;
    unsigned answer_ = 0;
};

class cub_way final : public cuda_way {
public:
    void load(const words& input) override {
        cuda_way::load(input);
        sorted_keys_.resize(input.size());
        sorted_values_.resize(input.size());
        scratch_.resize(3 * input.size() + (1 << 20));
    }

    void run(work job) override {
        const int n = static_cast<int>(keys_.size());
        void* const scratch = at(scratch_);
        std::size_t room = scratch_.size() * sizeof(unsigned);
        switch (job) {
        case work::copy:
            cudaMemcpy(at(output_), at(keys_), n * sizeof(unsigned), cudaMemcpyDeviceToDevice);
            break;
        case work::transform:
            cub::DeviceTransform::Transform(at(keys_), at(output_), n, triple{});
            break;
        case work::reduce:
            cub::DeviceReduce::Sum(scratch, room, at(keys_), at(one_), n);
            return fetch_answer();
        case work::scan:
            cub::DeviceScan::InclusiveSum(scratch, room, at(keys_), at(output_), n);
            break;
        case work::copy_if:
            cub::DeviceSelect::If(scratch, room, at(keys_), at(output_), at(one_), n, is_odd{});
            return fetch_answer();
        case work::sort:
            cub::DeviceRadixSort::SortKeys(scratch, room, at(keys_), at(sorted_keys_), n);
            break;
        case work::sort_by_key:
            cub::DeviceRadixSort::SortPairs(scratch, room, at(keys_), at(sorted_keys_), at(output_),
                                            at(sorted_values_), n);
            break;
        case work::sort_floats:
            cub::DeviceRadixSort::SortKeys(scratch, room, at<float>(keys_), at<float>(sorted_keys_),
                                           n);
            break;
        case work::sort_longs:
            cub::DeviceRadixSort::SortKeys(scratch, room, at<std::uint64_t>(keys_),
                                           at<std::uint64_t>(sorted_keys_), n / 2);
            break;
        }
        cudaDeviceSynchronize();
    }

    words result(work job) override {
        return download(job, sorts_keys(job)            ? sorted_keys_
                             : job == work::sort_by_key ? sorted_values_
                                                        : output_);
    }

private:
    void fetch_answer() { cudaMemcpy(&answer_, at(one_), sizeof answer_, cudaMemcpyDeviceToHost); }

    vector sorted_keys_, sorted_values_, scratch_;
    vector one_ = vector(1);
};

class thrust_way final : public cuda_way {
public:
    void run(work job) override {
        const auto first = keys_.begin();
        const auto last = keys_.end();
        switch (job) {
        case work::copy:
            thrust::copy(first, last, output_.begin());
            break;
        case work::transform:
            thrust::transform(first, last, output_.begin(), triple{});
            break;
        case work::reduce:
            answer_ = thrust::reduce(first, last);
            return;
        case work::scan:
            thrust::inclusive_scan(first, last, output_.begin());
            break;
        case work::copy_if:
            answer_ = static_cast<unsigned>(
                thrust::copy_if(first, last, output_.begin(), is_odd{}) - output_.begin());
            return;
        case work::sort:
            thrust::sort(first, last);
            break;
        case work::sort_by_key:
            thrust::stable_sort_by_key(first, last, output_.begin());
            break;
        case work::sort_floats:
            thrust::sort(thrust::device, at<float>(keys_), at<float>(keys_) + keys_.size());
            break;
        case work::sort_longs:
            thrust::sort(thrust::device, at<std::uint64_t>(keys_),
                         at<std::uint64_t>(keys_) + keys_.size() / 2);
            break;
        }
        cudaDeviceSynchronize();
    }

    words result(work job) override { return download(job, sorts_keys(job) ? keys_ : output_); }
};

} // namespace

std::unique_ptr<contender> with_cub() { return std::make_unique<cub_way>(); }
std::unique_ptr<contender> with_thrust() { return std::make_unique<thrust_way>(); }

} // namespace bench
