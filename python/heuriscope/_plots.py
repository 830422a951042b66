"""A result's figures."""

from __future__ import annotations

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from . import _core
from ._result import Result


def plot(result: Result, what: str, ax: Axes | None) -> Axes:
    draw = {"curve": _curve} | ({"route": _route} if "tour" in result.info else {})
    if what not in draw:
        raise _core.InputError(f"this result can plot its {' or '.join(draw)}, not {what!r}")
    if ax is None:
        _, ax = plt.subplots(layout="constrained")
    draw[what](result, ax)
    ax.set_title(f"{result.problem}: {result.cost:.8g} by {result.algorithm}", parse_math=False)
    return ax


def _route(result: Result, ax: Axes) -> None:
    places = result._places()[result.tour]
    is_open = result.spec["objective"].endswith("-path")
    path = places if is_open else np.vstack([places, places[:1]])
    size = float(np.clip(40 / np.sqrt(len(places)), 0.2, 5))
    ax.plot(*path.T, marker="o" if len(places) <= 2000 else "", markersize=size, linewidth=min(size, 1.2))
    ax.plot(*places[0], "s", color="C3", label="Depot")
    ax.set_aspect("equal")
    ax.set_axis_off()
    ax.legend(frameon=False, loc="upper left", bbox_to_anchor=(0, 0))


def _curve(result: Result, ax: Axes) -> None:
    curve = result.curve
    ax.plot(curve["evaluations"], curve["mean"], color="C1", linewidth=0.8, alpha=0.7, label="Mean")
    ax.step(curve["evaluations"], curve["best"], color="C0", where="post", label="Best so far")
    positive = curve["best"][curve["best"] > 0]
    if len(positive) and curve["best"].min() >= 0 and positive.max() > 100 * positive.min():
        ax.set_yscale("log")
    ax.set_xlabel("Evaluations")
    ax.set_ylabel("Cost")
    ax.legend(frameon=False)
