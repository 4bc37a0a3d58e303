"""What the tests of clpp-bindgen share. CMake names the tools in the environment."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINDGEN, CXX, CMAKE = (os.environ[name] for name in ("BINDGEN", "CXX", "CMAKE"))
OPENCL_INCLUDES = os.environ["OPENCL_INCLUDES"]
INCLUDES = [ROOT / "include", *filter(None, OPENCL_INCLUDES.split(";"))]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]


class InFolder(unittest.TestCase):
    """Each test works in an empty folder whose name has a space and an accent."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="clpp-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve() / "my projé"
        self.folder.mkdir()

    def put(self, name: str, contents: str | bytes) -> None:
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(contents.encode() if isinstance(contents, str) else contents)

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def call(self, *command: str | Path, fails: bool = False) -> str:
        """Returns all that the command has printed."""
        done = subprocess.run(command, cwd=self.folder, env={**os.environ, "LC_ALL": "C"},
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        output = done.stdout.decode(errors="replace")
        self.assertGreaterEqual(done.returncode, 0, output)
        self.assertEqual(done.returncode != 0, fails, output)
        return output

    def compile(self, name: str, *options: str, fails: bool = False) -> str:
        return self.call(CXX, "-std=c++20", "-DCLPP_COMPILED", "-fsyntax-only", *WARNINGS,
                         *(f"-I{folder}" for folder in INCLUDES), *options, name, fails=fails)
