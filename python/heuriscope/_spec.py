"""From keyword arguments to the engine's specification, which is the command line's JSON."""

from __future__ import annotations

import difflib
import functools
import json
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._listing import listed

Path = str | os.PathLike[str]

STOP_RULES = ("time", "iterations", "evaluations", "target", "stall")
# The engine leaves some of these out of a specification, where they have their defaults.
_COMMON = ("algorithm", "devices", "seed", "objective", "rounding", "columns", "split", "sync", "edits")


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, range) or hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    raise TypeError(f"an option cannot be a {type(value).__name__}")


def to_json(value: Any) -> str:
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except ValueError:
        raise _core.InputError("the numbers in options must be finite") from None


@functools.cache
def _parameter_names() -> frozenset[str]:
    return frozenset(each["name"] for item in listed("algorithms") for each in item["parameters"])


def make_spec(instance: str, options: Mapping[str, Any]) -> str:
    """Each option is a stop rule, an algorithm's parameter, or else a key of the specification."""
    spec: dict[str, Any] = {"instance": instance, "stop": {}}
    parameters = dict(options.get("parameters") or {})
    others = []
    for name, value in options.items():
        if value is None or name == "parameters":
            continue
        if name in STOP_RULES:
            spec["stop"][name] = value
        elif name == "start" and not isinstance(value, str):
            spec[name] = value
        elif (parameter := name.lower().replace("_", "-")) in _parameter_names():
            parameters[parameter] = value
        else:
            spec[name] = ",".join(value) if name == "devices" and not isinstance(value, str) else value
            others.append(name)
    spec["parameters"] = {
        name: ("on" if value else "off") if isinstance(value, bool) else value for name, value in parameters.items()
    }
    text = to_json(spec)
    understood = json.loads(_core.understood(text))
    given = json.loads(text)
    for name in others:
        if name not in understood and name not in _COMMON and given[name] not in ("", []) and given[name] is not False:
            close = difflib.get_close_matches(name, [*STOP_RULES, *_COMMON, *_parameter_names()], n=1)
            raise TypeError(f"unknown option {name!r}" + "".join(f"; did you mean {each!r}?" for each in close))
    return text


def as_bounds(bounds: Any) -> NDArray[np.float64]:
    """A row for each variable, from (lower, upper) pairs or SciPy's Bounds."""
    if hasattr(bounds, "lb"):
        bounds = np.column_stack(np.broadcast_arrays(bounds.lb, bounds.ub))
    pairs = np.array(bounds, dtype=np.float64)
    if pairs.ndim != 2 or pairs.shape[1] != 2 or not len(pairs):
        raise _core.InputError("bounds must be a (lower, upper) pair for each variable, such as [(-5, 5)] * 10")
    if len(open_ended := np.flatnonzero(~np.isfinite(pairs).all(axis=1))):
        raise _core.InputError(f"the bounds of x[{open_ended[0]}] must be finite")
    return pairs


def bounds_text(pairs: NDArray[np.float64]) -> str:
    """The last pair holds for all the variables that remain."""
    changes = np.flatnonzero((pairs != pairs[-1]).any(axis=1))
    count = changes[-1] + 2 if len(changes) else 1
    return ", ".join(f"{lower!r}:{upper!r}" for lower, upper in pairs[:count].tolist())
