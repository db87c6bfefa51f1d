"""The code exercises of chapters 6 to 8, and their known mistakes."""

from collections.abc import Callable
from functools import partial

import numpy as np

from logitbook import (
    gradient_descent,
    log_loss,
    log_loss_gradient,
    log_loss_hessian,
    sigmoid_squared_error_gradient,
    squared_error_gradient,
)
from logitbook._inputs import Array
from logitbook.equations.gradients import Gradient
from logitbook.exercises.exercise import Exercise, Function, cases
from logitbook.exercises.log_loss import NO_INTERCEPT, SUM_FOR_MEAN

Pair = tuple[Array, float]


def _times(factors: Callable[[int], tuple[int, int]]) -> Function:
    """The gradient, with dw and db multiplied by factors that may depend on m."""

    def gradient(X: Array, y: Array, w: Array, b: float, lam: float = 0) -> Pair:
        (dw, db), (for_w, for_b) = log_loss_gradient(X, y, w, b, lam), factors(len(X))
        return for_w * dw, for_b * db

    return gradient


WRONG_GRADIENTS: dict[str, Function] = {
    "A sign is flipped. The error is p - y, and descent subtracts the gradient.": (
        _times(lambda m: (-1, -1))
    ),
    SUM_FOR_MEAN: _times(lambda m: (m, m)),
    "The 1/m is missing from the slope along w.": _times(lambda m: (m, 1)),
    "The 1/m is missing from the slope along b.": _times(lambda m: (1, m)),
    "The error is p - y, not z - y: the sigmoid is missing.": squared_error_gradient,
    "There is an extra p (1 - p). For log loss, the sigmoid's slope cancels.": (
        sigmoid_squared_error_gradient
    ),
    NO_INTERCEPT: lambda X, y, w, b, lam=0: log_loss_gradient(X, y, w, 0, lam),
}


def _descend(gradient: Gradient, X: Array, y: Array, alpha: float, steps: int) -> Pair:
    walk = gradient_descent(log_loss, gradient, X, y, alpha=alpha, steps=steps)
    return walk.w, walk.b


def _in_turn(X: Array, y: Array, alpha: float, steps: int) -> Pair:
    def gradient(X: Array, y: Array, w: Array, b: float, lam: float) -> Pair:
        dw, _ = log_loss_gradient(X, y, w, b)
        return dw, log_loss_gradient(X, y, w - alpha * dw, b)[1]

    return _descend(gradient, X, y, alpha, steps)


def _stepped(solve: Function) -> Function:
    """A step that `solve` works out from the Hessian and the gradient, b first."""

    def step(X: Array, y: Array, w: Array, b: float) -> Pair:
        dw, db = log_loss_gradient(X, y, w, b)
        s = solve(log_loss_hessian(X, y, w, b), np.append(db, dw))
        return w + s[1:], b + s[0]

    return step


EXERCISES = {
    "my_gradient": Exercise(
        log_loss_gradient,
        cases("X y w b"),
        WRONG_GRADIENTS
        | {"Return dw first, then db.": lambda *model: log_loss_gradient(*model)[::-1]},
    ),
    "my_descent": Exercise(
        partial(_descend, log_loss_gradient),
        cases("X y", alpha=[0.5, 0.3, 0.1], steps=[1, 4, 9]),
        {why: partial(_descend, wrong) for why, wrong in WRONG_GRADIENTS.items()}
        | {
            "That moves w before the slope along b is measured. Measure both, then "
            "move both.": _in_turn,
            "The intercept never moves.": partial(_descend, _times(lambda m: (1, 0))),
            "That takes one step too few.": (
                lambda X, y, alpha, k: _descend(log_loss_gradient, X, y, alpha, k - 1)
            ),
            "The learning rate alpha is never used.": (
                lambda X, y, alpha, k: _descend(log_loss_gradient, X, y, 1, k)
            ),
        },
    ),
    "my_newton_step": Exercise(
        _stepped(lambda H, g: np.linalg.solve(H, -g)),
        cases("X y w b"),
        {
            "A sign is flipped: that step goes uphill.": _stepped(np.linalg.solve),
            "That multiplies by the Hessian. Solve with it, to divide.": (
                _stepped(lambda H, g: -H @ g)
            ),
            "That uses only the Hessian's diagonal. Solve with the whole table.": (
                _stepped(lambda H, g: -g / np.diag(H))
            ),
            "The Hessian has b first, and your gradient has it last.": _stepped(
                lambda H, g: np.roll(np.linalg.solve(H, -np.roll(g, -1)), 1)
            ),
        },
    ),
}
