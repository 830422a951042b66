"""What there is to choose from."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from . import _core

if TYPE_CHECKING:
    import pandas as pd


def listed(topic: str) -> list[dict[str, Any]]:
    return list(json.loads(_core.listing(topic)))


def _frame(items: list[dict[str, Any]], index: str) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(items).set_index(index) if items else pd.DataFrame()


def algorithms() -> pd.DataFrame:
    """Every algorithm, with the problems that it solves."""
    return _frame(listed("algorithms"), "name").drop(columns="parameters")


def parameters(algorithm: str) -> pd.DataFrame:
    """An algorithm's parameters, with their defaults and ranges."""
    known = {item["name"]: item["parameters"] for item in listed("algorithms")}
    if algorithm not in known:
        raise _core.InputError(f"unknown algorithm {algorithm!r}; choose from {', '.join(known)}")
    return _frame(known[algorithm], "name")


def devices() -> pd.DataFrame:
    """The GPUs that this build can use here, and the CPU."""
    return _frame(listed("devices"), "id")


def instances() -> pd.DataFrame:
    """The bundled instances."""
    return _frame(listed("instances"), "name")


def functions() -> pd.DataFrame:
    """The built-in test functions. `solve` takes one as NAME:DIMENSION."""
    return _frame(listed("functions"), "name")
