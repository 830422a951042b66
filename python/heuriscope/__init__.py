"""Metaheuristics for routes and functions, on the GPU or the CPU."""

from . import _core
from ._core import InputError
from ._listing import algorithms, devices, functions, instances, parameters
from ._minimize import brkga, minimize
from ._optimizer import Optimizer
from ._progress import Progress
from ._result import Result
from ._solve import load, resume, solve
from ._studies import Study, load_study, study

__version__ = _core.version
__all__ = [
    "InputError",
    "Optimizer",
    "Progress",
    "Result",
    "Study",
    "algorithms",
    "brkga",
    "devices",
    "functions",
    "instances",
    "load",
    "load_study",
    "minimize",
    "parameters",
    "resume",
    "solve",
    "study",
]
