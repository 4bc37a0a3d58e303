// Staging that is not forced needs a device with memory of its own, as the fake one has.
#include "with_fake.hpp"

#include <clpp/staging.hpp>

TEST_CASE_METHOD(fake::on_fake_device, "downloads that no thread helps with become plain reads") {
    const clpp::buffer<int> source{ctx, 200'000};
    const auto is_staged = [&](const clpp::staging& stage, std::size_t size) {
        driver.calls.clear();
        CHECK(stage.read(source.part(0, size)).size() == size);
        return calls_of("clEnqueueReadBuffer") > 1;
    };
    const clpp::staging alone{q, {.chunk_bytes = 65'536, .threads = 1, .min_bytes = 1}};
    std::string ways;
    for (int round = 0; round < 11; ++round) {
        ways += is_staged(alone, 100'000) ? 'S' : '-';
    }
    CHECK(ways == "S-S--S----S");
    CHECK(is_staged(alone, 200'000)); // A larger one leaves the threads more time.

    const clpp::staging forced{
        q, {.chunk_bytes = 65'536, .threads = 1, .min_bytes = 1, .force = true}};
    CHECK(is_staged(forced, 100'000));
    CHECK(is_staged(forced, 100'000));
}
