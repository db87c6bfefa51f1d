"""The costs J that fitting makes small."""

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import Array
from logitbook._inputs.formulas import (
    checked_linear,
    checked_logistic,
    checked_penalty,
    checked_scores,
)
from logitbook.equations.model import sigmoid


def penalty(w: ArrayLike, lam: float, m: int) -> float:
    """The price of large weights. The intercept b is never charged."""
    w, lam, m = checked_penalty(w, lam, m)
    return float(np.sum(lam / (2 * m) * w * w))


def example_losses(z: ArrayLike, y: ArrayLike) -> Array:
    """Each example's log loss, computed from its score.

    `y` is 0 or 1, or an array of those with the shape of `z`.
    """
    z, y = checked_scores(z, y)
    return np.logaddexp(0, (1 - 2 * y) * z)  # log(1 + e^((1 - 2y) z))


def log_loss(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lam: float = 0
) -> float:
    """The cost J of logistic regression.

    Parameters
    ----------
    X : shape (m, n)
        The features. A flat list is m examples of one feature.
    y : shape (m,)
        The labels, each 0 or 1.
    w, b : shape (n,), and one number
        The weights and the intercept.
    lam : 0 or more
        The strength λ of the penalty, λ / 2m times the sum of the squared weights.
    """
    X, y, w, b, lam = checked_logistic(X, y, w, b, lam)
    z = X @ w + b
    return float(np.mean(example_losses(z, y))) + penalty(w, lam, len(y))


def squared_error(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lam: float = 0
) -> float:
    """The cost J of linear regression: half the mean squared error.

    The arguments are those of `log_loss`, except that `y` may hold any numbers.
    """
    X, y, w, b, lam = checked_linear(X, y, w, b, lam)
    z = X @ w + b
    return float(np.mean((z - y) ** 2) / 2) + penalty(w, lam, len(y))


def sigmoid_squared_error(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lam: float = 0
) -> float:
    """Half the mean squared error of the probabilities.

    This is the cost that chapter 3 tries and rejects. Fit with `log_loss`.
    """
    X, y, w, b, lam = checked_logistic(X, y, w, b, lam)
    p = sigmoid(X @ w + b)
    return float(np.mean((p - y) ** 2) / 2) + penalty(w, lam, len(y))
