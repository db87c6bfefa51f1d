"""The lasso: a penalty on the size of each weight, and the step that goes with it."""

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import Array
from logitbook._inputs.formulas import checked_penalty, checked_shrinkage


def lasso_penalty(w: ArrayLike, lam: float, m: int) -> float:
    """λ / m times the sum of the sizes of the weights, for m examples.

    With this penalty, scikit-learn's `C` is 1 / λ.
    """
    w, lam, m = checked_penalty(w, lam, m)
    return float(lam / m * np.sum(np.abs(w)))


def soft_threshold(v: ArrayLike, amount: float) -> Array:
    """Move each entry of v towards 0 by `amount`, and stop at 0."""
    v, amount = checked_shrinkage(v, amount)
    return v - np.clip(v, -amount, amount) + 0.0  # adding 0.0 turns -0.0 into 0.0
