"""The slope of each cost along every weight, and along the intercept."""

from collections.abc import Callable

from numpy.typing import ArrayLike

from logitbook._inputs import Array
from logitbook._inputs.formulas import checked_linear, checked_logistic
from logitbook.equations.model import sigmoid

Cost = Callable[[Array, Array, Array, float, float], float]
Gradient = Callable[[Array, Array, Array, float, float], tuple[Array, float]]
Slopes = Callable[[Array, float], tuple[Array, float]]  # a gradient, on fixed data


def chain_rule(X: Array, slopes: Array, w: Array, lam: float) -> tuple[Array, float]:
    """Turn the slope of each loss along its score into (dJ/dw, dJ/db)."""
    m = len(X)
    dw = X.T @ slopes / m + lam / m * w
    db = float(slopes.sum()) / m
    return dw, db


def log_loss_gradient(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lam: float = 0
) -> tuple[Array, float]:
    """The gradient (dw, db) of `log_loss`."""
    X, y, w, b, lam = checked_logistic(X, y, w, b, lam)
    p = sigmoid(X @ w + b)
    return chain_rule(X, p - y, w, lam)


def squared_error_gradient(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lam: float = 0
) -> tuple[Array, float]:
    """The gradient (dw, db) of `squared_error`."""
    X, y, w, b, lam = checked_linear(X, y, w, b, lam)
    z = X @ w + b
    return chain_rule(X, z - y, w, lam)


def sigmoid_squared_error_gradient(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lam: float = 0
) -> tuple[Array, float]:
    """The gradient (dw, db) of `sigmoid_squared_error`."""
    X, y, w, b, lam = checked_logistic(X, y, w, b, lam)
    p = sigmoid(X @ w + b)
    return chain_rule(X, (p - y) * p * (1 - p), w, lam)
