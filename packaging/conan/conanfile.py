"""The Conan 2 recipe of clpp: `conan create packaging/conan -s compiler.cppstd=20`."""

import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import copy


class ClppRecipe(ConanFile):
    name = "clpp"
    description = "A header-only C++20 binding for OpenCL"
    license = "MIT"
    topics = ("opencl", "gpgpu", "header-only")
    package_type = "header-library"
    settings: Any = "os", "arch", "compiler", "build_type"  # Conan replaces it with an object.
    no_copy_source = True

    @property
    def _checkout(self) -> Path:
        return Path(self.recipe_folder).parents[1]

    @property
    def _uses_framework(self) -> bool:
        # Apple's OpenCL is no driver that a loader could find.
        return bool(self.settings.os == "Macos")

    def set_version(self) -> None:
        header = (self._checkout / "include/clpp/library_version.hpp").read_text(encoding="utf-8")
        self.version = ".".join(re.findall(r"^#define CLPP_VERSION_\w+ (\d+)", header, re.M))

    def export_sources(self) -> None:
        for pattern in ("CMakeLists.txt", "LICENSE", "apps/clpp-bindgen/*", "cmake/*", "include/*",
                        "src/*"):
            copy(self, pattern, self._checkout, self.export_sources_folder)

    def layout(self) -> None:
        cmake_layout(self)

    def requirements(self) -> None:
        if self._uses_framework:
            return
        # The loader pins the version of the headers, so it is resolved first.
        self.requires("opencl-icd-loader/[>=2022.09.30]")
        self.requires("opencl-headers/[>=2022.09.30]")

    def package_id(self) -> None:
        self.info.clear()

    def validate(self) -> None:
        if self.settings.get_safe("compiler.cppstd"):
            check_min_cppstd(self, 20)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        for option in ("CLPP_BUILD_EXAMPLES", "CLPP_BUILD_TESTS", "CLPP_FETCH_OPENCL"):
            toolchain.cache_variables[option] = False
        toolchain.generate()

    def build(self) -> None:
        CMake(self).configure()

    def package(self) -> None:
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder) / "licenses")

    def package_info(self) -> None:
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        if self._uses_framework:
            self.cpp_info.frameworks = ["OpenCL"]
        # CMake is sent to clpp's own package, so that every route has the same targets and functions.
        self.cpp_info.builddirs = ["share/clpp/cmake"]
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.set_property("cmake_target_name", "clpp::clpp")
