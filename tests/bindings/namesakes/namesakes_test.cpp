#include "support/fixture.hpp"

std::vector<int> audio(const clpp::context& ctx, const clpp::queue& q);
std::vector<int> video(const clpp::context& ctx, const clpp::queue& q);

TEST_CASE_METHOD(test::on_device, "two libraries with files of one name each run their own") {
    CHECK(audio(ctx, q) == std::vector{11, 11});
    CHECK(video(ctx, q) == std::vector{21, 21});
}
