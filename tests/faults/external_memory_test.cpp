#include "support/descriptors.hpp"
#include "sweep.hpp"

#include <clpp/external_memory.hpp>

#include <array>
#include <cstdint>

using clpp::external_handle;

namespace {

constexpr cl_image_format four_bytes{CL_RGBA, CL_UNORM_INT8};

external_handle exported() { return external_handle::opaque_fd(test::plain_descriptor()); }

cl_ulong as_property(const clpp::device& dev) {
    return reinterpret_cast<std::uintptr_t>(dev.get());
}

/// Devices that import everything. No test may leave a descriptor open.
struct with_imports : fake::with_fake {
    std::ptrdiff_t descriptors = test::open_descriptors();

    with_imports() { offer_imports({1, 0, 0}); }
    ~with_imports() {
        fake::load().finish_all();
        CHECK(test::open_descriptors() == descriptors);
    }

    void offer_imports(clpp::version semaphores) const {
        offer("cl_khr_semaphore", semaphores);
        driver.device_info[CL_DEVICE_EXTENSIONS].insert(
            0, "cl_khr_external_memory cl_khr_external_memory_opaque_fd "
               "cl_khr_external_memory_dma_buf cl_khr_external_memory_win32 "
               "cl_khr_external_semaphore_opaque_fd cl_khr_external_semaphore_sync_fd "
               "cl_khr_external_semaphore_win32 ");
    }
};

struct on_importing_device : with_imports, test::on_device {};

void draw_imported_frame(const fake::stage& s, const clpp::queue& q) {
    const clpp::semaphore ready{s.ctx, exported()};
    const auto frame = clpp::import_buffer<float>(s.ctx, exported(), 16);
    q.wait(ready);
    clpp::acquisition turn = clpp::acquire(q, frame);
    q.launch(s.scale, clpp::range{16}, frame, 2.0F);
    turn.release();
    static_cast<void>(q.async().signal(ready));
}

} // namespace

TEST_CASE_METHOD(on_importing_device, "a kind of handle may be listed without its extension") {
    constexpr cl_uint import_handle_types = 0x204F;
    constexpr cl_uint dma_buf = 0x2067;
    offer("cl_khr_external_memory", {1, 0, 0});
    driver.device_info[import_handle_types] = fake::bytes(dma_buf);
    CHECK(clpp::import_buffer<int>(ctx, external_handle::dma_buf(test::plain_descriptor()), 4));
    CHECK(driver.properties.at(0) == dma_buf);
    CHECK_ERROR(clpp::unsupported_error, clpp::import_buffer<int>(ctx, exported(), 4), "opaque_fd");
}

TEST_CASE_METHOD(on_importing_device, "no command uses imported memory outside an acquisition") {
    const auto frame = clpp::import_buffer<int>(ctx, exported(), 4);
    CHECK_ERROR(clpp::argument_error, q.fill(frame, 1), "call acquire");
    clpp::acquisition turn = clpp::acquire(q, frame);
    CHECK_ERROR(clpp::argument_error, clpp::acquire(q, frame), "acquired already");
    q.fill(frame, 1);
    turn.release();
    CHECK_ERROR(clpp::argument_error, q.read(frame), "call acquire");
}

TEST_CASE_METHOD(with_imports, "a handle closes its descriptor once, wherever it is moved") {
    const int first = test::plain_descriptor();
    const int second = test::plain_descriptor();
    {
        external_handle kept = external_handle::opaque_fd(first);
        {
            external_handle other = external_handle::dma_buf(second);
            kept = std::move(other);
            CHECK_FALSE(other); // NOLINT(bugprone-use-after-move)
        }
        CHECK_FALSE(test::is_open(first));
        CHECK(test::is_open(second));
    }
    CHECK_FALSE(test::is_open(second));
    CHECK_ERROR(clpp::argument_error, external_handle::opaque_fd(second), "is no open POSIX file");
    CHECK_ERROR(clpp::argument_error, external_handle::dma_buf(-1), "-1 is no open");
    CHECK_ERROR(clpp::argument_error, external_handle::sync_fd(-2), "-2 is no open");
    CHECK_ERROR(clpp::argument_error, external_handle::opaque_win32(nullptr), "is null");
}

