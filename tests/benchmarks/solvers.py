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
TSP = [
    ("atsp/ftv170.atsp", 2),
    ("atsp/kro124p.atsp", 2),
    ("tsplib/pr1002.tsp", 1),
    ("tsplib/pcb3038.tsp", 10),
    ("tsplib/usa13509.tsp", 30),
    ("tsplib/pla85900.tsp", 60),
    ("waterloo/mona-lisa100K.tsp", 60),
]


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
        file, problem = bench.file(f"tsplib/{name}.tsp"), ("--objective", objective)
        published = bench.solve(file, "cpu:2", *problem, "--iterations", 0)["reference"]
        report(f"{name} {objective}, until reached", bench.over_seeds(file, "cpu:2", *problem, "--time", 3, "--target", published))
    report("TRP-S500-R1, 30 s", bench.over_seeds(bench.file("mlp/salehipour/TRP-S500-R1.txt"), "cpu:2", "--time", 30))
    report("TRP-S1000-R1, 30 s", bench.over_seeds(bench.file(S1000[0]), "cpu:2", "--time", 30))


def gpu(bench: Bench) -> None:
    report("TRP-S1000-R1 to R10, 5 s", [result for file in S1000 for result in bench.over_seeds(bench.file(file), "cuda:0", "--time", 5)])
    report("gvns, TRP-S1000-R1", bench.over_seeds(bench.file(S1000[0]), "cuda:0", "--algorithm", "gvns"))


def others(bench: Bench) -> None:
    s500 = [bench.file(f"mlp/salehipour/TRP-S500-R{number}.txt") for number in range(1, 11)]
    report("TRP-S500-R1 to R10, 5 s", [result for file in s500 for result in bench.over_seeds(file, "cuda:0", "--time", 5)])
    for name in ("att532", "rat783", "dsj1000", "pr1002", "nrw1379"):
        report(f"{name} mlp-tour, 20 s", bench.over_seeds(bench.file(f"tsplib/{name}.tsp"), "cuda:0", "--objective", "mlp-tour", "--time", 20))


def tsp(bench: Bench) -> None:
    """On the first GPU, or else on all cores."""
    for file, seconds in TSP:
        report(f"{file}, {seconds} s", bench.over_seeds(bench.file(file), "auto", "--time", seconds))
    print(f"the largest process took {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")


def placements(bench: Bench) -> None:
    """Whole gvns runs that make the same moves. Without a GPU, only those that need none."""
    has_gpu = bench.solve("ring20", "auto", "--iterations", 0)["devices"][0].startswith("cuda")
    on_cpu = [("cpu:1", placement) for placement in ("resident", "CFAV", "CFV")]
    on_gpu = [("cuda:0", placement) for placement in ("resident", "CF/GV", "CFA/GV", "CFV/GA", "CF/GAV") if has_gpu]
    for name in ("kroA100", "pr226"):
        tours = set()
        for device, placement in on_cpu + on_gpu:
            if (name, placement) == ("pr226", "CFV"):
                continue  # It takes a quarter of an hour.
            options = ("--objective", "mlp-tour", "--algorithm", "gvns", "--set", f"placement={placement}")
            results = bench.over_seeds(bench.file(f"tsplib/{name}.tsp"), device, *options)
            tours.add(str([(result["tour"], result["evaluations"]) for result in results]))
            report(f"{name}, {placement} on {device}", results)
        if len(tours) > 1:
            raise SystemExit(f"{name}: the placements did different work")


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
    main(__doc__, cpu, gpu, others, tsp, selections, placements, speedup)
