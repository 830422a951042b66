"""Fits a damped oscillation, a·exp(-b·t)·cos(ω·t + φ), to noisy samples by least squares."""

import math
import random


def model(t: float, a: float, b: float, omega: float, phi: float) -> float:
    return a * math.exp(-b * t) * math.cos(omega * t + phi)


# Replace these with your own, such as the rows of a CSV file beside the script.
noise = random.Random(1)
samples = [(k / 10, model(k / 10, 2.5, 0.4, 3.0, 0.8) + noise.gauss(0, 0.05)) for k in range(60)]

bounds = [(0, 5), (0, 2), (0, 10), (-math.pi, math.pi)]


def objective(x: list[float]) -> float:
    return sum((model(t, *x) - y) ** 2 for t, y in samples)
