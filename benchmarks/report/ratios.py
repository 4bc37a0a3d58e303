"""From the medians of peers_benchmark to ratios and their targets."""

from dataclasses import dataclass
from typing import Any

GIB = 1 << 30

# The fields of Google Benchmark's results that are numbers, but no contender's seconds.
NOT_CONTENDERS = {"real_time", "cpu_time"}


@dataclass
class Races:
    device: str
    is_gpu: bool
    seconds: dict[str, dict[str, float]]  # By race, then by contender.
    errors: list[str]

    @staticmethod
    def parse(results: dict[str, Any]) -> "Races":
        context = results["context"]
        races = Races(f"{context['device']}, driver {context['driver']}", context["kind"] == "gpu",
                      {}, [])
        for run in results["benchmarks"]:
            name = run["name"].split("/iterations")[0]
            if run.get("error_occurred"):
                races.errors.append(f"{name}: {run['error_message']}")
            else:
                races.seconds[name] = {key: value for key, value in run.items()
                                       if isinstance(value, float) and key not in NOT_CONTENDERS}
        return races

    def speedup(self, race: str, contender: str, over: str) -> float:
        return self.seconds[race][over] / self.seconds[race][contender]


@dataclass
class Row:
    label: str
    value: float
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        text = f"{self.label:<62}{self.value:8.{0 if isinstance(self.value, int) else 2}f}"
        if self.at_least is not None:
            return f"{text}  >= {self.at_least:<5}{verdict(self.value >= self.at_least)}"
        if self.at_most is not None:
            return f"{text}  <= {self.at_most:<5}{verdict(self.value <= self.at_most)}"
        return text


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def size_name(size: int) -> str:
    unit = min((size.bit_length() - 1) // 10, 3)
    return f"{size >> 10 * unit} {['B', 'KiB', 'MiB', 'GiB'][unit]}"


def describe(races: Races) -> str:
    """Every contender's median: a rate for transfers, else a time."""
    lines = [f"Device: {races.device}"]
    for race, medians in races.seconds.items():
        command, _, size = race.partition("/")
        title = f"{command} {size_name(int(size))}, GB/s" if size else f"{race}, us"
        figures = (f"{name} {int(size) / time / 1e9 if size else time * 1e6:.2f}"
                   for name, time in medians.items())
        lines.append(f"{title}: {' | '.join(figures)}")
    return "\n".join(lines)


def transfer_rows(races: Races, command: str, on_gpu: float) -> list[Row]:
    speedups = {int(race.split("/")[1]): races.speedup(race, "clpp staging", "C")
                for race in races.seconds if race.startswith(command)}
    rows = []
    if GIB in speedups:
        rows += [Row(f"{command} 1 GiB: rate of staging / C", speedups[GIB],
                     at_least=on_gpu if races.is_gpu else 0.95),
                 Row(f"{command} 1 GiB: rate of staging / pinned",
                     races.speedup(f"{command}/{GIB}", "clpp staging", "clpp pinned"),
                     at_least=0.75 if races.is_gpu and command == "upload" else None)]
    if speedups:
        worst = min(speedups, key=lambda size: speedups[size])
        rows.append(Row(f"{command} at its worst, {size_name(worst)}: rate of staging / C",
                        speedups[worst], at_least=0.95))
    return rows


def rows_of(races: Races) -> list[Row]:
    """The ratios of the races that ran, with the targets for this kind of device."""
    gpu, speedup = races.is_gpu, races.speedup
    rows = []
    if "launch" in races.seconds:
        rows += [Row(f"launch: time of clpp / {peer}", speedup("launch", peer, "clpp"),
                     at_most=(1.03 if gpu else 1.05) if peer == "C" else None)
                 for peer in races.seconds["launch"] if peer != "clpp"]
    rows += transfer_rows(races, "upload", 5) + transfer_rows(races, "download", 3)
    if "temporary" in races.seconds:
        rows.append(Row("16 MiB temporary: speed of pooled / fresh",
                        speedup("temporary", "clpp pool", "fresh"), at_least=4 if gpu else 1))
    if "prime" in races.seconds:
        rows += [Row("prime count: rate of at_least / C at a power of two",
                     speedup("prime", "clpp prime", "C power of two"),
                     at_least=0.95 if gpu else 0.85),
                 Row("prime count: rate of at_least / C", speedup("prime", "clpp prime", "C prime"))]
    if "bandwidth" in races.seconds:
        rows.append(Row("bandwidth: vec_add's kernel / a device copy",
                        3 / 2 * speedup("bandwidth", "vec_add", "copy"),
                        at_least=0.95 if gpu else 0.9))
    if "host_to_host" in races.seconds:
        rows += [Row(f"host to host: speed of {ours} / opencl.hpp",
                     speedup("host_to_host", ours, "opencl.hpp"), at_least=4 if gpu else 0.95)
                 for ours in ("clpp", "clpp with set-up")]
    return rows
