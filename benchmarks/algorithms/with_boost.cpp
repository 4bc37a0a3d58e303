#include "contender.hpp"

#include <clpp/queue.hpp>

#include <boost/compute/algorithm.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/lambda.hpp>

namespace bench {
namespace {

namespace compute = boost::compute;

class boost_way final : public contender {
public:
    explicit boost_way(const clpp::queue& q) : q_{q.get()} {}

    void load(const words& input) override {
        source_.assign(input.begin(), input.end(), q_);
        keys_ = compute::vector<cl_uint>(input.size(), q_.get_context());
        output_ = compute::vector<cl_uint>(input.size(), q_.get_context());
    }

    void reset() override {
        compute::iota(output_.begin(), output_.end(), 0U, q_);
        compute::copy(source_.begin(), source_.end(), keys_.begin(), q_);
        q_.finish();
    }

    void run(work job) override {
        using compute::lambda::_1;
        const auto first = keys_.begin();
        const auto last = keys_.end();
        switch (job) {
        case work::copy:
            compute::copy(first, last, output_.begin(), q_);
            break;
        case work::transform:
            compute::transform(first, last, output_.begin(), (_1 * 3U) + 1U, q_);
            break;
        case work::reduce:
            compute::reduce(first, last, &sum_, q_);
            return;
        case work::scan:
            compute::inclusive_scan(first, last, output_.begin(), q_);
            break;
        case work::copy_if:
            kept_ = compute::copy_if(first, last, output_.begin(), (_1 & 1U) == 1U, q_).get_index();
            break;
        case work::sort:
            compute::sort(first, last, q_);
            break;
        case work::sort_by_key:
            compute::stable_sort_by_key(first, last, output_.begin(), q_);
            break;
        case work::sort_floats:
            sort_as<float>();
            break;
        case work::sort_longs:
            sort_as<cl_ulong>();
            break;
        }
        q_.finish();
    }

    words result(work job) override {
        if (job == work::reduce) {
            return {sum_};
        }
        words all(job == work::copy_if ? kept_ : keys_.size());
        compute::copy_n((sorts_keys(job) ? keys_ : output_).begin(), all.size(), all.begin(), q_);
        return all;
    }

private:
    template <class Key>
    void sort_as() {
        compute::sort(compute::make_buffer_iterator<Key>(keys_.get_buffer(), 0),
                      compute::make_buffer_iterator<Key>(
                          keys_.get_buffer(), keys_.size() * sizeof(cl_uint) / sizeof(Key)),
                      q_);
    }

    compute::command_queue q_;
    compute::vector<cl_uint> source_{q_.get_context()};
    compute::vector<cl_uint> keys_{q_.get_context()};
    compute::vector<cl_uint> output_{q_.get_context()};
    cl_uint sum_ = 0;
    std::size_t kept_ = 0;
};

} // namespace

std::unique_ptr<contender> with_boost(const clpp::queue& q) {
    return std::make_unique<boost_way>(q);
}

} // namespace bench
