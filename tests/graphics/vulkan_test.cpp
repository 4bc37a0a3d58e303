#include "graphics/common_gpu.hpp"
#include "graphics/headless_vulkan.hpp"
#include "support/descriptors.hpp"
#include "support/fixture.hpp"

#include <clpp/external_memory.hpp>

#include <algorithm>
#include <optional>

using clpp::external_handle;

namespace {

constexpr std::size_t elements = 1U << 20U;
constexpr std::size_t bytes = elements * sizeof(cl_uint);
constexpr cl_image_format rgba{CL_RGBA, CL_UNORM_INT8};

struct with_vulkan {
    vulkan::instance instance;
    std::optional<common_gpu> gpu = find_common_gpu(instance);
};

/// Both APIs on one GPU, with a semaphore for each direction.
struct both_sides {
    explicit both_sides(const common_gpu& gpu) : vk{gpu.in_vulkan, bytes}, dev{gpu.in_opencl} {}
    both_sides(const both_sides&) = delete;
    both_sides& operator=(const both_sides&) = delete;
    ~both_sides() { clFinish(q.get()); }

    [[nodiscard]] external_handle handle_of(const auto& shared) const {
        return external_handle::opaque_fd(vk.export_fd(shared));
    }

    [[nodiscard]] clpp::kernel compile(const char* text) const {
        return {clpp::program{ctx, text}.build(), "k"};
    }

    [[nodiscard]] bool window_holds(const std::vector<cl_uint>& expected) const {
        return std::ranges::equal(vk.window<cl_uint>(expected.size()), expected);
    }

    /// Vulkan writes numbers, `work` adds 1 to each, and Vulkan reads them, three times over.
    void check_round_trips(const vulkan::resource& shared, const auto& work) {
        for (cl_uint first = 0; first < 30; first += 10) {
            std::ranges::copy(test::iota(elements, first), vk.window<cl_uint>(elements).begin());
            vk.upload(shared, bytes, its_uploaded);
            work();
            vk.download(shared, 0, bytes, its_computed);
            CHECK(window_holds(test::iota(elements, first + 1)));
        }
    }

    vulkan::device vk;
    VkSemaphore its_uploaded = vk.shared_semaphore();
    VkSemaphore its_computed = vk.shared_semaphore();
    clpp::device dev;
    clpp::context ctx{dev};
    clpp::queue q{ctx};
    clpp::semaphore uploaded{ctx, handle_of(its_uploaded)};
    clpp::semaphore computed{ctx, dev, handle_of(its_computed)};
};

constexpr const char* add_one = "kernel void k(global uint* v) { ++v[get_global_id(0)]; }";

} // namespace

#define NEEDS_COMMON_GPU SKIP_IF(!gpu, "no OpenCL device imports from a device of Vulkan")

TEST_CASE_METHOD(with_vulkan, "a buffer goes from Vulkan to a kernel and back") {
    NEEDS_COMMON_GPU;
    both_sides s{*gpu};
    const vulkan::resource shared = s.vk.shared_buffer(bytes);
    const auto values = clpp::import_buffer<cl_uint>(s.ctx, s.handle_of(shared), elements);
    CHECK(values.size() == elements);
    const clpp::kernel k = s.compile(add_one);
    s.check_round_trips(shared, [&] {
        s.q.wait(s.uploaded);
        clpp::acquisition turn = clpp::acquire(s.q, values);
        s.q.launch(k, clpp::range{elements}, values);
        turn.release();
        s.q.signal(s.computed);
    });
}

TEST_CASE_METHOD(with_vulkan, "semaphores give events, and a scope orders an out-of-order queue") {
    NEEDS_COMMON_GPU;
    both_sides s{*gpu};
    const clpp::queue loose{s.ctx, s.dev, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};
    const vulkan::resource shared = s.vk.shared_buffer(bytes);
    const auto values = clpp::import_buffer<cl_uint>(s.ctx, s.handle_of(shared), elements);
    const clpp::kernel k = s.compile(add_one);
    s.check_round_trips(shared, [&] {
        const clpp::event arrived = loose.async().wait(s.uploaded);
        {
            const clpp::acquisition turn = clpp::acquire(loose, values);
            loose.launch(k, clpp::range{elements}, values);
        }
        loose.after(arrived).signal(s.computed).wait();
    });
}

