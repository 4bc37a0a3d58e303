#include "sweep.hpp"

#include <clpp/opengl.hpp>

#include <stdexcept>

using clpp::gl_context;

namespace {

/// An OpenGL context is current, and every device can share with it.
struct with_gl_sharing : fake::with_fake {
    int opengl = 0;

    with_gl_sharing() {
        driver.current_gl_context = &opengl;
        offer("cl_khr_gl_sharing", {1, 0, 0});
    }
};

clpp::acquisition acquire_two(const gl_context& gl, const clpp::queue& q) {
    return gl.acquire(q, gl.from_buffer<float>(1), gl.from_texture<int>(2));
}

void take_a_turn(const clpp::device& dev, cl_command_queue_properties kind) {
    const auto gl = gl_context::current(dev);
    acquire_two(gl, {gl, dev, kind}).release();
}

void leave_a_turn(const clpp::device& dev) {
    const auto gl = gl_context::current(dev);
    static_cast<void>(acquire_two(gl, clpp::queue{gl}));
}

} // namespace

TEST_CASE_METHOD(with_gl_sharing, "a context shares with the current OpenGL context, on its GPU") {
    const auto gl = gl_context::current();
    CHECK(gl.is_shared());
    CHECK(gl.devices().at(0).get_info<CL_DEVICE_NAME>() == "Integrated graphics");
    const auto number = [](const void* address) {
        return reinterpret_cast<cl_context_properties>(address);
    };
    CHECK(std::vector(driver.context_properties.begin() + 2, driver.context_properties.end()) ==
          std::vector<cl_context_properties>{0x2008, number(&opengl), 0x2009, number(&driver)});

    setenv("CLPP_DEVICE", "Accelerator", 1);
    CHECK(gl_context::current().devices().at(0) == clpp::select_device("accelerator"));
    unsetenv("CLPP_DEVICE");
}

TEST_CASE_METHOD(with_gl_sharing, "a device that cannot share gets copies") {
    SECTION("it lacks the extension, although it lists that of events") {
        offer("cl_khr_gl_event", {1, 0, 0});
        CHECK(gl_context::current().devices().at(0) == clpp::default_device());
    }
    SECTION("OpenGL runs on another GPU") { driver.gl_contexts_get = -1000; }
    SECTION("it lacks the window system") { driver.gl_contexts_get = CL_INVALID_OPERATION; }
    SECTION("it has a code of its own for that") { driver.gl_contexts_get = -9999; }
    CHECK_FALSE(gl_context::current().is_shared());
    for (const char* version : {"OpenGL ES 3.2 fake", "2.1 fake", "3.1"}) {
        driver.gl_version = version;
        CHECK_ERROR(clpp::unsupported_error, gl_context::current(), "needs desktop OpenGL 3.2",
                    version);
    }
}

TEST_CASE_METHOD(with_gl_sharing,
                 "a driver that takes any context is asked first, if that is safe") {
    driver.is_intel_gpu = true;
    const clpp::device own = clpp::select_device("Integrated graphics");
    const clpp::device another = clpp::select_device("Discrete graphics");
    CHECK_FALSE(gl_context::current().is_shared());
    CHECK_FALSE(gl_context::current(own).is_shared());
    CHECK(calls_of("clGetGLContextInfoKHR") == 0);

    REQUIRE(dlopen(FAKE_DRIVER, RTLD_NOW | RTLD_GLOBAL) != nullptr);
    CHECK(gl_context::current().is_shared());
    CHECK(gl_context::current(own).is_shared());
    CHECK_FALSE(gl_context::current(another).is_shared());
}

TEST_CASE_METHOD(with_gl_sharing, "unwinding fails a user event before a release can block on it") {
    offer("cl_khr_gl_sharing cl_khr_gl_event", {1, 0, 0});
    driver.gl_release_blocks = true;
    const auto gl = gl_context::current();
    const clpp::queue q{gl};
    const clpp::user_event go{gl};
    const auto unwind = [&] {
        const clpp::acquisition turn = acquire_two(gl, q);
        q.after(go).barrier();
        throw std::runtime_error{"unwind"};
    };
    CHECK_THROWS_WITH(unwind(), "unwind");
    CHECK(go.status() < 0);
}

TEST_CASE_METHOD(with_gl_sharing, "no command uses OpenGL's objects outside an acquisition") {
    SECTION("shared") {}
    SECTION("by copying") { offer("cl_khr_fp64", {1, 0, 0}); }
    const auto gl = gl_context::current();
    const clpp::queue q{gl};
    const clpp::kernel scale{clpp::program{gl, "any text"}.build(), "scale"};
    const auto vertices = gl.from_buffer<float>(1);
    const auto texture = gl.from_texture<int>(2);
    for (int frame = 0; frame < 2; ++frame) {
        CHECK_ERROR(clpp::argument_error, q.launch(scale, clpp::range{1}, vertices, 2.0F),
                    "\"data\"", "call acquire");
        CHECK_ERROR(clpp::argument_error, q.fill(vertices.slice(0, 4), 0), "call acquire");
        CHECK_ERROR(clpp::argument_error, q.read(texture), "call acquire");
        const clpp::acquisition turn = gl.acquire(q, vertices, texture);
        q.launch(scale, clpp::range{1}, vertices, 2.0F);
        CHECK(q.read(texture).size() == 16);
    }
}

