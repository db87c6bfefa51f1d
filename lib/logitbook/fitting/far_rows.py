"""Rows that lie very far from the rest, as a code like 1e20 for "missing" does."""

import numpy as np

from logitbook._inputs import Array
from logitbook.fitting.blocks import row_blocks
from logitbook.fitting.newton import ConvergenceError

FAR = 1e4  # times the typical size of a column
LOST = 1e-3  # the most that rounding in the scores may change the mean loss


def drawn_in(A: Array, typical: Array) -> Array:
    """A factor for each row that leaves no entry `FAR` from its column's typical."""
    sizes = [(abs(A[rows]) / typical).max(axis=1) for rows in row_blocks(A)]
    return FAR / np.concatenate(sizes).clip(min=FAR)


def swamped(column: Array, size: float) -> bool:
    """Are far values so common that the others are lost in the column's rounding?"""
    return bool(((column != 0) & (abs(column) < 1e-10 * size)).any())


def refuse_lost_scores(X: Array, solved: float, given: float, scale: float = 1) -> None:
    """Raise if the mean loss on X as given differs from the one that was solved for.

    A far row's score can be a small difference of huge terms. The weights may then be
    right to their last digit, and still predict nonsense there.
    """
    if abs(given - solved) > LOST * scale:
        raise ConvergenceError(
            "Rounding hides some scores, because X has values as large as "
            f"{max(X.max(), -X.min()):.3g}. Remove a row that is a mistake or a code "
            "for missing data, or centre a feature before taking powers."
        )
