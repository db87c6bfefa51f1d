"""How sharply a cost bends, and the learning rate that this allows."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import Array
from logitbook._inputs.formulas import as_start, checked_linear, checked_logistic
from logitbook.equations.gradients import Gradient
from logitbook.equations.model import sigmoid


def example_curvatures(z: Array) -> Array:
    """The curvature p (1 - p) of each example's log loss along its score."""
    unlikely = sigmoid(-np.abs(z))  # the smaller of p and 1 - p keeps its digits
    return unlikely * (1 - unlikely)


def log_loss_hessian(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lam: float = 0
) -> Array:
    """The second derivatives of `log_loss`, with b first and then w.

    The result has shape (n + 1, n + 1).
    """
    X, y, w, b, lam = checked_logistic(X, y, w, b, lam)
    m, n = X.shape
    A = np.column_stack([np.ones(m), X])  # b is the weight of a column of ones
    curvatures = example_curvatures(X @ w + b)
    return (A.T * curvatures) @ A / m + np.diag([0] + [lam / m] * n)


def safe_learning_rate(
    gradient: Gradient, X: ArrayLike, y: ArrayLike, lam: float = 0
) -> float:
    """2 over the largest curvature. Below this, every step of descent goes down.

    The curvature is measured at w = 0, b = 0, from how fast `gradient` changes
    there. Log loss is nowhere more curved, and squared error is equally curved
    everywhere. For any other cost the result is only a guide.
    """
    X, y, w, b, lam = checked_linear(X, y, *as_start(None, X), lam)
    # Each nudge moves the scores by a small fraction of the size of y.
    reach = np.append(1, np.abs(X).max(axis=0).clip(min=1))
    sizes = 1e-4 * max(1, np.abs(y).max()) / reach
    slopes = as_one_vector(gradient, X, y, lam)
    changes = slope_changes(slopes, np.append(b, w), np.diag(sizes))
    return float(2 / np.linalg.norm(changes / sizes[:, None], 2))


def as_one_vector(
    gradient: Gradient, X: Array, y: Array, lam: float
) -> Callable[[Array], Array]:
    """The gradient as a function of theta = (b, w), in that same order."""

    def slopes(theta: Array) -> Array:
        dw, db = gradient(X, y, theta[1:], theta[0], lam)
        return np.append(db, dw)

    return slopes


def slope_changes(
    slopes: Callable[[Array], Array], theta: Array, nudges: Array
) -> Array:
    """How the slopes change over each row of `nudges`: `nudges @ H`, for any cost."""
    return np.array([(slopes(theta + h) - slopes(theta - h)) / 2 for h in nudges])