TEST_CASE_METHOD(on_importing_device, "each kind of handle reaches the driver as its property") {
    using properties = std::vector<cl_ulong>;
    const auto import = [&](external_handle handle) {
        return clpp::import_buffer<const int>(ctx, std::move(handle), 4);
    };
    int descriptor = test::plain_descriptor();
    const auto number = static_cast<cl_ulong>(descriptor); // The lowest free one, each time.
    {
        const auto values = import(external_handle::opaque_fd(descriptor));
        CHECK(driver.properties == properties{0x2060, number});
        CHECK(values.get_info<CL_MEM_FLAGS>() == CL_MEM_READ_ONLY);
        CHECK(values.get_info<CL_MEM_SIZE>() == 16);
        CHECK(test::is_open(descriptor)); // It is the driver's now.
    }
    import(external_handle::dma_buf(test::plain_descriptor()));
    CHECK(driver.properties == properties{0x2067, number});
    CHECK(clpp::semaphore{ctx, exported()}.get() != nullptr);
    CHECK(driver.properties == properties{0x203D, 1, 0x2055, number});
    CHECK(clpp::semaphore{ctx, external_handle::sync_fd(-1)});
    CHECK(driver.properties == properties{0x203D, 1, 0x2058, ~cl_ulong{0}});

    const auto address = reinterpret_cast<std::uintptr_t>(&descriptor);
    import(external_handle::opaque_win32(&descriptor));
    CHECK(driver.properties == properties{0x2061, address});
    CHECK(clpp::semaphore{ctx, external_handle::opaque_win32(&descriptor)});
    CHECK(driver.properties == properties{0x203D, 1, 0x2056, address});
}

TEST_CASE_METHOD(on_importing_device, "an imported image has the shape that it was given") {
    const auto padded =
        clpp::import_image<int>(ctx, exported(), four_bytes, {5, 3}, CL_MEM_READ_ONLY, 8);
    CHECK(padded.extent() == std::array<std::size_t, 3>{5, 3, 1});
    CHECK(padded.get_image_info<CL_IMAGE_ROW_PITCH>() == 32);
    CHECK(clpp::import_image<int, CL_MEM_OBJECT_IMAGE3D>(ctx, exported(), four_bytes, {2, 3, 4})
              .size() == 24);
}

TEST_CASE_METHOD(on_importing_device, "a bad import names its cause and leaves no descriptor") {
    using clpp::argument_error, clpp::import_buffer, clpp::import_image;
    CHECK_ERROR(argument_error, import_buffer<int>(ctx, {}, 1), "external handle is empty");
    CHECK_ERROR(argument_error, import_buffer<int>({}, exported(), 1), "context is empty");
    CHECK_ERROR(argument_error, import_buffer<int>(ctx, exported(), 0), "at least one element");
    CHECK_ERROR(argument_error, import_buffer<int>(ctx, exported(), 1 << 30),
                "can allocate at once");
    CHECK_ERROR(argument_error, import_buffer<int>(ctx, external_handle::sync_fd(-1), 1),
                "a sync file holds no memory");
    CHECK_ERROR(argument_error,
                clpp::semaphore(ctx, external_handle::dma_buf(test::plain_descriptor())),
                "a dma-buf holds no semaphore");
    CHECK_ERROR(argument_error, clpp::semaphore(ctx, clpp::select_device("Other"), exported()),
                "is not among");
    CHECK_ERROR(argument_error,
                import_image<int>(ctx, exported(), four_bytes, {5, 3}, CL_MEM_READ_ONLY, 4),
                "cannot start every 4");
    // This one shows only after the driver has taken the descriptor.
    CHECK_ERROR(argument_error, import_image<short>(ctx, exported(), four_bytes, {5, 3}),
                "has 4 bytes");
    driver.version = "OpenCL 1.2 fake";
    CHECK_ERROR(clpp::unsupported_error, import_buffer<int>(ctx, exported(), 1), "OpenCL 1.2");
}

