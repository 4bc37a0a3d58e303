// Asks every query of objects to which many do not apply. A `try_` member must throw for none.
#include "support/fixture.hpp"

#include <clpp/reflection.hpp>

#include <cstddef>

namespace {

/// Calls `ask<Name>()` for each query of `Family`, and counts those without an answer.
template <class Family>
std::size_t unanswered(const auto& ask) {
    std::size_t found = 0;
    clpp::for_each_query<Family>([&]<auto Name>(const clpp::query_row& row) {
        INFO(row.name);
        CHECK_NOTHROW(found += ask.template operator()<Name>() ? 0U : 1U);
    });
    return found;
}

template <class Family>
std::size_t unanswered_by(const auto& object) {
    return unanswered<Family>([&]<auto Name>() { return clpp::try_get_info<Name>(object); });
}

} // namespace

TEST_CASE_METHOD(test::on_device, "a host queue and plain memory decline what is not theirs") {
    CHECK(unanswered_by<clpp::queue_info>(q) > 0);
    CHECK(unanswered_by<clpp::context_info>(ctx) > 0);
    CHECK(unanswered_by<clpp::mem_info>(clpp::buffer<int>{ctx, 4}) > 0);
    CHECK(unanswered_by<clpp::mem_info>(clpp::buffer<int>{ctx, 0}) ==
          clpp::query_table<clpp::mem_info>.size());
    CHECK_ERROR(clpp::argument_error, clpp::buffer<int>{}.try_get_info<CL_MEM_SIZE>(), "empty");
    CHECK_ERROR(clpp::argument_error, clpp::queue{}.try_get_info<clpp::queue_info::size>(),
                "empty");
}

TEST_CASE_METHOD(test::on_device, "a plain image declines the queries of shared ones") {
    SKIP_IF(!dev.get_info<CL_DEVICE_IMAGE_SUPPORT>(), "the device has no images");
    const clpp::image2d<cl_float4> picture{ctx, {CL_RGBA, CL_FLOAT}, {8, 4}};
    CHECK(unanswered_by<clpp::mem_info>(picture) > 0);
    CHECK(unanswered<clpp::image_info>(
              [&]<auto Name>() { return picture.try_get_image_info<Name>(); }) > 0);
    unanswered_by<clpp::sampler_info>(clpp::sampler{ctx});
}

TEST_CASE_METHOD(test::on_device, "an event without times declines them") {
    clpp::user_event go{ctx};
    const clpp::event untimed = q.async().marker();
    untimed.wait();
    for (const clpp::event& each : {clpp::event{go}, untimed}) {
        CHECK(unanswered_by<clpp::event_info>(each) > 0);
        unanswered<clpp::profiling_info>(
            [&]<auto Name>() { return each.try_get_profiling_info<Name>(); });
    }
    go.complete();
}

TEST_CASE_METHOD(test::on_device, "a program that is not built declines what a build would give") {
    const clpp::program unbuilt{ctx, "kernel void f(global int* x) { *x = 1; }"};
    CHECK(unanswered_by<clpp::program_info>(unbuilt) > 0);
    CHECK(unbuilt.try_get_info<CL_PROGRAM_NUM_KERNELS>().value_or(0) == 0);
    unanswered<clpp::program_build_info>(
        [&]<auto Name>() { return unbuilt.try_get_build_info<Name>(dev); });
}

TEST_CASE_METHOD(test::on_device, "a kernel declines queries but not mistakes") {
    const clpp::kernel code = compile("kernel void f(global int* x) { *x = 1; }");
    unanswered_by<clpp::kernel_info>(code);
    CHECK(unanswered<clpp::kernel_work_group_info>(
              [&]<auto Name>() { return code.try_get_work_group_info<Name>(dev); }) > 0);
    unanswered<clpp::kernel_sub_group_info>([&]<auto Name>() {
        if constexpr (clpp::detail::takes_inputs(Name, 0)) {
            return code.try_get_sub_group_info<Name>(dev);
        } else {
            return code.try_get_sub_group_info<Name>(dev, 1);
        }
    });
    CHECK_ERROR(clpp::error, code.try_get_arg_info<CL_KERNEL_ARG_NAME>(1), "CL_INVALID_ARG_INDEX");
    CHECK_ERROR(
        clpp::argument_error,
        clpp::kernel{}.try_get_sub_group_info<clpp::kernel_sub_group_info::max_num_sub_groups>(dev),
        "empty");
}
