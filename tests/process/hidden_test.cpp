// A program and a library that both hide their symbols, and so could each have their own
// registries.
#include "hidden_library.hpp"
#include "support/fixture.hpp"

TEST_CASE_METHOD(test::on_device, "a library's callback hears that the program failed its event") {
    const clpp::user_event go{ctx};
    const clpp::continuation done = hidden::watch(go);
    go.fail();
    CHECK_THROWS_AS(done.wait(), clpp::error);
}

TEST_CASE_METHOD(test::on_device, "a library's exception fails the program's user event") {
    SKIP_ON(inverts_own_locks, dev);
    const clpp::user_event go{ctx};
    CHECK_THROWS_AS(hidden::unwind_past_transfer(q, go), clpp::argument_error);
    CHECK(go.status() < 0);
}
