"""Say where an answer raised an error, and what to do about the common ones.

The code is read as bytecode, because its source may not be at hand.
"""

import dis
from linecache import getline
from types import TracebackType

from logitbook.exercises.exercise import Function

BY_MESSAGE = {
    ("bitwise_xor", "for ^:"): "In Python, ^ is not a power. Write ** for that.",
    ("bitwise_and", "bitwise_or", "for &:", "for |:"): (
        "& and | join True and False values, and act before a comparison does. Put "
        "brackets round each comparison, as in (a > 0) & (b == 1)."
    ),
    ("can be converted to Python scalars",): (
        "That line gives a whole array to something that takes one number. NumPy's "
        "functions take arrays, and those of the math module do not."
    ),
    ("name 'my_",): (
        "A function from another chapter is not known here. Copy it into this cell."
    ),
}


def advice(function: Function, error: Exception) -> list[str]:
    """Lines about the error, as far as it arose in the learner's own code."""
    own, step = None, error.__traceback__
    while step:
        if step.tb_frame.f_globals is getattr(function, "__globals__", None):
            own = step
        step = step.tb_next
    if not own:
        return []
    code = own.tb_frame.f_code
    source = getline(code.co_filename, own.tb_lineno).strip()
    lines = [f"on line {own.tb_lineno}" + (f": {source}" if source else ".")]
    if "truth value of" in str(error):
        return [*lines, _about_truth(own)]
    return lines + [
        text
        for signs, text in BY_MESSAGE.items()
        if any(sign in str(error) for sign in signs)
    ]


def _about_truth(step: TracebackType) -> str:
    """What asked a whole array whether it is true?"""
    code = dis.get_instructions(step.tb_frame.f_code)
    *earlier, failed = (op for op in code if op.offset <= step.tb_lasti)
    names = {op.argval for op in earlier if op.opname == "LOAD_GLOBAL"}
    if "CALL" in failed.opname and names & {"max", "min"}:
        return (
            "Python's max and min pick one whole argument. To compare arrays entry by "
            "entry, use np.maximum and np.minimum."
        )
    if failed.opname.endswith("OR_POP") or earlier[-1].opname == "COPY":  # from 3.12
        return (
            "`and`, `or` and chains like a < b < c take single values. For arrays, use "
            "& and |, with brackets round each comparison, as in (a > 0) & (b == 1)."
        )
    return (
        "That line needs one True or False, and has a whole array of them. Use "
        "np.where or a loop to go entry by entry, or .all() or .any() for one answer."
    )
