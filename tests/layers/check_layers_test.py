"""Plants one fault at a time in a small tree of headers, and expects tools/check-layers to name it."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "tools" / "check-layers"

CLEAN = {
    "clpp.hpp": "#include <clpp/queue.hpp>\n",
    "clpp/pool.hpp": "#include <clpp/queue.hpp>\n",
    "clpp/usm.hpp": "// Intel's extension.\n",
    "clpp/queue.hpp": "#include <clpp/event.hpp>\n",
    "clpp/context.hpp": "#include <vector>\n// CL_PIPE_FULL_INTEL, POCL_LLVM_CPU_NAME\n",
    "clpp/event.hpp": "#include <clpp/context.hpp>\n"
                      "#ifndef CLPP_COMPILED\n#include <clpp/impl/event.ipp>\n#endif\n",
    "clpp/impl/event.ipp": "#include <clpp/event.hpp>\n// See quirk::hangs.\n",
    "clpp/detail/quirks.hpp": "enum class quirk : char {\n/// PoCL: {it}, hangs.\nhangs,\n};\n",
}

# The file, the text that is added to it, and what the script must say.
FAULTS = [
    ("clpp/context.hpp", "#include <clpp/usm.hpp>", "reaches up from objects to add-ons"),
    ("clpp/impl/event.ipp", "#include <clpp/queue.hpp>", "from objects to queues and verbs"),
    ("clpp.hpp", "#include <clpp/pool.hpp>", "clpp.hpp:2: reaches up"),
    ("clpp/context.hpp", "#include <clpp/event.hpp>", "is in a cycle"),
    ("clpp/queue.hpp", "#include <clpp/impl/event.ipp>", "only its own header"),
    ("clpp/event.hpp", "int after_the_bodies();", "must end by including"),
    ("clpp/impl/orphan.ipp", "", "no header has its name"),
    ("clpp/novelty.hpp", "", "has no layer"),
    ("clpp/detail/kernel/queue.hpp", "", "has the same name as"),
    ("clpp/kernel/part.hpp", "", "only include/clpp/*.hpp is public"),
    ("clpp/queue.hpp", "#include <bits/std_mutex.h>", "private to one standard library"),
    ("clpp/context.hpp", '#include "queue.hpp"', "write this include as"),
    ("clpp/queue.hpp", "#include <clpp/gone.hpp>", "does not exist"),
    ("clpp/queue.hpp", "// See quirk::mistyped.", "there is no quirk::mistyped"),
    ("clpp/queue.hpp", "// NVIDIA's driver is late.", "speaks of NVIDIA"),
    ("clpp/queue.hpp", "// Intel forgets it.", "speaks of Intel"),
    ("clpp/impl/event.ipp", "bool is_pocl();", "speaks of pocl"),
]


def check(files: dict[str, str]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            file = Path(folder, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
        return subprocess.run([sys.executable, str(SCRIPT), folder], check=False,
                              capture_output=True, text=True)


class CheckLayers(unittest.TestCase):
    def expect_fault(self, files: dict[str, str], message: str) -> None:
        run = check(CLEAN | files)
        self.assertIn(message, run.stdout)
        self.assertEqual(run.returncode, 1)

    def test_a_clean_tree_passes(self) -> None:
        run = check(CLEAN)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)

    def test_each_added_fault_is_named(self) -> None:
        for name, added, message in FAULTS:
            with self.subTest(message):
                self.expect_fault({name: f"{CLEAN.get(name, '')}{added}\n"}, message)

    def test_a_cycle_may_pass_through_bodies(self) -> None:
        self.expect_fault({"clpp/wait.hpp": "#include <clpp/event.hpp>\n",
                           "clpp/impl/event.ipp": "#include <clpp/wait.hpp>\n"}, "is in a cycle")

    def test_a_quirk_must_be_cited(self) -> None:
        self.expect_fault({"clpp/impl/event.ipp": ""}, "nothing cites quirk::hangs")


if __name__ == "__main__":
    unittest.main()
