"""The model: features give a score, and the sigmoid makes it a probability."""

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import Array
from logitbook._inputs.formulas import as_probabilities, checked_model


def scores(X: ArrayLike, w: ArrayLike, b: float) -> Array:
    """The score z = w · x + b of each row of X.

    `X` has shape (m, n), `w` has shape (n,), and the result has shape (m,).
    A flat `X` is m examples of one feature.
    """
    X, w, b = checked_model(X, w, b)
    return X @ w + b


def sigmoid(z: ArrayLike) -> Array:
    """The probability 1 / (1 + e^-z) that goes with each score z.

    Right for every float, because it never raises e to a positive power.
    """
    z = np.asarray(z, dtype=float)
    top = np.exp(np.minimum(z, 0))  # e^z for a negative score, and otherwise 1
    return top / (1 + np.exp(-np.abs(z)))


def logit(p: ArrayLike) -> Array:
    """The log odds, log(p / (1 - p)), of each probability p.

    It undoes `sigmoid`. The probabilities 0 and 1 give -inf and inf.
    """
    p = as_probabilities(p)
    with np.errstate(divide="ignore"):
        return np.log(p / (1 - p))
