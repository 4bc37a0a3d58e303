#include "sweep.hpp"

#include <clpp/opengl.hpp>

#include <algorithm>
#include <iterator>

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
    CHECK_FALSE(gl_context::current().is_shared());
    for (const char* version : {"OpenGL ES 3.2 fake", "2.1 fake", "3.1"}) {
        driver.gl_version = version;
        CHECK_ERROR(clpp::unsupported_error, gl_context::current(), "needs desktop OpenGL 3.2",
                    version);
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

TEST_CASE_METHOD(with_gl_sharing,
                 "copies that the program has dropped are freed, at a cost in proportion") {
    offer("cl_khr_fp64", {1, 0, 0});
    const auto gl = gl_context::current();
    const clpp::queue q{gl};
    const auto kept = gl.from_buffer<int>(1);
    const long before = driver.references;
    for (int i = 0; i < 100; ++i) {
        static_cast<void>(gl.from_texture<int>(2));
        CHECK(driver.references <= before + 2);
    }
    gl.acquire(q, kept).release();
    gl.acquire(q, kept).release();
    CHECK(driver.references == before);

    const auto queries_for = [&](int count) {
        std::vector<clpp::buffer<int>> all;
        driver.calls.clear();
        std::generate_n(std::back_inserter(all), count, [&] { return gl.from_buffer<int>(1); });
        return calls_of("clGetMemObjectInfo");
    };
    const long few = queries_for(100);
    CHECK(queries_for(1000) < 15 * few);
}

TEST_CASE_METHOD(with_gl_sharing, "sweep of OpenGL, shared and by copying") {
    SECTION("shared") { SWEEP(gl_context::current(s.dev).from_renderbuffer<int>(1)); }
    SECTION("by copying") { offer("cl_khr_fp64", {1, 0, 0}); }
    SWEEP(take_a_turn(s.dev, 0));
    SWEEP(take_a_turn(s.dev, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    SWEEP_ABSORBING(leave_a_turn(s.dev));
    SWEEP_ABSORBING(gl_context::current());
}
