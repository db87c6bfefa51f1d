"""Reach the minimum of log loss for each lam, or say why that cannot be done."""

import numpy as np

from logitbook._inputs import Array
from logitbook.equations.costs import example_losses
from logitbook.fitting.blocks import MANY, SMALL
from logitbook.fitting.design import Design, centred_design
from logitbook.fitting.far_rows import refuse_lost_scores
from logitbook.fitting.names import Names
from logitbook.fitting.newton import ConvergenceError
from logitbook.fitting.objective import Point, QuickObjective
from logitbook.fitting.rotation import rotated_design
from logitbook.fitting.runs import TRUSTED, Stop, careful_run, quick_run, separated
from logitbook.fitting.separation import refuse_separation, splits
from logitbook.fitting.starts import warm_start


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
                point, found = careful_run(point)
                if separated(point):  # by a gap too fine for the test to see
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
        stop = quick_run(objective, start)
        self._rough = objective.rough
        if stop.trusted or self._rotated or separated(stop.point):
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