TEST_CASE_METHOD(with_gl_sharing, "shared objects are typed, and checked against their types") {
    using properties = std::vector<cl_ulong>;
    driver.gl_version = "OpenGL ES 3.0"; // Only copies need more.
    const auto gl = gl_context::current();
    CHECK(gl.from_buffer<float>(7).size() == 16);
    CHECK(driver.properties == properties{7});
    CHECK(gl.from_buffer<const float>(7).get_info<CL_MEM_FLAGS>() == CL_MEM_READ_ONLY);
    CHECK(gl.from_texture<int>(8).size() == 16);
    CHECK(driver.properties == properties{8, 0x0DE1, 0});
    CHECK(gl.from_texture<int, CL_MEM_OBJECT_IMAGE3D>(8, CL_MEM_READ_ONLY, 2).size() == 64);
    CHECK(driver.properties == properties{8, 0x806F, 2});
    constexpr unsigned cube_face = 0x8515;
    CHECK(gl.from_texture<int>(8, CL_MEM_READ_WRITE, 0, cube_face));
    CHECK(driver.properties == properties{8, cube_face, 0});
    CHECK(gl.from_renderbuffer<int>(9, CL_MEM_WRITE_ONLY).get_info<CL_MEM_FLAGS>() ==
          CL_MEM_WRITE_ONLY);
    CHECK(calls_of("clCreateFromGLRenderbuffer") == 1);

    CHECK_ERROR(clpp::error, gl.from_buffer<int>(0), "CL_INVALID_GL_OBJECT", "OpenGL's buffer 0");
    CHECK_ERROR(clpp::argument_error, (gl.from_buffer<std::array<int, 3>>(7)), "no whole number");
    CHECK_ERROR(clpp::argument_error, gl.from_texture<short>(8), "has 4 bytes");
    CHECK_ERROR(clpp::argument_error, gl.from_texture<int>(8, CL_MEM_READ_WRITE, 0, 0x806F),
                "is no image2d");
}

TEST_CASE_METHOD(with_gl_sharing, "each side finishes before the other begins") {
    const auto gl = gl_context::current();
    const clpp::queue q{gl};
    driver.calls.clear();
    clpp::acquisition turn = acquire_two(gl, q);
    CHECK(driver.acquired == 2);
    REQUIRE(driver.calls_before_gl_finish >= 0);
    CHECK(driver.calls.at(static_cast<std::size_t>(driver.calls_before_gl_finish)) ==
          "clEnqueueAcquireGLObjects");
    turn.release();
    CHECK(commands() == "AcquireGLObjects ReleaseGLObjects Finish");
}

TEST_CASE_METHOD(with_gl_sharing, "with cl_khr_gl_event, neither side blocks") {
    offer("cl_khr_gl_sharing cl_khr_gl_event", {1, 0, 0});
    const auto gl = gl_context::current();
    const clpp::queue q{gl};
    driver.calls.clear();
    acquire_two(gl, q).release();
    CHECK(commands() == "AcquireGLObjects ReleaseGLObjects Flush");
    CHECK(driver.calls_before_gl_finish == -1);

    // The driver orders nothing for a context that is not current.
    clpp::acquisition turn = acquire_two(gl, q);
    driver.current_gl_context = nullptr;
    driver.calls.clear();
    turn.release();
    CHECK(commands() == "ReleaseGLObjects Finish");
}

TEST_CASE_METHOD(with_gl_sharing, "a buffer of const elements is not copied back") {
    offer("cl_khr_fp64", {1, 0, 0});
    const auto gl = gl_context::current();
    clpp::acquisition turn = gl.acquire(clpp::queue{gl}, gl.from_buffer<const int>(1));
    CHECK(calls_of("clEnqueueMapBuffer") == 1);
    turn.release();
    CHECK(calls_of("clEnqueueMapBuffer") == 1);
}

TEST_CASE_METHOD(with_gl_sharing, "a copy is freed with its last handle") {
    offer("cl_khr_fp64", {1, 0, 0});
    const auto gl = gl_context::current();
    const long before = driver.references;
    static_cast<void>(gl.from_texture<int>(2));
    static_cast<void>(gl.from_buffer<int>(1));
    CHECK(driver.references == before);
}

TEST_CASE_METHOD(with_gl_sharing, "sweep of OpenGL, shared and by copying") {
    SECTION("shared") { SWEEP(gl_context::current(s.dev).from_renderbuffer<int>(1)); }
    SECTION("by copying") { offer("cl_khr_fp64", {1, 0, 0}); }
    SWEEP(take_a_turn(s.dev, 0));
    SWEEP(take_a_turn(s.dev, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    SWEEP_ABSORBING(leave_a_turn(s.dev));
    SWEEP_ABSORBING(gl_context::current());
}
