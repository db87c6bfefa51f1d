"""Run a learner's function, and say what is right or wrong with it."""

import warnings
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from logitbook._inputs import Array
from logitbook.exercises import applications, log_loss, minimization, regularization
from logitbook.exercises.exercise import Case, Exercise, Function

EXERCISES = (
    log_loss.EXERCISES
    | minimization.EXERCISES
    | regularization.EXERCISES
    | applications.EXERCISES
)


class _Outcome(NamedTuple):
    value: Any  # what was returned, or the exception that was raised
    warned: bool


def check(function: Function) -> None:
    """Try your answer to a code exercise on several inputs, and print the verdict.

    The function's name, such as `my_sigmoid`, says which exercise it answers.
    """
    print(verdict(function))


def verdict(function: Function) -> str:
    """The text that `check` prints."""
    name = getattr(function, "__name__", None)
    if name not in EXERCISES:
        raise ValueError(
            "check takes the function itself, under the name that the exercise gave "
            f"it, as in check(my_sigmoid). The names are {', '.join(EXERCISES)}."
        )
    exercise = EXERCISES[name]
    answers = [_run(function, case) for case in exercise.cases]
    if all(answer.value is None or answer.value is ... for answer in answers):
        return f"Not attempted yet: {name} has no `return` with a value."

    if failure := _first_failure(exercise, exercise.cases, answers):
        for diagnosis, mistake in exercise.mistakes.items():
            theirs = [_run(mistake, case) for case in exercise.cases]
            if all(
                _agree(*pair, exercise) for pair in zip(answers, theirs, strict=True)
            ):
                return f"Not yet. {diagnosis}"
        if "truth value of an array" in failure:
            failure += "\nAn `if` cannot test a whole array. Use np.where, or a loop."
        return f"Not yet. {failure}"

    extremes = [_run(function, case) for case in exercise.extreme]
    if failure := _first_failure(exercise, exercise.extreme, extremes):
        return (
            "Nearly. It is right on ordinary numbers, but huge scores make it overflow "
            f"or lose digits. Clipping is no cure: rearrange the formula.\n{failure}"
        )
    praise = f"Right! {name} passed all {len(answers) + len(extremes)} checks."
    if any(outcome.warned for outcome in extremes):
        return (
            f"{praise} But a huge score made NumPy warn of overflow. Can you avoid it?"
        )
    return praise


def _run(function: Function, case: Case) -> _Outcome:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            value = function(*deepcopy(list(case.values())))
        except Exception as error:  # a learner's mistake must not stop the notebook
            value = error
    return _Outcome(value, any(w.category is RuntimeWarning for w in caught))


def _first_failure(exercise: Exercise, cases: Any, answers: list[_Outcome]) -> str:
    for case, answer in zip(cases, answers, strict=True):
        expected = _run(exercise.right, case)
        if not _agree(answer, expected, exercise):
            given = "".join(
                f"  {key} = {_shown(value)}\n" for key, value in case.items()
            )
            did = "raised" if isinstance(answer.value, Exception) else "gave"
            return (
                f"For\n{given}the answer is {_shown(expected.value)}\n"
                f"but yours {did} {_shown(answer.value)}"
            )
    return ""


def _agree(answer: _Outcome, model: _Outcome, exercise: Exercise) -> bool:
    """Lists and arrays count alike, and so do a number and an array of one."""
    several = isinstance(model.value, tuple)
    try:
        ours, theirs = (_parts(outcome.value, several) for outcome in (answer, model))
    except (TypeError, ValueError):
        return False
    close = exercise.tolerance
    return len(ours) == len(theirs) and all(
        a.shape == b.shape and np.allclose(a, b, close, close / 100, equal_nan=True)
        for a, b in zip(ours, theirs, strict=True)
    )


def _parts(value: Any, several: bool) -> list[Array]:
    parts = value if several else [value]
    return [np.asarray(part, dtype=float).squeeze() for part in parts]


def _shown(value: Any) -> str:
    if isinstance(value, Exception):
        return f"{type(value).__name__}: {value}"
    if isinstance(value, tuple):
        return ", ".join(_shown(part) for part in value)
    if isinstance(value, np.ndarray | np.number | float):
        text = np.array2string(np.asarray(value), precision=6, separator=", ")
        return " ".join(text.split())
    return repr(value)
