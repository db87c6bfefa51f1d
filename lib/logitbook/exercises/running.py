"""Call a function on a case, and compare what comes of it with another's result."""

import warnings
from contextlib import redirect_stdout
from copy import deepcopy
from inspect import signature
from io import StringIO
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from logitbook._inputs import Array
from logitbook.exercises.exercise import Case, Function


class Outcome(NamedTuple):
    case: Case
    value: Any  # what was returned, or the exception that was raised
    printed: str
    warned: bool

    @property
    def raised(self) -> bool:
        return isinstance(self.value, Exception)


def takes_names(function: Function, case: Case) -> bool:
    """Has the function kept the exercise's names for its arguments?"""
    return set(case) <= set(signature(function).parameters)


def run(function: Function, case: Case) -> Outcome:
    """Call the function on a copy of the case, and let nothing out of the call."""
    given, printed = deepcopy(case), StringIO()
    with warnings.catch_warnings(record=True) as caught, redirect_stdout(printed):
        warnings.simplefilter("always")
        try:
            by_name = takes_names(function, case)
            value = function(**given) if by_name else function(*given.values())
        except Exception as error:  # a learner's mistake must not stop the notebook
            value = error
    warned = any(warning.category is RuntimeWarning for warning in caught)
    return Outcome(case, value, printed.getvalue(), warned)


def retyped(case: Case) -> list[Case]:
    """Every way to keep its integer arrays or make them floats, all floats last."""
    choices = [
        [value, value.astype(float)]
        if isinstance(value, np.ndarray) and value.dtype.kind == "i"
        else [value]
        for value in case.values()
    ]
    return [dict(zip(case, values, strict=True)) for values in product(*choices)]


def attempt(function: Function, case: Case) -> Outcome:
    """`run`, with floats in place of any integers that make the function raise.

    No exercise says which it gives. `flagged & y` needs integers, and `y -= p` floats.
    """
    outcomes = []
    for variant in retyped(case):
        outcomes.append(run(function, variant))
        if not outcomes[-1].raised:
            return outcomes[-1]
    return outcomes[0]


class _Watched(np.ndarray):
    """An array that warns when arithmetic on it gives inf. In a browser NumPy won't."""

    def __array_wrap__(self, result: Any, *context: Any) -> Any:
        if np.isinf(np.asarray(result)).any():
            warnings.warn("overflow", RuntimeWarning, stacklevel=1)
        return super().__array_wrap__(result, *context)


def overflows(function: Function, case: Case) -> bool:
    """Does the function pass through inf on its way to the answer?"""
    watched = {
        name: value.view(_Watched) if isinstance(value, np.ndarray) else value
        for name, value in case.items()
    }
    return attempt(function, watched).warned


def agree(answer: Outcome, model: Outcome, tolerance: float) -> bool:
    """Lists and arrays count alike, and so do a number and an array of one."""
    if answer.raised or model.raised:
        return type(answer.value) is type(model.value)
    several = isinstance(model.value, tuple)
    try:
        yours, ours = (_parts(outcome.value, several) for outcome in (answer, model))
    except (TypeError, ValueError, OverflowError):
        return False
    return len(yours) == len(ours) and all(
        a.shape == b.shape
        and np.allclose(a, b, tolerance, tolerance / 100, equal_nan=True)
        for a, b in zip(yours, ours, strict=True)
    )


def _parts(value: Any, several: bool) -> list[Array]:
    parts = [np.asarray(part) for part in (value if several else [value])]
    if any(part.dtype.kind in "Uc" for part in parts):
        raise TypeError("Text and complex numbers are not real numbers.")
    return [part.astype(float).squeeze() for part in parts]
