"""Why a descent stopped, and what to do about it."""

from typing import Literal

import numpy as np

from logitbook._inputs import Array
from logitbook.equations.curvature import safe_learning_rate, slope_changes
from logitbook.equations.gradients import Gradient, Slopes
from logitbook.equations.scaling import scaling_of

Status = Literal["converged", "stalled", "out of steps", "unsettled", "diverged"]

ENDINGS: dict[Status, str] = {
    "converged": "Converged: the gradient vanished",
    "stalled": "Stalled: the ground went flat, but not at a minimum,",
    "out of steps": "Out of steps: the gradient had not vanished",
    "unsettled": "Unsettled: still overshooting",
    "diverged": "Diverged: the cost blew up",
}
NUDGE = 1e-4  # how far the scores are moved to measure a curvature
FLAT = 1e-10  # a curvature below this cannot be told from 0 by such a nudge


def diagnosis(
    status: Status,
    path: tuple[Array, Array, Array],
    gradient: Gradient,
    X: Array,
    y: Array,
    lam: float,
    alpha: float,
    tolerance: float,
) -> tuple[Status, str]:
    """Look behind the way that the loop ended. Return the status, and a message."""
    ws, bs, costs = path
    advice = ""
    if status == "converged":
        size = float(np.ptp(y) or np.abs(y).max() or 1)  # 1, for labels
        away = _way_to_go(
            lambda w, b: gradient(X, y, w, b, lam), X, ws[-1], bs[-1], size
        )
        if not away <= size * np.clip(100 * tolerance, 1e-3, 0.25):
            status = "stalled"
            advice = (
                " There may be none, as when the classes are separable. Or the slopes "
                "may be tiny: standardize the features, or lower the tolerance."
            )
    elif status == "diverged" or _bounces(ws, bs, costs):
        safe = safe_learning_rate(gradient, X, y, lam)
        if alpha >= safe:
            status = "diverged" if status == "diverged" else "unsettled"
            advice = f" alpha = {alpha:g} is too large: keep it below about {safe:.2g}."
        elif status == "diverged":
            advice = " Check that the gradient belongs to the cost, or lower alpha."
    taken = "1 step" if len(costs) == 2 else f"{len(costs) - 1} steps"
    return status, f"{ENDINGS[status]} after {taken}.{advice}"


def _way_to_go(slopes: Slopes, X: Array, w: Array, b: float, size: float) -> float:
    """How far a Newton step would move the scores. inf if the cost does not curve up.

    A slope is also small if its feature is, or far out on a plateau. This is not.
    """
    directions, moves = _independent_directions(X)
    nudge = NUDGE * size
    hessian = slope_changes(slopes, w, b, nudge * directions) @ directions.T / nudge
    dw, db = slopes(w, b)
    try:
        np.linalg.cholesky(hessian - FLAT * np.eye(len(hessian)))
    except np.linalg.LinAlgError:
        return np.inf
    step = np.linalg.solve(hessian, directions @ np.append(db, dw))
    return float(np.abs(moves @ step).max())


def _independent_directions(X: Array) -> tuple[Array, Array]:
    """Rows (b, w) that each move the scores by about 1, and those moves as columns."""
    scaling, m = scaling_of(X), len(X)
    A = np.column_stack([np.ones(m), scaling.apply(X)]) / np.sqrt(m)
    U, strengths, V = np.linalg.svd(A, full_matrices=False)
    real = strengths > FLAT  # a repeated column adds a direction that moves no score
    rows = V[real] / strengths[real, None]
    ws = rows[:, 1:] / scaling.spread
    return np.column_stack([rows[:, 0] - ws @ scaling.mean, ws]), U[:, real] * np.sqrt(
        m
    )


def _bounces(ws: Array, bs: Array, costs: Array) -> bool:
    """Did the cost rise late in the walk, or the last step turn back?"""
    moves = np.diff(np.column_stack([ws, bs])[-3:], axis=0)
    turned_back = len(moves) == 2 and moves[0] @ moves[1] < 0
    return bool(turned_back or (np.diff(costs[(len(costs) - 1) // 2 :]) > 0).any())
