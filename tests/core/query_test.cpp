#include "support/fixture.hpp"

#include <array>

namespace {

template <class Family, auto Name, class Expected>
constexpr bool answers = std::same_as<clpp::info_t<Family, Name>, Expected>;

static_assert(answers<clpp::device_info, CL_DEVICE_NAME, std::string>);
static_assert(answers<clpp::device_info, clpp::device_info::available, bool>);
static_assert(answers<clpp::device_info, CL_DEVICE_TYPE, cl_device_type>);
static_assert(answers<clpp::device_info, CL_DEVICE_MAX_WORK_ITEM_SIZES, std::vector<std::size_t>>);
static_assert(answers<clpp::device_info, clpp::device_info::numeric_version, clpp::version>);
static_assert(answers<clpp::context_info, CL_CONTEXT_DEVICES, std::vector<clpp::device>>);
static_assert(
    answers<clpp::program_info, CL_PROGRAM_BINARIES, std::vector<std::vector<std::byte>>>);
static_assert(answers<clpp::kernel_work_group_info, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                      std::array<std::size_t, 3>>);
static_assert(!clpp::query_of<CL_PLATFORM_NAME, clpp::device_info>);

} // namespace

TEST_CASE_METHOD(test::on_device, "every spelling of a query gives the C answer") {
    std::array<char, 1024> name{};
    REQUIRE(clGetDeviceInfo(dev.get(), CL_DEVICE_NAME, name.size(), name.data(), nullptr) ==
            CL_SUCCESS);
    CHECK(dev.get_info<CL_DEVICE_NAME>() == name.data());
    CHECK(dev.get_info<clpp::device_info::name>() == name.data());
    CHECK(clpp::get_info<CL_DEVICE_NAME>(dev) == name.data());
    CHECK(clpp::try_get_info<CL_DEVICE_NAME>(dev).value() == name.data());
}

TEST_CASE_METHOD(test::on_device, "strings hold no NUL", "[trailing-nuls]") {
    const clpp::kernel foo = compile("kernel void foo(global int* out) {}");
    CHECK(foo.get_info<CL_KERNEL_FUNCTION_NAME>() == "foo");
    CHECK(foo.get_arg_info<CL_KERNEL_ARG_NAME>(0) == "out");
    CHECK(foo.get_info<CL_KERNEL_PROGRAM>().kernel_names() == std::vector<std::string>{"foo"});
}

TEST_CASE("a queried handle outlives the object that it came from", "[queried-handle-lifetime]") {
    clpp::context survivor;
    {
        const test::on_device first;
        survivor = first.q.get_info<CL_QUEUE_CONTEXT>();
        CHECK(survivor == first.ctx);
    }
    const std::vector values{1, 2, 3};
    CHECK(clpp::queue{survivor}.read(clpp::make_buffer(survivor, values)) == values);
}

TEST_CASE_METHOD(test::on_device, "a NULL object comes back as an empty handle") {
    CHECK_FALSE(dev.get_info<CL_DEVICE_PARENT_DEVICE>());
    CHECK_FALSE(clpp::buffer<int>(ctx, 1).get_info<CL_MEM_ASSOCIATED_MEMOBJECT>());
}

TEST_CASE_METHOD(test::on_device, "an unsupported query is nullopt or an error with its name") {
    const clpp::event untimed = q.async().fill(clpp::buffer<int>{ctx, 1}, 0);
    untimed.wait();
    SKIP_ON(always_profiles, dev);
    CHECK_FALSE(untimed.try_get_profiling_info<CL_PROFILING_COMMAND_END>().has_value());
    CHECK_ERROR(clpp::unsupported_error, untimed.duration(), "CL_PROFILING_COMMAND_QUEUED",
                "CL_QUEUE_PROFILING_ENABLE");
}

TEST_CASE_METHOD(test::on_device, "an extension matches by its whole name") {
    CHECK(dev.has_extension("cl_khr_byte_addressable_store"));
    CHECK_FALSE(dev.has_extension("cl_khr_byte"));
    CHECK_FALSE(dev.has_extension(""));
    SKIP_ON(hides_icd, dev);
    CHECK(dev.get_info<CL_DEVICE_PLATFORM>().has_extension("cl_khr_icd"));
}

TEST_CASE_METHOD(test::on_device, "versions are unpacked and ordered") {
    STATIC_REQUIRE(clpp::version{1, 10} > clpp::version{1, 2, 5});
    CHECK(to_string(clpp::version{3, 0, 12}) == "3.0.12");
    CHECK(dev.opencl_version() >= clpp::version{1, 2});
    if (dev.opencl_version() >= clpp::version{3, 0}) {
        const clpp::version numeric = dev.get_info<clpp::device_info::numeric_version>();
        CHECK(clpp::version{numeric.major, numeric.minor} == dev.opencl_version());
        CHECK(dev.has_extension(
            dev.get_info<clpp::device_info::extensions_with_version>().at(0).name));
    }
}
