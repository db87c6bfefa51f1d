"""Two ways to run Newton's method, quick and careful, and when to give each up."""

from typing import NamedTuple

import numpy as np

from logitbook._inputs import Array
from logitbook.equations.model import sigmoid
from logitbook.fitting.newton import newton_steps
from logitbook.fitting.objective import CarefulObjective, Objective, Point
from logitbook.fitting.separation import splits
from logitbook.fitting.starts import cold_start

TRUSTED = 1e10  # up to this condition number, a Newton step keeps six digits
HOPELESS = 1e13  # past this one, rounding hides the flattest direction
FEW_STEPS = 10  # most fits need fewer, so the Hessian is not questioned before this
USUAL_STEPS = 50
MOST_STEPS = 300


class Stop(NamedTuple):
    """Where a quick run of Newton's method ended, and the state of its Hessian."""

    point: Point
    settled: bool
    trusted: bool
    least_curvature: float


def separated(point: Point) -> bool:
    """Does this point show that there is no minimum?"""
    return point.objective.lam == 0 and splits(point.z)


def patience(A: Array) -> float:
    """How far the scores may move before a new Hessian is worth its price.

    The price grows with the number of columns. Past 0.3, a step could go uphill.
    """
    return min(A.shape[1] / 400, 0.3)


def quick_run(objective: Objective, start: Array | None) -> Stop:
    """Take Newton steps until they settle, run out, or are plainly of no use."""
    settled = True
    try:
        start = cold_start(objective) if start is None else start
        steps = newton_steps(objective, start, patience(objective.A))
        for count, (point, hessian) in enumerate(steps):
            lost = count >= FEW_STEPS and hessian.condition() > TRUSTED
            if lost or count == USUAL_STEPS or separated(point):
                settled = False
                break
    except np.linalg.LinAlgError:  # the Hessian overflowed
        return Stop(Point(objective, np.zeros(len(objective.charge))), False, False, 0)
    return Stop(point, settled, hessian.condition() <= TRUSTED, hessian.diagonal.min())


def careful_run(here: Point) -> tuple[Point, bool]:
    """Go on with accurate Hessians. Return the last point, and if it is the minimum."""
    promised = np.inf
    walk = newton_steps(CarefulObjective(*here.objective), here.theta)
    for count, (there, hessian) in enumerate(walk):  # noqa: B007
        if count == MOST_STEPS or separated(there):
            return there, False
        step = there.theta - here.theta
        before, promised = promised, abs(float(here.gradient @ step))
        # Steps that promise nothing, and have stopped shrinking, are rounding errors.
        if before <= promised < 1e-14 * there.cost and _slight(step, there):
            break
        here = there

    # Rounding could as well have given another gradient. Would that have mattered?
    A = there.objective.A
    rounding = 1e-16 * sigmoid(there.z) @ np.abs(A) / len(A)
    rounding *= np.cos(np.arange(len(rounding)))  # any mix will do
    shifts = [hessian.solve(slopes) for slopes in (there.gradient, rounding)]
    steady = all(_slight(shift, there) for shift in shifts)
    return there, steady and hessian.condition() < HOPELESS**2


def _slight(step: Array, point: Point) -> bool:
    """Does the step leave three digits of every score, even one past `CERTAIN`?"""
    A = point.objective.A
    return bool((abs(A @ step) <= 1e-3 * (1 + abs(A @ point.theta))).all())
