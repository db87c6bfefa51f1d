"""Profile-likelihood intervals: the values that the likelihood-ratio test allows."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import Array
from logitbook._inputs.data import Data, two_class_data
from logitbook.fitting.inference import critical_value, maximum_likelihood
from logitbook.fitting.newton import MOST_STEPS, minimum
from logitbook.solver.design import Design
from logitbook.solver.errors import ConvergenceError, dependence
from logitbook.solver.objective import Objective, Point

FIRST_MOVE = 4.0  # of any score
CLOSE = 1e-5  # a Newton step that is this share of the way leaves about its square


def profile_intervals(
    X: ArrayLike, y: ArrayLike, level: float = 0.95, *, positive: Any = None
) -> Array:
    """The profile-likelihood confidence interval of each term of the unpenalized fit.

    Hold one term at a trial value, and refit the others. The interval ends where twice
    the loss of log-likelihood reaches the chi-squared cut-off, 3.84 for 95%. Unlike
    the Wald interval, it can be lopsided. Each end costs a fit or two.

    Parameters
    ----------
    X, y, positive
        As for `fit_logistic`.
    level : between 0 and 1
        The share of data sets in which one term's interval should hold the truth.

    Returns
    -------
    shape (n + 1, 2)
        A (low, high) row for each term, the intercept first, as in `fit.terms`.

    Raises
    ------
    SeparationError, ConvergenceError
        If `fit_logistic` would.
    ValueError
        If some columns repeat others, so that their weights have no one value.
    """
    data, cut_off = two_class_data(X, y, positive), critical_value(level) ** 2
    objective, peak = maximum_likelihood(data)
    if repeats := dependence(objective.design, data.names, lam=0):
        raise ValueError(f"{repeats} Remove what is repeated, to get intervals.")
    w, b = objective.design.coordinates.original_units(np.eye(len(peak.theta)))
    terms = np.vstack([b, w])  # each term is its row, dotted with theta
    profiles = (_Profile(term, objective, peak, data) for term in terms)
    return np.array([[p.end(-1, cut_off), p.end(1, cut_off)] for p in profiles])


class _Profile:
    """The best cost that can be had with `term @ theta` held at each value."""

    def __init__(
        self, term: Array, objective: Objective, peak: Point, data: Data
    ) -> None:
        self.objective, self.peak, self.data = objective, peak, data
        covariances = np.linalg.solve(len(data.y) * objective.hessian(peak), term)
        self.estimate, self.error = term @ peak.theta, np.sqrt(term @ covariances)
        # This moves the term by one standard error, and the others roughly with it.
        self.direction = covariances / self.error
        self.others = _holding(term, objective.design)

    def end(self, side: int, cut_off: float) -> float:
        """The value below (-1) or above (1) the estimate where G meets the cut-off."""
        full, m, direction = self.objective, len(self.data.y), side * self.direction
        scores, rates = full.design.A @ self.peak.theta, full.design.A @ direction
        theta, lowest = np.zeros(self.others.A.shape[1]), full.cost(self.peak)
        # t counts standard errors. Wald's end may be far too far, so work out to it.
        t = min(np.sqrt(cut_off), FIRST_MOVE / np.abs(rates).max())
        for _ in range(MOST_STEPS):
            held = Objective(self.others, self.data.y, 0, offset=scores + t * rates)
            theta, z = minimum(held, theta, self.data)
            G = 2 * m * (full.loss(z) - lowest)
            slope = 2 * m * full.loss_gradient(z) @ direction
            # G is convex in t, so Newton's method finds where it meets the cut-off.
            step = min((cut_off - G) / slope, t) if slope > 0 else t
            t += step
            if abs(step) < CLOSE * t:
                return float(self.estimate + side * t * self.error)
        raise ConvergenceError("Rounding hides an end of the interval.")


def _holding(term: Array, design: Design) -> Design:
    """The design of all the moves of theta that leave term @ theta as it is."""
    moves = np.linalg.qr(term[:, None], mode="complete").Q[:, 1:]
    coordinates = design.coordinates.rotated(moves)
    return Design(design.A @ moves, np.zeros(moves.shape[1]), coordinates)
