"""See which library functions an answer calls, under whatever name or helper."""

import sys
from types import FrameType
from typing import Any

import numpy as np

from logitbook.exercises.exercise import Case, Function
from logitbook.exercises.running import attempt

LIBRARIES = {"logitbook", "scipy", "sklearn", "statsmodels"}


def library_calls(function: Function, case: Case) -> set[str]:
    """The names of the library functions that run while it answers this case."""
    names: set[str] = set()
    seen = set()

    def note(frame: FrameType, event: str, _: Any) -> None:
        if event != "call" or frame.f_code in seen:
            return
        if frame.f_globals.get("__name__", "").partition(".")[0] in LIBRARIES:
            if "lam" in case and frame.f_locals.get("lam") == 0:
                return  # the penalty is left for the learner to write
            names.add(frame.f_code.co_name)
        names.update(_ufuncs_named(frame))
        seen.add(frame.f_code)

    before = sys.getprofile()
    sys.setprofile(note)
    try:
        attempt(function, case)
    finally:
        sys.setprofile(before)
    return names


def _ufuncs_named(frame: FrameType) -> set[str]:
    """SciPy's compiled functions that the code names. A profiler cannot see them."""
    special = sys.modules.get("scipy.special")
    values = [
        frame.f_globals.get(name, getattr(special, name, None))
        for name in frame.f_code.co_names
    ]
    return {value.__name__ for value in values if isinstance(value, np.ufunc)}