TEST_CASE_METHOD(with_vulkan, "an image goes from Vulkan to a kernel and back") {
    NEEDS_COMMON_GPU;
    both_sides s{*gpu};
    using enum clpp::device_info;
    const auto untiled =
        s.dev.try_get_info<external_memory_import_assume_linear_images_handle_types_khr>();
    constexpr cl_uint opaque_fd = 0x2060;
    const bool is_linear = untiled && std::ranges::count(*untiled, opaque_fd) != 0;
    const vulkan::resource shared =
        s.vk.shared_image(2048, 512, is_linear ? VK_IMAGE_TILING_LINEAR : VK_IMAGE_TILING_OPTIMAL);
    const auto picture = clpp::import_image<cl_uint>(s.ctx, s.handle_of(shared), rgba, {2048, 512});
    CHECK(picture.width() == 2048);
    const clpp::buffer<cl_uint> seen{s.ctx, elements};
    const clpp::kernel k = s.compile(R"(kernel void k(write_only image2d_t out, global uint* in) {
        const int2 at = (int2)(get_global_id(0), get_global_id(1));
        write_imagef(out, at, convert_float4(as_uchar4(in[at.y * 2048 + at.x] + 1)) / 255);
    })");
    s.check_round_trips(shared, [&] {
        s.q.wait(s.uploaded);
        {
            const clpp::acquisition turn = clpp::acquire(s.q, picture);
            s.q.copy(picture, seen);
            s.q.launch(k, clpp::range{2048, 512}, picture, seen);
            // A wrong tiling would cancel out on the way back.
            const std::vector<cl_uint> values = s.q.read(seen);
            CHECK(std::ranges::equal(values, test::iota(elements, values[0])));
        }
        s.q.signal(s.computed);
    });
}

TEST_CASE_METHOD(with_vulkan, "imports leave no descriptor open") {
    NEEDS_COMMON_GPU;
    both_sides s{*gpu};
    const vulkan::resource memory = s.vk.shared_buffer(bytes);
    const vulkan::resource image = s.vk.shared_image(256, 256, VK_IMAGE_TILING_OPTIMAL);
    const auto growth_by = [](const auto& import) {
        import(); // The driver may open files of its own at first.
        const std::ptrdiff_t before = test::open_descriptors();
        for (int i = 0; i < 10; ++i) {
            import();
        }
        return test::open_descriptors() - before;
    };
    CHECK(growth_by(
              [&] { return clpp::import_buffer<int>(s.ctx, s.handle_of(memory), elements); }) == 0);
    CHECK(growth_by([&] {
              return clpp::import_image<int>(s.ctx, s.handle_of(image), rgba, {256, 256});
          }) == 0);
    CHECK(growth_by([&] { return clpp::semaphore{s.ctx, s.handle_of(s.its_uploaded)}; }) == 0);
    CHECK(growth_by([&] {
              CHECK_ERROR(clpp::argument_error,
                          clpp::import_image<short>(s.ctx, s.handle_of(image), rgba, {256, 256}),
                          "has 4 bytes");
          }) == 0);
}

TEST_CASE_METHOD(with_vulkan, "a descriptor that the driver refuses is closed") {
    NEEDS_COMMON_GPU;
    const both_sides s{*gpu};
    int descriptor = test::plain_descriptor();
    CHECK_ERROR(clpp::error,
                clpp::import_buffer<int>(s.ctx, external_handle::opaque_fd(descriptor), 64),
                "refused to import 256 bytes");
    CHECK_FALSE(test::is_open(descriptor));
    descriptor = test::plain_descriptor();
    CHECK_ERROR(clpp::error, clpp::semaphore(s.ctx, external_handle::opaque_fd(descriptor)),
                "clCreateSemaphore");
    CHECK_FALSE(test::is_open(descriptor));
}

TEST_CASE_METHOD(with_vulkan, "a semaphore and a buffer may die before their commands") {
    NEEDS_COMMON_GPU;
    both_sides s{*gpu};
    const vulkan::resource shared = s.vk.shared_buffer(bytes);
    {
        const auto values = clpp::import_buffer<cl_uint>(s.ctx, s.handle_of(shared), elements);
        const clpp::acquisition turn = clpp::acquire(s.q, values);
        s.q.fill(values, 7U);
    }
    s.q.signal(std::exchange(s.computed, {}));
    s.vk.download(shared, 0, bytes, s.its_computed);
    CHECK(s.window_holds(std::vector<cl_uint>(elements, 7)));
}

TEST_CASE_METHOD(test::on_device,
                 "a device that cannot import says so, and the descriptor is closed") {
    SKIP_IF(dev.has_extension("cl_khr_external_memory"), "the device can import");
    int descriptor = test::plain_descriptor();
    CHECK_ERROR(clpp::unsupported_error,
                clpp::import_buffer<int>(ctx, external_handle::opaque_fd(descriptor), 64),
                "cl_khr_external_memory_opaque_fd");
    CHECK_FALSE(test::is_open(descriptor));
    descriptor = test::plain_descriptor();
    CHECK_ERROR(clpp::unsupported_error,
                clpp::semaphore(ctx, external_handle::opaque_fd(descriptor)),
                "cl_khr_external_semaphore_opaque_fd");
    CHECK_FALSE(test::is_open(descriptor));
    CHECK_ERROR(clpp::unsupported_error, clpp::acquire(q, clpp::buffer<int>{ctx, 1}),
                "cl_khr_external_memory");
}
