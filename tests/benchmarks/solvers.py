#!/usr/bin/env python3
"""Measures the route searches' figures in docs/performance.md. Each run is a fresh heuriscope-cli."""

import argparse
import json
import resource
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Result = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
SMALL = [(name, "mlp-tour") for name in ("berlin52", "eil51", "kroA100", "pr107")] + [("kroA100", "tsp"), ("a280", "tsp")]
S1000 = [f"mlp/s1000-trpp/1000.{number}.txt" for number in range(1, 11)]
SOLVABLE = [("atsp/ftv170.atsp", 2), ("atsp/kro124p.atsp", 2), ("tsplib/pr1002.tsp", 1), ("tsplib/pcb3038.tsp", 10)]
LARGE = [("tsplib/usa13509.tsp", 30, 1), ("tsplib/pla85900.tsp", 60, 3), ("waterloo/mona-lisa100K.tsp", 60, 3)]


@dataclass
class Bench:
    cli: str
    data: Path
    seeds: range

    def file(self, name: str) -> str:
        return str(self.data / name)

    def solve(self, instance: str, device: str, *options: object) -> Result:
        command = [self.cli, "solve", instance, "--json", "--devices", device, *map(str, options)]
        result: Result = json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
        return result

    def over_seeds(self, instance: str, device: str, *options: object) -> list[Result]:
        return [self.solve(instance, device, "--seed", seed, *options) for seed in self.seeds]

    def until_within(self, percent: float, instance: str, device: str, seconds: float, objective: str | None = None) -> list[Result]:
        """Stops at the time limit, or that near the published value."""
        problem = ("--objective", objective) if objective else ()
        published = self.solve(instance, "cpu:1", *problem, "--set", "searches=1", "--iterations", 0)["reference"]
        return self.over_seeds(instance, device, *problem, "--time", seconds, "--target", published * (1 + percent / 100))


def report(title: str, results: list[Result]) -> None:
    gaps = [result["gap_percent"] for result in results]
    seconds = [result["seconds"] for result in results]
    print(
        f"{title:<34} gap mean {statistics.mean(gaps):+.3f}% (from {min(gaps):+.3f} to {max(gaps):+.3f}), "
        f"{sum(gap <= 0 for gap in gaps)}/{len(gaps)} reached, {min(seconds):.2f} to {max(seconds):.2f} s, "
        f"set-up {max(result['setup_seconds'] for result in results):.2f} s, {results[0]['timing'][0]['name']}",
        flush=True,
    )


def cpu(bench: Bench) -> None:
    for name, objective in SMALL:
        report(f"{name} {objective}, until reached", bench.until_within(0, bench.file(f"tsplib/{name}.tsp"), "cpu:2", 3, objective))
    report("TRP-S500-R1, 30 s", bench.over_seeds(bench.file("mlp/salehipour/TRP-S500-R1.txt"), "cpu:2", "--time", 30))
    report("TRP-S1000-R1, 30 s", bench.over_seeds(bench.file(S1000[0]), "cpu:2", "--time", 30))


def gpu(bench: Bench) -> None:
    report("TRP-S1000-R1 to R10, 5 s", [result for file in S1000 for result in bench.over_seeds(bench.file(file), "cuda:0", "--time", 5)])
    report("gvns, TRP-S1000-R1", bench.over_seeds(bench.file(S1000[0]), "cuda:0", "--algorithm", "gvns"))


def others(bench: Bench) -> None:
    s500 = [bench.file(f"mlp/salehipour/TRP-S500-R{number}.txt") for number in range(1, 11)]
    report("TRP-S500-R1 to R10, up to 5 s", [result for file in s500 for result in bench.until_within(0, file, "cuda:0", 5)])
    for name in ("att532", "rat783", "dsj1000", "pr1002", "nrw1379"):
        report(f"{name} mlp-tour, up to 20 s", bench.until_within(0, bench.file(f"tsplib/{name}.tsp"), "cuda:0", 20, "mlp-tour"))


def tsp(bench: Bench) -> None:
    """This and the next run on the first GPU, or else on all cores."""
    for file, seconds in SOLVABLE:
        report(f"{file}, up to {seconds} s", bench.until_within(0, bench.file(file), "auto", seconds))
    for file, seconds, percent in LARGE:
        report(f"{file}, until {percent}%", bench.until_within(percent, bench.file(file), "auto", seconds))


def large(bench: Bench) -> None:
    for file, seconds, _ in LARGE:
        report(f"{file}, {seconds} s", bench.over_seeds(bench.file(file), "auto", "--time", seconds))
    print(f"the largest process took {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")


def compare_placements(bench: Bench, name: str, device: str, *names: str) -> None:
    """Whole gvns runs that make the same moves."""
    tours = set()
    for placement in names:
        options = ("--objective", "mlp-tour", "--algorithm", "gvns", "--set", f"placement={placement}")
        results = bench.over_seeds(bench.file(f"tsplib/{name}.tsp"), device, *options)
        tours.add(str([(result["tour"], result["evaluations"]) for result in results]))
        report(f"{name}, {placement} on {device}", results)
    if len(tours) > 1:
        raise SystemExit(f"{name}: the placements did different work")


def placements(bench: Bench) -> None:
    compare_placements(bench, "pr226", "cpu:1", "resident", "CFAV")  # CFV would take a quarter of an hour.
    compare_placements(bench, "kroA100", "cpu:1", "resident", "CFAV", "CFV")


def offloads(bench: Bench) -> None:
    compare_placements(bench, "kroA100", "cuda:0", "resident", "CF/GV", "CFA/GV", "CFV/GA", "CF/GAV")


def selections(bench: Bench) -> None:
    """One descent from a random route. An iteration of multi-exact sweeps all five neighbourhoods."""
    for selection, sweeps_each in (("best", 1), ("first", 1), ("multi", 1), ("multi-exact", 5)):
        settings = (f"--set={setting}" for setting in ("restarts=1", "rounds=0", "start=random", f"select={selection}"))
        results = bench.over_seeds(bench.file(S1000[0]), "auto", "--algorithm", "gvns", *settings)
        report(f"{selection}: {sweeps_each * statistics.mean(result['iterations'] for result in results):.0f} sweeps", results)


def speedup(bench: Bench) -> None:
    """The same search on each device, checked by its tour."""
    for algorithm, iterations, *options in (
        ("annealed-ils", 200, "--set", "searches=132"),
        ("annealed-ils", 4000, "--set", "searches=1"),
        ("gvns", 100),
    ):
        work = ("--algorithm", algorithm, "--iterations", iterations, *options)
        results = [bench.solve(bench.file(S1000[0]), device, *work) for device in ("cpu:1", "cpu", "cuda:0")]
        if any(result["tour"] != results[0]["tour"] for result in results):
            raise SystemExit(f"{work}: the devices did different work")
        print(*work, *(f"| {r['devices'][0]} {r['seconds']:.3f} s + {r['setup_seconds']:.2f} s set-up" for r in results), flush=True)


def main(description: str | None, *choices: Callable[[Bench], None]) -> None:
    suites = {suite.__name__: suite for suite in choices}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("suite", choices=suites)
    parser.add_argument("--cli", default=str(ROOT / "build/bin/heuriscope-cli"))
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared/data")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    suites[arguments.suite](Bench(arguments.cli, arguments.data, range(1, arguments.seeds + 1)))


if __name__ == "__main__":
    main(__doc__, cpu, gpu, others, tsp, large, selections, placements, offloads, speedup)
