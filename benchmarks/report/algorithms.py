"""The ratios of the algorithms to their peers, from the output of bench_algorithms."""

from collections.abc import Iterator
from dataclasses import dataclass

from .ratios import Row

CORE = ("reduce", "scan", "sort", "copy_if", "sort_by_key")
CPU_SPEEDS = {"sort": 6, "sort_by_key": 6, "copy_if": 3, "reduce": 1, "scan": 1}


@dataclass(frozen=True)
class Times:
    device: str
    is_gpu: bool
    milliseconds: dict[tuple[str, int, str], float]  # By work, power of two and contender.
    scratch_bytes: dict[tuple[str, int, str], int]

    @staticmethod
    def parse(output: str) -> "Times":
        head, *lines = (line.split("\t") for line in output.splitlines())
        return Times(head[0], head[1] == "gpu",
                     {(work, int(power), who): float(time) for work, power, who, time, _ in lines},
                     {(work, int(power), who): int(size) for work, power, who, _, size in lines})


def describe(times: Times) -> str:
    lines = [f"{times.device}, in milliseconds"]
    for work, power in dict.fromkeys(key[:2] for key in times.milliseconds):
        cells = [f"{who} {time:.4g}" for (*race, who), time in times.milliseconds.items()
                 if race == [work, power]]
        if kept := times.scratch_bytes.get((work, power, "clpp")):
            cells.append(f"scratch so far {kept / 2**20:.3g} MiB")
        lines.append(f"  {work}, 2^{power}: " + ", ".join(cells))
    return "\n".join(lines)


def most_against_cub(work: str, power: int) -> float | None:
    if work not in CORE:
        return 0.7 if (work, power) == ("sort_short_keys", 28) else None
    if work in ("copy_if", "sort_by_key"):
        return 1.15 if power == 28 else 1.4
    return 1.05 if power == 28 else 1.3


def rows_of(times: Times) -> Iterator[Row]:
    all_times = times.milliseconds
    for (work, power, who), ours in all_times.items():
        name = f"{work}, 2^{power}"
        boost = all_times.get((work, power, "Boost.Compute"))
        if who == "portable" and work in CORE and power == 28 and boost:
            yield Row(f"{name}: speed of the portable path / Boost.Compute's", boost / ours,
                      at_least=1 if work == "reduce" else 2)
        if who != "clpp" or work == "copy":
            continue
        if cub := all_times.get((work, power, "CUB")):
            yield Row(f"{name}: time / CUB's", ours / cub, at_most=most_against_cub(work, power))
        if work in CORE and (thrust := all_times.get((work, power, "Thrust"))):
            yield Row(f"{name}: time / Thrust's", ours / thrust, at_most=1.05 if power == 28 else 1)
        if work == "transform" and times.is_gpu and power == 28:
            yield Row(f"{name}: rate / a copy's", all_times["copy", power, who] / ours, at_least=0.95)
        if not times.is_gpu and boost:
            yield Row(f"{name}: speed / Boost.Compute's", boost / ours, at_least=CPU_SPEEDS.get(work))
