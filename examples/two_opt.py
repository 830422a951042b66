"""2-opt with restarts: reverse a segment whenever that shortens the tour, and at a local optimum kick it."""

import random
from typing import Any, Iterator

solves = "tsp"
parameters = {"kick": (3, 1, 30, "How many random reversals follow each local optimum.")}


def search(problem: Any, settings: Any) -> Iterator[list[int]]:
    n, d = problem.size, problem.distances
    tour = problem.start or random.sample(range(n), n)
    while True:
        yield tour
        improved = False
        for i in range(1, n - 1):
            for j in range(i + 1, n):
                a, b, c, e = tour[i - 1], tour[i], tour[j], tour[(j + 1) % n]
                if d[a][c] + d[b][e] < d[a][b] + d[c][e] - 1e-9:
                    tour[i : j + 1] = reversed(tour[i : j + 1])
                    improved = True
                    yield tour
        for _ in range(0 if improved else settings.kick):
            i, j = sorted(random.sample(range(n), 2))
            tour[i : j + 1] = reversed(tour[i : j + 1])
