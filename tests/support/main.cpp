#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#endif

#include "support/catch.hpp"

#include <iostream>

namespace {
bool skipped = false;
} // namespace

void test::note_skip(std::string_view reason) {
    std::cout << "skipped: " << reason << '\n';
    skipped = true;
}

int main(int argc, char** argv) {
    if (Catch::Session{}.run(argc, argv) != 0) {
        return 1;
    }
    return skipped ? test::skip_status : 0;
}
