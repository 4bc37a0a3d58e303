// Random sequences of buffer commands, compared with the same operations on vectors.
#include "support/fixture.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <span>

namespace {

// Six bytes: no size that OpenCL fills with, and one that shows bytes mistaken for elements.
using cell = std::array<cl_ushort, 3>;

class modelled_buffers : test::on_device {
public:
    explicit modelled_buffers(unsigned seed) : random_{seed} {}

    void step() {
        const std::size_t which = below(2);
        const std::size_t count = below(size + 1) >> below(6);
        const std::size_t offset = below(size - count + 1);
        const auto part = device_[which].part(offset, count);
        const auto model = std::span{host_[which]}.subspan(offset, count);
        const cell value{any(), any(), any()};
        const bool blocking = below(2) == 0;

        switch (below(5)) {
        case 0:
            std::ranges::generate(model, [&] { return cell{any(), any(), any()}; });
            blocking ? q.write(part, model) : q.async().write(part, model).wait();
            break;
        case 1:
            std::ranges::fill(model, value);
            blocking ? q.fill(part, value) : q.async().fill(part, value).wait();
            break;
        case 2: {
            const std::size_t from = below(size - count + 1);
            std::ranges::copy(std::span{host_[1 - which]}.subspan(from, count), model.begin());
            q.copy(device_[1 - which].part(from, count), part);
            break;
        }
        case 3: {
            const auto mapped = blocking ? q.map(part) : q.async().map(part).get();
            REQUIRE(std::ranges::equal(mapped, model));
            std::ranges::reverse(mapped);
            std::ranges::reverse(model);
            break;
        }
        default:
            REQUIRE(
                std::ranges::equal(blocking ? q.read(part) : q.async().read(part).get(), model));
        }
    }

    void compare() const {
        CHECK(q.read(device_[0]) == host_[0]);
        CHECK(q.read(device_[1]) == host_[1]);
    }

private:
    static constexpr std::size_t size = 257;

    std::size_t below(std::size_t limit) { return random_() % limit; }
    cl_ushort any() { return static_cast<cl_ushort>(random_()); }

    std::mt19937 random_;
    std::array<std::vector<cell>, 2> host_{std::vector<cell>(size), std::vector<cell>(size)};
    std::array<clpp::buffer<cell>, 2> device_{clpp::make_buffer(ctx, host_[0]),
                                              clpp::make_buffer(ctx, host_[1])};
};

} // namespace

TEST_CASE("random buffer commands agree with a model") {
    for (unsigned seed = 1; seed <= 5; ++seed) {
        CAPTURE(seed);
        modelled_buffers buffers{seed};
        for (int i = 0; i < 400; ++i) {
            buffers.step();
        }
        buffers.compare();
    }
}
