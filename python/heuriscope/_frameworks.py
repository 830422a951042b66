"""Populations as NumPy's, PyTorch's or CuPy's arrays."""

from __future__ import annotations

import importlib
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core

Arrays = Literal["numpy", "torch", "cupy"]


class Framework:
    """The engine's stream is idle when it hands a population over, and the objective's when it is handed back."""

    def __init__(self, name: Arrays) -> None:
        if name not in ("numpy", "torch", "cupy"):
            raise _core.InputError(f"arrays must be 'numpy', 'torch' or 'cupy', not {name!r}")
        self.name = name
        self._module = importlib.import_module(name)
        self.uses_gpu = name == "cupy" or (name == "torch" and self._module.cuda.is_available())

    def adopt(self, points: Any) -> Any:
        """From a NumPy array or DLPack's view of a GPU's memory."""
        if self.name == "numpy":
            return points
        if self.name == "cupy" and isinstance(points, np.ndarray):
            return self._module.asarray(points)
        return self._module.from_dlpack(points)

    def release(self, points: Any) -> None:
        """Waits for the queued work that may still read them."""
        if self.name == "cupy":
            with points.device:
                self._module.cuda.get_current_stream().synchronize()
        elif self.name == "torch" and points.is_cuda:
            self._module.cuda.current_stream(points.device).synchronize()


def on_host(values: Any) -> NDArray[np.float64]:
    if hasattr(values, "detach"):
        values = values.detach().double().cpu().numpy()
    elif hasattr(values, "__cuda_array_interface__"):
        values = values.get()
    array = np.asarray(values)
    if array.dtype.kind not in "fiub":
        raise TypeError(f"the values must be real numbers, not {repr(values)[:60]}")
    if np.ma.is_masked(values):  # What lies under a mask is no value.
        array = np.where(np.ma.getmaskarray(values), np.nan, array)
    return np.ascontiguousarray(array, dtype=np.float64)
