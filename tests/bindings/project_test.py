"""Builds a user's project with clpp_bind_kernels, changes it, and sees what is compiled again."""

import re
import shutil
import time
import unittest

from harness import BINDGEN, CMAKE, CXX, OPENCL_INCLUDES, ROOT, InFolder

PROJECT = f"""cmake_minimum_required(VERSION 3.21...4.0)
project(user LANGUAGES CXX)
add_library(OpenCL::OpenCL INTERFACE IMPORTED) # The one under test, which may have been fetched.
target_include_directories(OpenCL::OpenCL INTERFACE [==[{OPENCL_INCLUDES}]==])
add_subdirectory([==[{ROOT}]==] clpp)
add_library(app OBJECT user.cpp)
target_link_libraries(app PRIVATE clpp::headers)
target_compile_definitions(app PRIVATE CLPP_COMPILED)
"""
BIND = 'clpp_bind_kernels(app FILES "my kernels/k.cl" INCLUDE_DIRECTORIES "lib é" OPTIONS "-DT=unsigned int")'
HOST_COPY = f"-DCLPP_BINDGEN_EXECUTABLE={BINDGEN}"
KERNEL = '#define NAME(x) #x\n#include NAME(step.h)\nkernel void k(global T* out) { *out = STEP; }\n'


class Project(InFolder):
    def configure(self, bind: str, *options: str, fails: bool = False) -> str:
        self.put("CMakeLists.txt", PROJECT + bind)
        self.put("user.cpp", '#include "k.cl.hpp"\n')
        self.put("my kernels/k.cl", KERNEL)
        self.put("lib é/step.h", "#define STEP *out + 1\n")
        output = self.call(CMAKE, "-S.", "-Bbuild", f"-DCMAKE_CXX_COMPILER={CXX}", *options, fails=fails)
        return " ".join(output.split())

    def compiled_after(self, name: str = "", contents: str = "") -> list[str]:
        if name:
            time.sleep(0.05)  # So that the file is newer by any clock.
            self.put(name, contents)
        output = self.call(CMAKE, "--build", "build")
        return sorted(re.findall(r"Building CXX object .*/(\S+)\.o", output))

    def follow_changes(self, generator: str, tool: str) -> None:
        if not shutil.which(tool):
            self.skipTest(f"there is no {tool}")
        self.configure(BIND, "-G", generator, HOST_COPY)
        both, source = ["k.cl.cpp", "user.cpp"], ["k.cl.cpp"]
        self.assertEqual(self.compiled_after(), both)
        self.assertEqual(self.compiled_after("my kernels/k.cl", KERNEL.replace("= STEP", "= -STEP")), source)
        self.assertNotIn("Binding", self.call(CMAKE, "--build", "build"))
        self.assertEqual(self.compiled_after("my kernels/notes.txt", "unrelated"), [])
        self.assertEqual(self.compiled_after("lib é/step.h", "#define STEP *out + 3\n"), source)
        self.assertEqual(self.compiled_after("my kernels/step.h", "#define STEP *out + 4\n"), source)
        self.assertIn("#define STEP *out + 4", self.read("build/clpp_bound/app/k.cl.cpp"))
        (self.folder / "my kernels/step.h").unlink()
        self.assertEqual(self.compiled_after(), source)
        self.assertNotIn("Binding", self.call(CMAKE, "--build", "build"))
        self.assertEqual(self.compiled_after("lib é/step.h", "#define STEP *out + 5\n"), source)
        self.assertEqual(self.compiled_after("lib é/step.h", "#define STEP 6\n"), both)  # A constant.
        self.assertEqual(self.compiled_after("my kernels/k.cl", KERNEL.replace("out)", "out, T n)")), both)

        self.put("my kernels/k.cl", KERNEL.replace("STEP;", "typo;"))
        for _ in range(2):
            self.assertIn("my kernels/k.cl:3:39: error: use of undeclared identifier 'typo'",
                          self.call(CMAKE, "--build", "build", fails=True))

    def test_ninja_compiles_only_what_has_changed(self) -> None:
        self.follow_changes("Ninja", "ninja")

    def test_make_compiles_only_what_has_changed(self) -> None:
        self.follow_changes("Unix Makefiles", "make")

    def test_a_library_shares_two_bindings_of_a_file_and_one_struct(self) -> None:
        self.put("pair.cl", "typedef struct { int n; } item;\nkernel void k(global item* all, T x) {}")
        self.put("client.cpp", '#include "wide.hpp"\n#include <concepts>\n'
                               "static_assert(std::same_as<my::wide::item, my::narrow::item>);\n"
                               'static_assert(clpp::type_name<my::wide::item> == "item");\n')
        self.configure(BIND + """
            clpp_bind_kernels(app PUBLIC FILES pair.cl NAMESPACE my NAME narrow OPTIONS -DT=int)
            clpp_bind_kernels(app PUBLIC FILES pair.cl NAMESPACE my NAME wide OPTIONS -DT=long
              TYPES item=my::narrow::item TYPE_HEADERS narrow.hpp)
            add_library(client OBJECT client.cpp)
            target_compile_definitions(client PRIVATE CLPP_COMPILED)
            target_link_libraries(client PRIVATE app clpp::headers)""", HOST_COPY)
        self.assertIn("client.cpp", self.compiled_after())
        self.assertIn("cl_long>", self.read("build/clpp_bound/app/my/wide.hpp"))

    def test_namespaces_separate_files_of_one_name(self) -> None:
        for name, number in [("audio", 1), ("video", 2)]:
            self.put(f"{name}/k.cl", f"enum {{ ID = {number} }};\nkernel void {name}(int n) {{}}")
        self.put("both.cpp", '#include "audio/k.cl.hpp"\n#include "my/video/k.cl.hpp"\n#include "k.cl.hpp"\n'
                             "static_assert(audio::k_cl::ID == 1 && my::video::k_cl::ID == 2);\n"
                             "auto members = std::pair{&k_cl::kernels::k, &audio::k_cl::kernels::audio};\n")
        self.configure("""
            clpp_bind_kernels(app FILES audio/k.cl NAMESPACE audio VENDORS amd nvidia)
            clpp_bind_kernels(app FILES video/k.cl NAMESPACE my::video ASSUME_UNDEFINED OTHER)
            target_sources(app PRIVATE both.cpp)
            """ + BIND, HOST_COPY)
        self.assertEqual(self.compiled_after(), ["both.cpp", *["k.cl.cpp"] * 3, "user.cpp"])

    def test_only_a_project_that_binds_needs_libclang(self) -> None:
        self.configure("", "-DCLPP_LIBCLANG_ROOT=nowhere")
        self.assertIn("libclang was not found. Install it", self.configure(BIND, fails=True))
        self.assertIn("a cross build", self.configure("set(CMAKE_CROSSCOMPILING ON)\n" + BIND, fails=True))
        self.assertIn("not the full path",
                      self.configure(BIND, "-DCLPP_BINDGEN_EXECUTABLE=absent", fails=True))

    def test_wrong_calls_are_named(self) -> None:
        for call, words in [("(typo FILES k.cl)", "is not a target"), ("(app)", "names no file"),
                            ("(app k.cl)", "unknown arguments"),
                            ("(app FILES a.cl b.cl NAME x)", "for one file"),
                            ("(app FILES a/k.cl b/k.cl)", "would both be k_cl")]:
            with self.subTest(call):
                self.assertIn(words, self.configure("clpp_bind_kernels" + call, HOST_COPY, fails=True))


if __name__ == "__main__":
    unittest.main()
