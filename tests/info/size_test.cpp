// Asks the driver every query that it promises, and compares the size that it reports with that of
// the table's type.
#include "support/drivers.hpp"
#include "support/fixture.hpp"

#include <clpp/reflection.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

namespace {

using c_getter = std::function<cl_int(cl_uint, std::size_t, void*, std::size_t*)>;

template <class Function, class... Subjects>
c_getter c_call(Function* function, Subjects... subjects) {
    return [=](auto... rest) { return function(subjects..., rest...); };
}

template <class T>
concept growable = requires(T list) { list.clear(); };

/// The number of bytes that `value` was made from.
template <class T>
std::size_t wire_size(const T& value) {
    if constexpr (std::same_as<T, std::string>) {
        return value.size() + 1;
    } else if constexpr (std::same_as<T, std::vector<std::vector<std::byte>>>) {
        return value.size() * sizeof(void*);
    } else if constexpr (growable<T>) {
        // NOLINTNEXTLINE(*-sizeof-*)
        return value.size() * sizeof(typename clpp::detail::wire<typename T::value_type>::raw_type);
    } else {
        return sizeof(typename clpp::detail::wire<T>::raw_type); // NOLINT(*-sizeof-*)
    }
}

struct c_answer {
    cl_int status = CL_SUCCESS;
    std::size_t size = 0;
};

c_answer ask_in_c(const c_getter& get, const clpp::query_row& row, bool varies) {
    // A fixed size is asked with room to spare, since some drivers answer a bare probe with 0.
    std::array<cl_ulong, 32> room{};
    c_answer answer;
    answer.status = varies ? get(row.value, 0, nullptr, &answer.size)
                           : get(row.value, sizeof room, room.data(), &answer.size);
    return answer;
}

void compare_size(const clpp::query_row& row, c_answer plain, std::size_t ours) {
    INFO(row.name << " as " << row.type);
    CHECK(plain.status == CL_SUCCESS);
    if (row.type == "std::string") {
        // An empty text may lack its NUL, and any may have several.
        CHECK(std::max<std::size_t>(plain.size, 1) >= ours);
    } else {
        CHECK(plain.size == ours);
    }
}

void compare_refusal(const clpp::query_row& row, c_answer plain, const clpp::error& refusal) {
    std::cout << "refused: " << row.name << ": " << clpp::error_name(refusal.code()) << '\n';
    INFO(row.name << " as " << row.type << ", for which the driver has " << plain.size << " bytes");
    CHECK(refusal.code() == plain.status);
}

struct census : test::on_device {
    /// Checks every query of `Family` that `dev` promises; `ask<Name>()` is the typed call.
    template <class Family>
    void check_family(const c_getter& get, const auto& ask) {
        std::size_t answered = 0;
        clpp::for_each_query<Family>([&]<auto Name>(const clpp::query_row& row) {
            using type = clpp::info_t<Family, Name>;
            if (is_promised(row) && !is_broken(row)) {
                const c_answer plain = ask_in_c(get, row, growable<type>);
                try {
                    compare_size(row, plain, wire_size<type>(ask.template operator()<Name>()));
                    ++answered;
                } catch (const clpp::error& refusal) {
                    compare_refusal(row, plain, refusal);
                }
            }
        });
        std::cout << clpp::query_table<Family>[0].family << ": " << answered << " sizes compared\n";
        CHECK(answered > 0);
    }

    /// The same for the family that `object.get_info` serves.
    template <class Family>
    void check_object(const auto& object, auto* c_function) {
        check_family<Family>(c_call(c_function, object.get()),
                             [&]<auto Name>() { return clpp::get_info<Name>(object); });
    }

    const clpp::platform driver = dev.get_info<CL_DEVICE_PLATFORM>();

private:
    [[nodiscard]] bool is_promised(const clpp::query_row& row) const {
        const bool of_platform = row.family == "platform_info";
        if (row.since.starts_with("cl_")) {
            return of_platform ? driver.has_extension(row.since) : dev.has_extension(row.since);
        }
        return (of_platform ? driver.opencl_version() : dev.opencl_version()) >=
               clpp::detail::parse_version(row.since);
    }

    [[nodiscard]] bool is_broken(const clpp::query_row& row) const {
        return std::ranges::any_of(test::bug::of_queries, [&](const test::bug::query_bug& known) {
            const bool applies = known.query == row.name && known.bug.affects(dev);
            if (applies) {
                std::cout << "left out: " << row.name << ": " << known.bug.reason << '\n';
            }
            return applies;
        });
    }
};

constexpr const char* census_kernel =
    "kernel void f(global const int* in, global int* out) { *out = *in; }";

} // namespace

