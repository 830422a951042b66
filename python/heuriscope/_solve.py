"""Searches that the engine evaluates itself: routes, test functions and formulas."""

from __future__ import annotations

import json
import math
import operator
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._instances import Kind, make_instance
from ._progress import Bar, Callback, Progress, asks_to_stop
from ._recording import Recording
from ._result import Result
from ._spec import STOP_RULES, Path, make_spec, to_json


def solve(
    instance: Path | ArrayLike,
    *,
    objective: str | None = None,
    algorithm: str = "auto",
    time: float | None = None,
    iterations: int | None = None,
    evaluations: int | None = None,
    target: float | None = None,
    stall: int | None = None,
    seed: int = 1,
    devices: str | Sequence[str] = "auto",
    parameters: Mapping[str, Any] | None = None,
    kind: Kind | None = None,
    columns: str | None = None,
    depot: int | str | None = None,
    end: int | str | None = None,
    start: ArrayLike | None = None,
    callback: Callback | None = None,
    progress: bool | None = None,
    record: Path | bool = True,
    **options: Any,
) -> Result:
    """Finds a route, or minimises a built-in function. Ctrl-C ends the search and returns the best so far.

    instance: rows of coordinates, a matrix of distances, a DataFrame of either, a file, or a name such as
        "clustered300" or "rastrigin:10".
    objective: "tsp", "tsp-path", "mlp-tour" or "mlp-path".
    time, iterations, evaluations, target, stall: the first that is met ends the run. With none, it takes 5 s.
    kind: "points" or "matrix", for an array that could be either.
    columns: what each column of a DataFrame or a table is, such as "name,lat,lon,skip".
    depot, end: where the route starts, and where an open one ends: a row's position from 0, or a name or id as text.
    start: a tour to start from, or the name of a construction.
    callback: gets a Progress up to 50 times a second. Return True to stop.
    progress: whether to show a bar; by default in terminals and notebooks.
    record: a new run file to write as the search goes; or False, which leaves the result no run to save.
    options: the algorithm's parameters, or other keys of the specification, such as `rounding`.
    """
    options.update(
        objective=objective,
        algorithm=algorithm,
        time=time,
        iterations=iterations,
        evaluations=evaluations,
        target=target,
        stall=stall,
        seed=seed,
        devices=devices,
        parameters=parameters,
        start=start,
        depot=_city(depot),
        end=_city(end),
    )
    if hasattr(options.get("data"), "to_csv"):  # A formula's table.
        text = options["data"].to_csv(index=False, na_rep="NaN")  # An empty row would be left out.
        options["data"] = {"file": "DataFrame", "text": text}
        columns = columns or "decimal-point"
    recording = Recording(record)
    if isinstance(instance, str | os.PathLike):
        if kind is not None:
            raise _core.InputError("kind is for arrays; for a file, say columns='matrix' or name its columns")
        run = _core.Run.of_name(make_spec(os.fspath(instance), options | {"columns": columns}), recording.path)
    else:
        cities = make_instance(instance, kind, columns)
        run = _core.Run.of_cities(make_spec(cities.name, options), cities, recording.path)
    return _complete(run, recording, callback, progress)


def resume(
    path: Path, *, devices: str = "", callback: Callback | None = None, progress: bool | None = None, **stop: float
) -> Result:
    """Goes on with a run file. Any stop rules replace its own, and count from the run's start."""
    if unknown := set(stop) - set(STOP_RULES):
        raise TypeError(f"a run goes on with other devices or stop rules only, not {', '.join(sorted(unknown))}")
    recording = Recording(path)
    return _complete(_core.Run.of_file(recording.path, to_json(stop), devices), recording, callback, progress)


def load(path: Path) -> Result:
    """The result in a run file, even one that is still being recorded."""
    return Result(_core.read_run(os.fspath(path)), Recording(path).take())


def _city(city: int | str | None) -> str | None:
    if city is None or isinstance(city, str):
        return city
    if operator.index(city) < 0:
        raise _core.InputError(f"a city's position counts from 0, and cannot be {city}")
    return f"#{operator.index(city) + 1}"


def _progress_of(run: _core.Run, with_solution: bool) -> Progress | None:
    now = json.loads(run.progress(with_solution))
    if now is None:
        return None
    arrays = {name: np.array(now[name]) for name in ("tour", "x") if name in now}
    return Progress(**(now | arrays | {"cost": math.nan if now["cost"] is None else now["cost"]}))


def _complete(run: _core.Run, recording: Recording, callback: Callback | None, progress: bool | None) -> Result:
    try:
        stop = json.loads(run.spec())["stop"]
        with Bar(progress) as bar:
            ended, seen = False, -1
            while not ended:
                ended = run.wait()
                now = _progress_of(run, callback is not None) if callback or bar.shown else None
                if now is None:
                    continue
                bar.follow(now, stop)
                if callback and now.iterations != seen and asks_to_stop(callback, now):
                    break
                seen = now.iterations
    except KeyboardInterrupt:
        pass
    finally:
        run.finish()
    return Result(run.result(), recording.take())
