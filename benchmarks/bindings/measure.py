"""Prints the processor time that clpp-bindgen takes: for the n-body example, and for many kernels.

Usage: measure.py PATH-OF-CLPP-BINDGEN
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "n_body" / "n_body.cl"
RUNS = 5


def used_so_far() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(generator: str, file: Path) -> float:
    before = used_so_far()
    subprocess.run([generator, "-DREAL=float", "-o", file.parent, file], check=True)
    return used_so_far() - before


def main() -> None:
    example = EXAMPLE.read_text(encoding="utf-8")
    print("| Kernels, each with a struct | Seconds |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "kernels.cl"
        for count in (1, 10, 100, 1000, 10000):
            copies = (example.replace("body", f"body{i}").replace("advance", f"advance{i}")
                      .replace("real", f"real{i}") for i in range(count))
            file.write_text("".join(copies), encoding="utf-8")
            print(f"| {count:,} | {min(seconds(sys.argv[1], file) for _ in range(RUNS)):.3f} |")


if __name__ == "__main__":
    main()
