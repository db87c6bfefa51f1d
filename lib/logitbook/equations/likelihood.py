"""How probable the observed labels are, according to a model."""

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import Array
from logitbook._inputs.formulas import checked_probabilities


def label_probability(p: ArrayLike, y: ArrayLike) -> Array:
    """The probability of each label y, when p is the probability of a 1.

    `y` holds 0s and 1s. `p` is one number, or has the shape of `y`.
    """
    p, y = checked_probabilities(p, y)
    return p**y * (1 - p) ** (1 - y)


def likelihood(p: ArrayLike, y: ArrayLike) -> float:
    """The probability L of all the labels together.

    It underflows to 0 at around a thousand examples. Fit with `log_loss`.
    """
    return float(np.prod(label_probability(p, y)))
