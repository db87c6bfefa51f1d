"""Write out a failed case, as a call that the learner can copy and run."""

from pprint import pformat
from typing import Any

import numpy as np

from logitbook.exercises.advice import advice
from logitbook.exercises.exercise import Function
from logitbook.exercises.running import Outcome, takes_names

WIDTH = 78
PRINTED_LINES = 10


def report(function: Function, answer: Outcome, model: Outcome) -> str:
    """The call, what it should give, and what it did."""
    lines = ["The smallest input that it fails on is", "", f"{function.__name__}("]
    for name, value in answer.case.items():
        if takes_names(function, answer.case):
            lines.append(_as_code(f"    {name}=", value) + ",")
        else:
            lines.append(_as_code("    ", value) + f",  # {name}")
    lines += [")", "", f"The answer is  {_shown(model.value)}"]
    if answer.raised:
        lines.append(f"but yours raised {type(answer.value).__name__}: {answer.value}")
        lines += advice(function, answer.value)
    else:
        lines.append(f"but yours gave {_shown(answer.value)}")
    if answer.printed:
        lines += ["It began by printing", *answer.printed.splitlines()[:PRINTED_LINES]]
    return "\n".join(lines)


def _as_code(start: str, value: Any) -> str:
    """`start`, and then an expression for exactly this value."""
    if not isinstance(value, np.ndarray):
        return (
            f"{start}{value}" if isinstance(value, np.number) else f"{start}{value!r}"
        )
    start += "np.array("
    text = pformat(value.tolist(), width=WIDTH - len(start), compact=True)
    text = text.replace("nan", "np.nan").replace("\n", "\n" + " " * len(start))
    return f"{start}{text})"


def _shown(value: Any) -> str:
    """A result, with enough digits to show any difference that the checker minds."""
    if isinstance(value, tuple):
        return ", ".join(_shown(part) for part in value)
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, list):
        return f"[{_shown(tuple(value))}]"
    return f"{value + 0.0:.7g}" if isinstance(value, float) else repr(value)
