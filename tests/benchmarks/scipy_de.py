#!/usr/bin/env python3
"""hs.minimize against SciPy's vectorised differential_evolution, on one NumPy objective with equal evaluations.

Both run DE/rand/1/bin with F = 0.5 and CR = 0.9 on the same population size, in turns, on one core. Times are of the
whole call: Heuriscope's include its set-up and its recording. Needs the heuriscope package and SciPy.
"""

import argparse
import os
import statistics
import time

import heuriscope as hs
import numpy as np
import scipy
from scipy.optimize import differential_evolution


class Rastrigin:
    def __init__(self):
        self.evaluations = 0

    def __call__(self, rows):
        self.evaluations += len(rows)
        return (rows * rows - 10 * np.cos(2 * np.pi * rows) + 10).sum(axis=1)


def ours(objective, bounds, population, generations, seed):
    options = {"algorithm": "de", "population": population, "f": 0.5, "cr": 0.9, "donors": "retry", "devices": "cpu:1"}
    return hs.minimize(objective, bounds, vectorized=True, iterations=generations, seed=seed, **options)


def theirs(objective, bounds, population, generations, seed):
    return differential_evolution(
        lambda columns: objective(columns.T),
        bounds,
        strategy="rand1bin",
        popsize=population // len(bounds),
        mutation=0.5,
        recombination=0.9,
        maxiter=generations,
        init="random",
        tol=0,
        atol=-1,
        polish=False,
        vectorized=True,
        updating="deferred",
        seed=seed,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    seeds = parser.parse_args().seeds
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print(f"{hs.devices()['name'].iloc[-1]}, one core; SciPy {scipy.__version__}; medians of {seeds} seeds\n")
    print(
        "| Variables | Population | Evaluations | Heuriscope | SciPy | Ratio | Ratio in CPU time | Best, ours | Best, SciPy's |"
    )
    print("|---|---|---|---|---|---|---|---|---|")
    for variables, population, generations in [(10, 150, 333), (30, 450, 222), (100, 1000, 99)]:
        rows = {ours: [], theirs: []}
        for seed in range(seeds + 1):  # The first is a warm-up.
            for solver, measured in rows.items():
                objective = Rastrigin()
                wall, cpu = time.perf_counter(), time.process_time()
                best = solver(objective, [(-5.12, 5.12)] * variables, population, generations, seed).fun
                measured.append((time.perf_counter() - wall, time.process_time() - cpu, best))
                assert objective.evaluations == population * (generations + 1)
        (wall, cpu, best), (peer_wall, peer_cpu, peer_best) = (
            map(statistics.median, zip(*measured[1:])) for measured in rows.values()
        )
        print(
            f"| {variables} | {population} | {objective.evaluations:,} | {wall:.3f} s | {peer_wall:.3f} s "
            f"| {peer_wall / wall:.1f} | {peer_cpu / cpu:.1f} | {best:.4g} | {peer_best:.4g} |"
        )


if __name__ == "__main__":
    main()
