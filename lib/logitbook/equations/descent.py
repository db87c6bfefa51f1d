"""Gradient descent, for any cost that comes with a gradient."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import Array, as_count, as_features, as_number, checked
from logitbook.equations.curvature import safe_learning_rate
from logitbook.equations.gradients import Cost, Gradient

Status = Literal["converged", "out of steps", "unsettled", "diverged"]

BLOW_UP = 1e6  # descent has diverged when the cost has grown by this factor


@dataclass(frozen=True, repr=False, eq=False)
class Descent:
    """The record of a walk downhill. Every number in it is finite.

    Attributes
    ----------
    ws, bs, costs : shapes (k + 1, n), (k + 1,) and (k + 1,)
        The weights, intercept and cost at the start and after each of k steps.
    status : "converged", "out of steps", "unsettled" or "diverged"
        Why it stopped. In descent, the last two mean too large a learning rate.
    message : text
        The same in a sentence, with what to do about it.
    """

    ws: Array
    bs: Array
    costs: Array
    status: Status
    message: str

    @property
    def w(self) -> Array:
        """The last weights."""
        return self.ws[-1]

    @property
    def b(self) -> float:
        """The last intercept."""
        return float(self.bs[-1])

    @property
    def steps(self) -> int:
        """How many steps were taken."""
        return len(self.costs) - 1

    def __repr__(self) -> str:
        return self.message


def descent_step(
    w: Array, b: float, dw: Array, db: float, alpha: float
) -> tuple[Array, float]:
    """One step downhill, from slopes that were measured before anything moved."""
    return w - alpha * dw, b - alpha * db


def gradient_descent(
    cost: Cost,
    gradient: Gradient,
    X: ArrayLike,
    y: ArrayLike,
    *,
    alpha: float,
    steps: int,
    lam: float = 0,
    start: tuple[ArrayLike, float] | None = None,
    tolerance: float = 1e-8,
) -> Descent:
    """Step downhill until the ground is flat, or the steps run out.

    Parameters
    ----------
    cost, gradient : functions of (X, y, w, b, lam)
        For example `log_loss` and `log_loss_gradient`.
    alpha : above 0
        The learning rate.
    steps : whole number
        The most steps to take.
    start : (w, b)
        Where to begin. The default is all zeros.
    tolerance : 0 or more
        The ground is flat when no slope is steeper than this.
    """
    X, y, w, b, lam = checked_start(X, y, start, lam)
    alpha, tolerance = as_number(alpha, "alpha"), as_number(tolerance, "tolerance")
    if alpha <= 0:
        raise ValueError(f"alpha must be above 0, not {alpha:g}.")

    status: Status = "out of steps"
    with np.errstate(over="ignore", invalid="ignore"):  # reported as "diverged"
        path = [(w, b, as_number(cost(X, y, w, b, lam), "The cost at the start"))]
        for _ in range(as_count(steps, "steps", least=0)):
            slopes = gradient(X, y, w, b, lam)
            if np.abs(np.append(*slopes)).max() <= tolerance:
                status = "converged"
                break
            w, b = descent_step(w, b, *slopes, alpha)
            J = cost(X, y, w, b, lam) if np.isfinite(np.append(w, b)).all() else np.inf
            if not np.isfinite(J) or BLOW_UP * (1 + abs(path[0][2])) < J:
                status = "diverged"
                break
            path.append((w, b, J))

    ws, bs, costs = (np.array(column) for column in zip(*path, strict=True))
    advice = ""
    if status == "diverged" or (status != "converged" and _bounces(ws, bs, costs)):
        safe = safe_learning_rate(gradient, X, y, lam)
        if alpha >= safe:
            status = "diverged" if status == "diverged" else "unsettled"
            advice = f" alpha = {alpha:g} is too large: keep it below about {safe:.2g}."
        elif status == "diverged":
            advice = " Check that the gradient belongs to the cost, or lower alpha."
    taken = "1 step" if len(path) == 2 else f"{len(path) - 1} steps"
    message = f"{_ENDINGS[status]} after {taken}.{advice}"
    return Descent(ws, bs, costs, status, message)


_ENDINGS: dict[Status, str] = {
    "converged": "Converged: the gradient vanished",
    "out of steps": "Out of steps: the gradient had not vanished",
    "unsettled": "Unsettled: still overshooting",
    "diverged": "Diverged: the cost blew up",
}


def checked_start(
    X: ArrayLike, y: ArrayLike, start: tuple[ArrayLike, float] | None, lam: float
) -> tuple[Array, Array, Array, float, float]:
    """Check the data and the starting point, which is all zeros unless given."""
    X = as_features(X)
    if start is None:
        start = np.zeros(X.shape[1]), 0
    if not hasattr(start, "__len__") or len(start) != 2:
        raise ValueError(f"start must be a pair (w, b), not {start!r}.")
    return checked(X, y, start[0], start[1], lam)


def _bounces(ws: Array, bs: Array, costs: Array) -> bool:
    """Did the cost rise late in the walk, or the last step turn back?"""
    moves = np.diff(np.column_stack([ws, bs])[-3:], axis=0)
    turned_back = len(moves) == 2 and moves[0] @ moves[1] < 0
    return bool(turned_back or (np.diff(costs[(len(costs) - 1) // 2 :]) > 0).any())
