#include "support/fixture.hpp"

#include <type_traits>

static_assert(std::derived_from<clpp::error, std::runtime_error>);
static_assert(std::derived_from<clpp::build_error, clpp::error>);
static_assert(std::derived_from<clpp::argument_error, clpp::error>);
static_assert(std::derived_from<clpp::unsupported_error, clpp::error>);
static_assert(std::is_nothrow_copy_constructible_v<clpp::build_error>);

TEST_CASE("every core error code has a name") {
    for (cl_int code = 0; code >= -72; --code) {
        const bool unassigned = code <= -20 && code >= -29;
        CAPTURE(code);
        CHECK(clpp::error_name(code).starts_with("CL_") != unassigned);
    }
    CHECK(clpp::error_name(CL_INVALID_VALUE) == "CL_INVALID_VALUE");
    CHECK(clpp::error_name(-1001) == "CL_PLATFORM_NOT_FOUND_KHR");
    CHECK(clpp::error_name(-9999) == "unknown error code");
}

TEST_CASE("check names the call, the code and its meaning") {
    CHECK_NOTHROW(clpp::check(CL_SUCCESS, "clFoo"));
    CHECK(test::check_error([] { clpp::check(CL_MEM_COPY_OVERLAP, "clFoo"); },
                            {"clFoo: CL_MEM_COPY_OVERLAP (-8): ", "overlap"}) ==
          CL_MEM_COPY_OVERLAP);
    CHECK_ERROR(clpp::error, clpp::check(-9999, "clFoo"), "unknown error code (-9999)");
}