TEST_CASE_METHOD(census, "sizes of platform and device queries") {
    check_object<clpp::platform_info>(driver, clGetPlatformInfo);
    check_object<clpp::device_info>(dev, clGetDeviceInfo);
}

TEST_CASE_METHOD(census, "sizes of context and queue and buffer queries") {
    check_object<clpp::context_info>(ctx, clGetContextInfo);
    check_object<clpp::queue_info>(q, clGetCommandQueueInfo);
    check_object<clpp::mem_info>(clpp::buffer<int>{ctx, 4}, clGetMemObjectInfo);
}

TEST_CASE_METHOD(census, "sizes of device-side queue queries") {
    SKIP_IF(dev.opencl_version() < (clpp::version{2, 0}) ||
                dev.get_info<clpp::device_info::max_on_device_queues>() == 0,
            "the device has no device-side queues");
    const clpp::device_queue inner{ctx, dev};
    check_object<clpp::queue_info>(inner, clGetCommandQueueInfo);
}

TEST_CASE_METHOD(census, "sizes of event and profiling queries") {
    clpp::queue timed{ctx, dev, CL_QUEUE_PROFILING_ENABLE};
    clpp::buffer<int> numbers{ctx, 4};
    const clpp::event filled = timed.async().fill(numbers, 1);
    filled.wait();
    check_object<clpp::event_info>(filled, clGetEventInfo);
    check_family<clpp::profiling_info>(
        c_call(clGetEventProfilingInfo, filled.get()),
        [&]<auto Name>() { return filled.get_profiling_info<Name>(); });
}

TEST_CASE_METHOD(census, "sizes of program and kernel queries") {
    const clpp::program prog = clpp::program{ctx, census_kernel}.build();
    const clpp::kernel code{prog, "f"};
    check_object<clpp::program_info>(prog, clGetProgramInfo);
    check_family<clpp::program_build_info>(
        c_call(clGetProgramBuildInfo, prog.get(), dev.get()),
        [&]<auto Name>() { return prog.get_build_info<Name>(dev); });
    check_object<clpp::kernel_info>(code, clGetKernelInfo);
    check_family<clpp::kernel_arg_info>(c_call(clGetKernelArgInfo, code.get(), 1U),
                                        [&]<auto Name>() { return code.get_arg_info<Name>(1); });
    check_family<clpp::kernel_work_group_info>(
        c_call(clGetKernelWorkGroupInfo, code.get(), dev.get()),
        [&]<auto Name>() { return code.get_work_group_info<Name>(dev); });
}

TEST_CASE_METHOD(census, "sizes of sub-group queries") {
    SKIP_IF(!clpp::detail::has_sub_groups(dev), "the device has no sub-groups");
    const clpp::kernel code = compile(census_kernel);
    const auto get = [&](cl_uint name, std::size_t size, void* value, std::size_t* size_ret) {
        const std::size_t input = 1;
        // The one list has as many dimensions as the caller has room for.
        std::array<std::size_t, 3> dimensions{};
        return clGetKernelSubGroupInfo(code.get(), dev.get(), name, sizeof input, &input,
                                       value != nullptr ? size : sizeof dimensions,
                                       value != nullptr ? value : dimensions.data(), size_ret);
    };
    check_family<clpp::kernel_sub_group_info>(get, [&]<auto Name>() {
        if constexpr (clpp::detail::takes_inputs(Name, 0)) {
            return code.get_sub_group_info<Name>(dev);
        } else {
            return code.get_sub_group_info<Name>(dev, 1);
        }
    });
}

TEST_CASE_METHOD(census, "sizes of image and sampler queries") {
    SKIP_IF(!dev.get_info<CL_DEVICE_IMAGE_SUPPORT>(), "the device has no images");
    const clpp::image2d<cl_float4> picture{ctx, {CL_RGBA, CL_FLOAT}, {8, 4}};
    check_family<clpp::image_info>(c_call(clGetImageInfo, picture.get()),
                                   [&]<auto Name>() { return picture.get_image_info<Name>(); });
    check_object<clpp::sampler_info>(clpp::sampler{ctx}, clGetSamplerInfo);
    CHECK(picture.get_info_as<std::size_t>(clpp::image_info{CL_IMAGE_WIDTH}) == 8);
}

TEST_CASE_METHOD(census, "sizes of pipe queries") {
    SKIP_IF(!clpp::detail::has_pipes(dev), "the device has no pipes");
    const clpp::pipe<cl_int> packets{ctx, 16};
    check_family<clpp::pipe_info>(c_call(clGetPipeInfo, packets.get()),
                                  [&]<auto Name>() { return packets.get_pipe_info<Name>(); });
    CHECK(packets.get_info_as<cl_uint>(clpp::pipe_info::max_packets) == 16);
}
