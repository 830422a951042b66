"""Cities from arrays and DataFrames."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _core

if TYPE_CHECKING:
    import pandas as pd

Kind = Literal["points", "matrix"]


def make_instance(cities: Any, kind: Kind | None, columns: str | None) -> _core.Instance:
    """City i is row i."""
    if kind not in (None, "points", "matrix"):
        raise _core.InputError(f"kind must be 'points' or 'matrix', not {kind!r}")
    if hasattr(cities, "to_csv") and hasattr(cities, "columns"):
        return _of_frame(cities, kind, columns)
    if columns is not None:
        raise _core.InputError("columns are for a DataFrame or a file; give an array's rows as a DataFrame")
    return _of_array(cities, kind, [])


def _of_array(cities: Any, kind: Kind | None, names: list[str]) -> _core.Instance:
    if hasattr(cities, "detach"):
        cities = cities.detach().cpu()
    if np.ma.is_masked(cities):
        raise _core.InputError("the array has masked entries; fill them in, with inf for no road")
    array = np.ascontiguousarray(cities, dtype=np.float64)
    if array.ndim != 2:
        raise _core.InputError(f"cities must be rows of coordinates or a matrix, not an array of shape {array.shape}")
    rows, width = array.shape
    if kind is None and rows == width and width in (2, 3):
        raise _core.InputError(
            f"a {rows} by {rows} array could be points or distances; say kind='points' or kind='matrix'"
        )
    if kind is None and rows != width and width not in (2, 3):
        hint = "; if its columns are the cities, transpose it" if rows in (2, 3) else ""
        raise _core.InputError(f"a {rows} by {width} array is neither rows of 2 or 3 coordinates nor square{hint}")
    if kind == "matrix" or (kind is None and rows == width):
        return _core.Instance.of_matrix(array, names)
    return _core.Instance.of_points(array)


def _of_frame(frame: pd.DataFrame, kind: Kind | None, columns: str | None) -> _core.Instance:
    rows, headings = [str(label) for label in frame.index], [str(label) for label in frame.columns]
    if columns is None:
        if headings == [str(place) for place in range(len(headings))] and (
            rows == headings or set(rows) != set(headings)
        ):
            return _of_array(frame, kind, [])
        if kind != "points" and sorted(rows) == sorted(headings) and len(set(rows)) == len(rows):
            return _of_array(frame.set_axis(headings, axis=1)[rows], "matrix", rows)
        if kind == "matrix":
            if set(rows) & set(headings):
                raise _core.InputError("the matrix's rows and columns have different labels")
            return _of_array(frame, kind, headings)
        if frame.index.inferred_type == "string" and "name" not in map(str.lower, headings):
            frame = frame.reset_index(names="name")
    csv = frame.to_csv(index=False)
    instance = _core.Instance.of_table(csv, ",".join(filter(None, [columns, "header", "decimal-point"])))
    if instance.size != len(frame):
        raise _core.InputError(
            f"only {instance.size} of the DataFrame's {len(frame)} rows are cities; drop or mend the others"
            + "".join(f", {line}" for line in instance.left_out[:3])
        )
    return instance
