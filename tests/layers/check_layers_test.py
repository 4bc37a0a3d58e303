"""Plants one fault at a time in a small tree of headers, and expects tools/check-layers to name it."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "tools" / "check-layers"

EVENT = "clpp/detail/event/event.ipp"
CLEAN = {
    "clpp.hpp": "#include <clpp/queue.hpp>\n",
    "clpp/pool.hpp": "#include <clpp/detail/pool/store.hpp>\n",
    "clpp/detail/pool/store.hpp": "#include <clpp/event.hpp>\n",
    "clpp/queue.hpp": "#include <clpp/event.hpp>\n",
    "clpp/mapping.hpp": "#include <clpp/detail/memory/region.hpp>\n",
    "clpp/detail/memory/region.hpp": "",
    "clpp/context.hpp": "#include <vector>\n",
    "clpp/event.hpp": "#include <clpp/context.hpp>\n"
                      "#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_EVENTS)\n"
                      f"#include <{EVENT}>\n#endif\n",
    EVENT: "#include <clpp/event.hpp>\n// See quirk::hangs.\n",
    "clpp/detail/event/log.ipp": "",
    "clpp/detail/base/quirks.hpp": "enum class quirk : char {\n/// PoCL: {it}, hangs.\nhangs,\n};\n",
}

# The file, the text that is added to it, and what the script must say.
FAULTS = [
    (EVENT, "#include <clpp/detail/memory/region.hpp>", "reaches up from event to memory"),
    (EVENT, "#include <clpp/mapping.hpp>", "from event to memory, for clpp/mapping.hpp"),
    ("clpp.hpp", "#include <clpp/pool.hpp>", "clpp.hpp: reaches up from queue to an add-on"),
    ("clpp/context.hpp", "#include <clpp/event.hpp>", "there is a cycle"),
    (EVENT, "#include <clpp/queue.hpp>", "there is a cycle"),
    ("clpp/queue.hpp", f"#include <{EVENT}>", "only its own header"),
    ("clpp/queue.hpp", "#include <clpp/detail/event/log.ipp>", "could not hide"),
    ("clpp/event.hpp", "int after_the_bodies();", "must end with"),
    ("clpp/detail/event/log.ipp", "CLPP_DETAIL_BODY void f() {}", "no header of its name"),
    ("clpp/kernel/part.hpp", "", "only include/clpp/*.hpp is public"),
    ("clpp/queue.hpp", "#include <bits/std_mutex.h>", "private to one standard library"),
    ("clpp/context.hpp", '#include "queue.hpp"', "write this include as"),
    ("clpp/queue.hpp", "#include <clpp/gone.hpp>", "does not exist"),
    ("clpp/queue.hpp", "// See quirk::mistyped.", "there is no quirk::mistyped"),
    ("clpp/context.hpp", "\n" * 30_000, "clpp.hpp reaches 300"),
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

    def test_a_quirk_must_be_cited(self) -> None:
        self.expect_fault({"clpp/detail/event/event.ipp": ""}, "nothing cites quirk::hangs")


if __name__ == "__main__":
    unittest.main()
