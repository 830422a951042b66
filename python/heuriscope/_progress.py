"""What a search shows while it runs."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Progress:
    """A search so far, as a callback sees it. It has a `tour` or an `x`."""

    cost: float
    iterations: int
    evaluations: int
    seconds: float
    tour: NDArray[np.intp] | None = None
    x: NDArray[np.float64] | None = None

    @property
    def fun(self) -> float:
        return self.cost


Callback = Callable[[Progress], object]


def asks_to_stop(callback: Callback, progress: Progress) -> bool:
    """As in SciPy, by returning True or raising StopIteration."""
    try:
        answer = callback(progress)
    except StopIteration:
        return True
    return isinstance(answer, bool | np.bool_) and bool(answer)


class Bar:
    """By default it shows in terminals and notebooks, once half a second has passed."""

    def __init__(self, wanted: bool | None) -> None:
        self.shown = ("ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty())) if wanted is None else wanted
        if self.shown:
            from tqdm import tqdm

            self._bar = tqdm(
                total=1.0,
                bar_format="{percentage:3.0f}%|{bar}| {elapsed}{postfix}",
                delay=0 if wanted else 0.5,
                miniters=0,
            )

    def show(self, share: float, text: str = "") -> None:
        if self.shown:
            self._bar.set_postfix_str(text, refresh=False)
            self._bar.update(min(share, 1.0) - self._bar.n)

    def follow(self, progress: Progress, stop: Mapping[str, Any]) -> None:
        done = {"time": progress.seconds, "iterations": progress.iterations, "evaluations": progress.evaluations}
        share = max((done[rule] / stop[rule] for rule in done if stop.get(rule)), default=0.0)
        self.show(share, f"best {progress.cost:.10g}")

    def __enter__(self) -> Bar:
        return self

    def __exit__(self, *error: object) -> None:
        if self.shown:
            self._bar.close()
