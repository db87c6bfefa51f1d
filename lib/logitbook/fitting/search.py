"""Reach the minimum of log loss for each lam, or say why that cannot be done."""

from typing import NamedTuple

import numpy as np

from logitbook._inputs import Array
from logitbook.equations.costs import example_losses
from logitbook.equations.model import sigmoid
from logitbook.fitting.blocks import MANY, SMALL
from logitbook.fitting.design import Design, centred_design
from logitbook.fitting.far_rows import refuse_lost_scores
from logitbook.fitting.names import Names
from logitbook.fitting.newton import ConvergenceError, newton_steps
from logitbook.fitting.objective import (
    CarefulObjective,
    Objective,
    Point,
    QuickObjective,
)
from logitbook.fitting.rotation import rotated_design
from logitbook.fitting.separation import refuse_separation, splits
from logitbook.fitting.starts import cold_start, warm_start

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


class Search:
    """Minima on one data set. Ask from large lam to small: each starts the next.

    Each fit goes only as far down this list as it must:

    1. A quick run on the centred columns.
    2. If its Hessian cannot be trusted, a quick run on rotated columns.
    3. If that proves no minimum and there is no penalty, the test for separation.
    4. A careful run, from where the quick one stopped.
    """

    design: Design
    _rough: bool  # whether a `QuickObjective` should try rough Hessians on it

    def __init__(self, X: Array, signs: Array, names: Names, standardize: bool) -> None:
        self._X, self._signs = X, signs
        self._names, self._standardize = names, standardize
        self._rotated = len(X) <= X.shape[1]  # a wide X is always dependent
        self._earlier: list[tuple[float, Array]] = []

    def minimum(self, lam: float) -> Point:
        """The minimum at lam. Its theta belongs to `self.design` as it then stands."""
        with np.errstate(all="ignore"):  # an overflow ends in an untrusted Hessian
            stop = self._quickly(lam)
            point = stop.point
            if not self._proves_minimum(stop):
                if lam == 0:
                    self._refuse_separation(point)
                point, found = _careful_run(point)
                if _separated(point):  # by a gap too fine for the test to see
                    self._refuse_separation(point)
                if not found:
                    raise ConvergenceError(
                        f"At lam={lam:g}, rounding hides the minimum: the classes are "
                        "very nearly separated, or a point is extremely far from the "
                        "rest. Use a larger lam, with standardize=True, or remove "
                        "that point."
                    )
            if self._rotated:
                self._refuse_lost_scores(point)
        self._earlier.append((lam, point.theta))
        return point

    def _quickly(self, lam: float) -> Stop:
        if self._earlier and not (self._rotated and lam == 0):
            start = warm_start(lam, self._earlier)
        else:
            self._lay_out(lam)
            start = None
        objective = QuickObjective(self.design.A, self.design.charge, lam)
        objective.rough = self._rough
        stop = _quick_run(objective, start)
        self._rough = objective.rough
        if stop.trusted or self._rotated or _separated(stop.point):
            return stop
        del stop, objective  # they hold the centred copy of X
        self._rotated, self._earlier = True, []
        return self._quickly(lam)

    def _lay_out(self, lam: float) -> None:
        vars(self).pop("design", None)  # free the old copy of X before making the new
        self._earlier = []
        data = self._X, self._signs, self._standardize
        self.design = (
            rotated_design(*data, lam > 0) if self._rotated else centred_design(*data)
        )
        self._rough = self.design.A.size > MANY * SMALL

    def _proves_minimum(self, stop: Stop) -> bool:
        """A Newton step that barely moves proves that the classes overlap.

        That spares most fits the test for separation. But the step must be accurate,
        and must not rest on a rotated column that has only rounding errors left.
        """
        hollow = self._rotated and stop.least_curvature < 1 / TRUSTED
        return stop.settled and stop.trusted and not hollow

    def _refuse_separation(self, point: Point) -> None:
        """Run the test, with the point as its evidence if rounding cannot undo it."""
        split = None
        if splits(point.z):
            w, b = self.design.original_units(point.theta)
            rounding = np.finfo(float).eps * (np.abs(self._X) @ np.abs(w) + abs(b))
            margins = -self._signs * (self._X @ w + b)
            split = (w, b) if (margins > rounding).all() else None
        refuse_separation(self._X, self._signs, self._names, split)

    def _refuse_lost_scores(self, point: Point) -> None:
        w, b = self.design.original_units(point.theta)
        given = self._signs * (self._X @ w + b)
        losses = (example_losses(z, 0).mean() for z in (point.z, given))
        refuse_lost_scores(self._X, *losses)


def _separated(point: Point) -> bool:
    return point.objective.lam == 0 and splits(point.z)


def patience(A: Array) -> float:
    """How far the scores may move before a new Hessian is worth its price.

    The price grows with the number of columns. Past 0.3, a step could go uphill.
    """
    return min(A.shape[1] / 400, 0.3)


def _quick_run(objective: Objective, start: Array | None) -> Stop:
    """Take Newton steps until they settle, run out, or are plainly of no use."""
    settled = True
    try:
        start = cold_start(objective) if start is None else start
        steps = newton_steps(objective, start, patience(objective.A))
        for count, (point, hessian) in enumerate(steps):
            lost = count >= FEW_STEPS and hessian.condition() > TRUSTED
            if lost or count == USUAL_STEPS or _separated(point):
                settled = False
                break
    except np.linalg.LinAlgError:  # the Hessian overflowed
        return Stop(Point(objective, np.zeros(len(objective.charge))), False, False, 0)
    return Stop(point, settled, hessian.condition() <= TRUSTED, hessian.diagonal.min())


def _careful_run(here: Point) -> tuple[Point, bool]:
    """Go on with accurate Hessians. Return the last point, and if it is the minimum."""
    promised = np.inf
    walk = newton_steps(CarefulObjective(*here.objective), here.theta)
    for count, (there, hessian) in enumerate(walk):  # noqa: B007
        if count == MOST_STEPS or _separated(there):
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
