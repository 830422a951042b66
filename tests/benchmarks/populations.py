#!/usr/bin/env python3
"""Measures the population algorithms' figures in docs/performance.md. Each run is a fresh heuriscope-cli."""

import statistics

from solvers import Bench, Result, main

SIZES = ((256, 32), (512, 64), (1024, 128))
# Alves et al., Tables I to III: the mean error after 1,000 generations, at each of SIZES.
PUBLISHED = {"rastrigin": (2.23, 5.43, 14.4), "schwefel": (13.7, 38.2, 104.6), "styblinski-tang": (0.185, 0.544, 2.03)}
RASTRIGIN = ("--formula", "10*n + sum(x[i]^2 - 10*cos(2*pi*x[i]))", "--bounds", "-5.12:5.12")


def evolve(bench: Bench, device: str, instance: str, algorithm: str, size: int, generations: int, *more: str) -> list[Result]:
    options = ("--algorithm", algorithm, "--set", f"population={size}", "--set", "precision=float", "--iterations", generations, *more)
    return bench.over_seeds(instance, device, *options)


def report_speed(results: list[Result]) -> float:
    """Prints and returns the median seconds for a generation."""
    times = sorted(result["seconds"] / result["iterations"] for result in results)
    spec = results[0]["spec"]
    print(
        f"{spec['algorithm']:<6}{spec['instance'].rsplit('/')[-1]:<24}{spec['parameters']['population']:>8} on {spec['devices']:<7}"
        f"{1e6 * statistics.median(times):10.2f} µs a generation ({1e6 * times[0]:.2f} to {1e6 * times[-1]:.2f}), "
        f"set-up {results[0]['setup_seconds']:.2f} s, {results[0]['timing'][0]['name']}",
        flush=True,
    )
    return statistics.median(times)


def gpu(bench: Bench) -> None:
    for size, dimension in SIZES:
        report_speed(evolve(bench, "cuda:0", f"rastrigin:{dimension}", "brkga", size, 50_000))
    report_speed(evolve(bench, "cuda:0", "formula:128", "brkga", 1024, 50_000, *RASTRIGIN))
    report_speed(evolve(bench, "cuda:0", "shifted-griewank:100", "de", 1000, 50_000))
    report_speed(evolve(bench, "cuda:0", bench.file("tsplib/pr1002.tsp"), "brkga", 1024, 3000))
    seconds = report_speed(evolve(bench, "cuda:0", "shifted-griewank:1000", "de", 100_000, 300))
    print(f"    four rows read and one written for each individual: {5 * 100_000 * 1000 * 4 / seconds / 1e12:.2f} TB/s")


def cpu(bench: Bench) -> None:
    for device in ("cpu:1", "cpu:2"):
        report_speed(evolve(bench, device, "shifted-griewank:100", "de", 1000, 5000))
        for size, dimension in SIZES:
            report_speed(evolve(bench, device, f"rastrigin:{dimension}", "brkga", size, 3000))
        for precision in ("float", "double"):
            equal = ("--set", f"precision={precision}")
            built_in = report_speed(evolve(bench, device, "rastrigin:128", "brkga", 1024, 1000, *equal))
            typed = report_speed(evolve(bench, device, "formula:128", "brkga", 1024, 1000, *RASTRIGIN, *equal))
            print(f"    in {precision}, the typed Rastrigin takes {typed / built_in:.2f} times as long")
        report_speed(evolve(bench, device, bench.file("tsplib/pr1002.tsp"), "brkga", 1024, 100))


def quality(bench: Bench) -> None:
    for name, errors in PUBLISHED.items():
        for (size, dimension), published in zip(SIZES, errors):
            mean = statistics.mean(result["error"] for result in evolve(bench, "auto", f"{name}:{dimension}", "brkga", size, 1000))
            print(f"brkga {name}:{dimension}, {size}: mean error {mean:.4g}, published {published} ({mean / published - 1:+.0%})", flush=True)
    for dimension in (10, 50, 100):
        worst = max(result["error"] for result in evolve(bench, "auto", f"shifted-griewank:{dimension}", "de", 1000, 5000))
        print(f"de shifted-griewank:{dimension}: largest error {worst:.2g}", flush=True)


if __name__ == "__main__":
    main(__doc__, gpu, cpu, quality)