TEST_CASE_METHOD(with_imports, "in a context of several devices, an import names those it is for") {
    const clpp::device first = clpp::select_device("Integrated");
    const clpp::device second = clpp::select_device("Discrete");
    const clpp::context both{{first, second}};
    const auto named = [&](long skipped) {
        return std::vector(driver.properties.begin() + skipped, driver.properties.end());
    };
    const clpp::semaphore ready{both, second, exported()};
    CHECK(named(4) == std::vector<cl_ulong>{0x2053, as_property(second), 0});
    CHECK_ERROR(clpp::argument_error, clpp::queue(both, first).wait(ready), "Discrete graphics");
    offer_imports({0, 9, 0});
    CHECK(clpp::semaphore{both, exported()});
    CHECK(named(4) == std::vector<cl_ulong>{0x2051, as_property(first), 0});

    CHECK(clpp::import_buffer<int>(both, exported(), 1));
    CHECK(named(2).empty());
    driver.unposed_device = "Integrated graphics";
    CHECK(clpp::import_buffer<int>(both, exported(), 1));
    CHECK(named(2) == std::vector<cl_ulong>{0x2051, as_property(second), 0});
}

TEST_CASE_METHOD(on_importing_device, "a frame waits, acquires, releases, signals and flushes") {
    const clpp::semaphore ready{ctx, exported()};
    const auto frame = clpp::import_buffer<int>(ctx, exported(), 4);
    const auto commands_on = [&](const clpp::queue& target) {
        driver.calls.clear();
        target.wait(ready);
        {
            const clpp::acquisition turn = clpp::acquire(target, frame);
            target.fill(frame, 1);
        }
        target.signal(ready);
        return commands();
    };
    CHECK(commands_on(q) == "WaitSemaphoresKHR AcquireExternalMemObjectsKHR FillBuffer "
                            "ReleaseExternalMemObjectsKHR SignalSemaphoresKHR Flush");
    CHECK(commands_on({ctx, dev, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}) ==
          "WaitSemaphoresKHR BarrierWithWaitList AcquireExternalMemObjectsKHR BarrierWithWaitList "
          "FillBuffer BarrierWithWaitList ReleaseExternalMemObjectsKHR BarrierWithWaitList "
          "SignalSemaphoresKHR Flush");
}

TEST_CASE_METHOD(on_importing_device, "an acquisition releases once, wherever it is moved") {
    const std::vector pair{clpp::import_buffer<int>(ctx, exported(), 4),
                           clpp::import_buffer<int>(ctx, exported(), 4)};
    clpp::acquisition turn =
        clpp::acquire(q, pair, clpp::import_image<int>(ctx, exported(), four_bytes, {2, 2}));
    CHECK(driver.acquired == 3);
    clpp::acquisition moved = std::move(turn);
    turn = clpp::acquire(q, std::vector<clpp::memory>{});
    CHECK(driver.acquired == 3);
    moved = clpp::acquire(q, clpp::import_buffer<int>(ctx, exported(), 4));
    CHECK(driver.acquired == 1);
    moved.release();
    moved.release();
    CHECK(driver.acquired == 0);
}

TEST_CASE_METHOD(on_importing_device, "commands refuse an empty or foreign semaphore") {
    const clpp::semaphore foreign{clpp::context{dev}, exported()};
    CHECK_ERROR(clpp::argument_error, q.wait(clpp::semaphore{}), "semaphore is empty");
    CHECK_ERROR(clpp::argument_error, q.signal(clpp::semaphore{}), "semaphore is empty");
    CHECK_ERROR(clpp::argument_error, q.signal(foreign), "semaphore belongs to another context");
}

TEST_CASE_METHOD(with_imports, "a device is found by its UUID") {
    std::array<cl_uchar, 16> uuid{0xAB, 1, 2, 3};
    offer("cl_khr_device_uuid", {1, 0, 0});
    driver.device_info[static_cast<cl_uint>(clpp::device_info::uuid)] = fake::bytes(uuid);
    driver.unposed_device = "Discrete graphics";
    CHECK(clpp::device_with_uuid(uuid) == clpp::select_device("Integrated"));
    uuid.back() = 1;
    CHECK(test::check_error([&] { return clpp::device_with_uuid(uuid); }, {"ab010203-0000"}) ==
          CL_DEVICE_NOT_FOUND);
}

TEST_CASE_METHOD(with_imports, "sweep of external memory and semaphores") {
    driver.fail_with = CL_INVALID_OPERATION; // All that a function that is not found can mean.
    SWEEP(clpp::import_image<int>(s.ctx, exported(), four_bytes, {2, 2}));
    SWEEP(draw_imported_frame(s, s.q));
    SWEEP(draw_imported_frame(s, {s.ctx, s.dev, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}));
    SWEEP_ABSORBING(clpp::acquire(s.q, clpp::import_buffer<int>(s.ctx, exported(), 4)));
}
