#!/usr/bin/env python3
"""Times the compilation of the minimal vecAdd at -O2, with clpp in both ways and with its peers.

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
ROOT = HERE.parents[1]
COMPILER = shlex.split(os.environ.get("CXX", "c++"))
PROGRAMS = {
    "clpp::compiled": ["-DCLPP_COMPILED", str(HERE / "with_clpp.cpp")],
    "clpp::clpp": [str(HERE / "with_clpp.cpp")],
    "opencl.hpp": [str(HERE / "with_opencl_hpp.cpp")],
    "Boost.Compute": [str(HERE / "with_boost_compute.cpp")],
    "algorithms": ["-DCLPP_COMPILED", str(HERE / "algorithms_with_clpp.cpp")],
    "Boost's algorithms": [str(HERE / "algorithms_with_boost_compute.cpp")],
}


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compile_seconds(source: list[str]) -> float:
    """Processor time, which other work on the machine disturbs less than it does the clock."""
    options = ["-std=c++20", "-O2", f"-I{ROOT / 'include'}", "-c", "-o", os.devnull]
    before = children_seconds()
    subprocess.run([*COMPILER, *options, *source], check=True)
    return children_seconds() - before


def measure(rounds: int) -> dict[str, float]:
    """The shortest time of each program, compiled in turns."""
    turns = [{name: compile_seconds(source) for name, source in PROGRAMS.items()}
             for _ in range(rounds)]
    return {name: min(turn[name] for turn in turns) for name in PROGRAMS}


def library_seconds() -> float:
    """What clpp::compiled itself takes, once for a project."""
    return sum(compile_seconds(["-DCLPP_COMPILED", "-fPIC", str(source)])
               for source in ROOT.glob("src/compiled/*.cpp"))


def compiler_name() -> str:
    return subprocess.check_output([*COMPILER, "--version"], text=True).splitlines()[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="compilations of each program")
    parser.add_argument("--library", action="store_true", help="also time clpp::compiled itself")
    parser.add_argument("--json", action="store_true", help="print the seconds as JSON")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    seconds = measure(options.rounds)
    if options.library:
        seconds["the library"] = library_seconds()
    if options.json:
        print(json.dumps({"compiler": compiler_name(), "seconds": seconds}))
        return
    print(compiler_name())
    for name, time in seconds.items():
        print(f"{name:<20}{time:6.2f} s {time / seconds['opencl.hpp']:6.2f} times opencl.hpp's")


if __name__ == "__main__":
    main()
