#!/usr/bin/env python3
"""Times the compilation of the minimal vecAdd at -O2 with each binding, or of its header alone.

$CXX is the compiler.
"""

import argparse
import json
import os
import resource
import shlex
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAMS = {
    "clpp": "with_clpp.cpp",
    "opencl.hpp": "with_opencl_hpp.cpp",
    "Boost.Compute": "with_boost_compute.cpp",
}
HEADERS = {
    "clpp": "clpp.hpp",
    "opencl.hpp": "CL/opencl.hpp",
    "Boost.Compute": "boost/compute/core.hpp",
}


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def arguments(binding: str, header_only: bool) -> list[str]:
    if header_only:
        return ["-DCL_TARGET_OPENCL_VERSION=300", "-DCL_HPP_TARGET_OPENCL_VERSION=300",
                "-include", HEADERS[binding], "-x", "c++", os.devnull]
    return [str(HERE / PROGRAMS[binding])]


def compile_seconds(source: list[str]) -> float:
    """Processor time, which other work on the machine disturbs less than it does the clock."""
    compiler = shlex.split(os.environ.get("CXX", "c++"))
    options = ["-std=c++20", "-O2", f"-I{HERE.parents[1] / 'include'}", "-c", "-o", os.devnull]
    before = children_seconds()
    subprocess.run([*compiler, *options, *source], check=True)
    return children_seconds() - before


def measure(rounds: int, header_only: bool) -> dict[str, float]:
    """The shortest time of each program, compiled in turns."""
    turns = [{name: compile_seconds(arguments(name, header_only)) for name in PROGRAMS}
             for _ in range(rounds)]
    return {name: min(turn[name] for turn in turns) for name in PROGRAMS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="compilations of each program")
    parser.add_argument("--header-only", action="store_true", help="only include the header")
    parser.add_argument("--json", action="store_true", help="print the seconds as JSON")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    seconds = measure(options.rounds, options.header_only)
    if options.json:
        print(json.dumps(seconds))
        return
    for name, time in seconds.items():
        print(f"{name:<14}{time:6.2f} s   clpp takes {seconds['clpp'] / time:.2f} times as long")


if __name__ == "__main__":
    main()
