#include "contender.hpp"

#include <clpp/algorithms.hpp>
#include <clpp/detail/algorithms/tiling.ipp>

namespace bench {
namespace {

class clpp_way final : public contender {
public:
    clpp_way(clpp::queue q, const clpp::detail::device_profile& profile)
        : q_{std::move(q)}, alg_{make_algorithms(q_, profile)} {}

    void load(const words& input) override {
        const auto ctx = q_.get_info<CL_QUEUE_CONTEXT>();
        alg_.release_scratch();
        source_ = clpp::make_buffer(ctx, input);
        keys_ = {ctx, input.size()};
        output_ = {ctx, input.size()};
    }

    void reset() override {
        alg_.iota(output_);
        q_.copy(source_, keys_);
        q_.finish();
    }

    void run(work job) override {
        switch (job) {
        case work::copy:
            q_.copy(keys_, output_);
            break;
        case work::transform:
            alg_.transform(keys_, output_, [](auto x) { return (x * 3U) + 1U; });
            break;
        case work::reduce:
            sum_ = alg_.reduce(keys_);
            return;
        case work::scan:
            alg_.inclusive_scan(keys_, output_);
            break;
        case work::copy_if:
            kept_ = alg_.copy_if(keys_, output_, [](auto x) { return (x & 1U) == 1U; });
            return;
        case work::sort:
            alg_.sort(keys_);
            break;
        case work::sort_by_key:
            alg_.sort_by_key(keys_, output_);
            break;
        case work::sort_floats:
            alg_.sort(keys_.as<float>());
            break;
        case work::sort_longs:
            alg_.sort(keys_.as<cl_ulong>());
            break;
        }
        q_.finish();
    }

    words result(work job) override {
        return job == work::reduce    ? words{sum_}
               : job == work::copy_if ? q_.read(output_.part(0, kept_))
                                      : q_.read(sorts_keys(job) ? keys_ : output_);
    }

    [[nodiscard]] std::size_t scratch_bytes() const override { return alg_.scratch_bytes(); }

private:
    clpp::queue q_;
    clpp::algorithms alg_;
    clpp::buffer<cl_uint> source_;
    clpp::buffer<cl_uint> keys_;
    clpp::buffer<cl_uint> output_;
    cl_uint sum_ = 0;
    std::size_t kept_ = 0;
};

} // namespace

std::unique_ptr<contender> with_clpp(const clpp::queue& q, bool is_portable) {
    clpp::detail::device_profile profile = clpp::detail::profile_of(q.get_info<CL_QUEUE_DEVICE>());
    profile.path = is_portable ? clpp::detail::algorithm_path::portable : profile.path;
    return std::make_unique<clpp_way>(q, profile);
}

} // namespace bench
