"""Where to start Newton's method. A good guess saves steps, and changes no result."""

from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from math import atanh, log, prod

import numpy as np

from logitbook._inputs import Array
from logitbook.fitting.blocks import SMALL
from logitbook.fitting.design import WIDE
from logitbook.fitting.newton import newton_steps
from logitbook.fitting.objective import Objective

Solve = Callable[[Array], Array]  # a solve with something like the Hessian

THINNING = 13  # a prime, so that the sample does not fall in step with a pattern
TALL = 25 * THINNING  # rows per column, from which a sample is worth fitting


def cold_start(objective: Objective) -> Array:
    """The guess that is cheapest for a table of this shape."""
    m, k = objective.A.shape
    theta = None
    if m >= max(TALL * k, 20_000):
        theta = _from_a_sample(objective)
    elif k >= WIDE:
        theta = _column_by_column(objective)
    if theta is None:
        theta = _by_least_squares(objective)
    return theta if np.isfinite(theta).all() else np.zeros(k)


def _by_least_squares(objective: Objective) -> Array:
    """Fisher's discriminant, which is right if each class is a normal cloud.

    It is a straight line through labels of ±1, over the variance left unexplained.
    """
    A, charge, lam = objective
    shares = np.full(len(A), 1 / len(A))
    pull = -(shares @ A)
    mean = pull[0]  # of the labels
    variance = 1 - mean**2
    squares = objective.factored(shares, 4 / variance * lam / len(A) * charge**2)
    line = squares.solve(pull)
    left = 1 - pull @ line
    unexplained = max(left, variance / 4)
    theta = 2 / unexplained * line
    middle = mean * left / variance  # of the line, between the classes
    theta[0] += 2 * (atanh(mean) - middle / unexplained)
    steps = 1 if A.size <= SMALL else 3
    return _descend(objective, theta, squares.solve, 4 / unexplained, steps)


def _from_a_sample(objective: Objective) -> Array | None:
    """A rough fit to a sample of the rows, if the sample has a clear minimum."""
    A, charge, lam = objective
    sample = Objective(A[::THINNING].copy("K"), charge, lam / THINNING)
    if np.ptp(sample.A[:, 0]) > 0:  # it holds both classes
        walk = islice(newton_steps(sample, cold_start(sample)), 8)
        for (before, _), (after, hessian) in pairwise(walk):
            if abs(after.z - before.z).max() < 0.5:
                # One step on all the rows, with the sample's Hessian, if it is short.
                step = hessian.solve(objective.at(after.theta).gradient)
                short = abs(sample.A @ step).max() < 1
                return after.theta - step if short else after.theta
    return None


def _column_by_column(objective: Objective) -> Array | None:
    """Descent with a rate for each column, if the columns are hardly correlated.

    The rows then point every way, and the squared cosine of two is about 1 / k.
    """
    A, charge, lam = objective
    m, k = A.shape
    rates = m / (np.einsum("ij,ij->j", A, A) / 4 + lam * charge**2)
    rows = A[:: m // 32] * np.sqrt(rates)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    cosines = (rows @ rows.T)[np.triu_indices(len(rows), 1)]
    if not np.mean(cosines**2) < 1.5 / k:
        return None
    return _descend(objective, np.zeros(k), lambda slopes: rates * slopes, 1, steps=10)


def _descend(
    objective: Objective, theta: Array, solve: Solve, alpha: float, steps: int
) -> Array:
    """A few steps of descent, each sized by the curvature that the last one met."""
    here = objective.at(theta)
    for _ in range(steps - 1):
        step = -alpha * solve(here.gradient)
        there = objective.at(here.theta + step)
        moved = abs(there.z - here.z).max()
        if moved > 1 and there.cost > here.cost:
            alpha /= max(moved, 2)
        else:
            change, here = there.gradient - here.gradient, there
            alpha = float(step @ change / (change @ solve(change)))
    return here.theta - alpha * solve(here.gradient)


def warm_start(lam: float, earlier: Sequence[tuple[float, Array]]) -> Array:
    """Extend the curve through the last few (lam, theta), on a log scale of lam."""
    if lam == 0:
        return earlier[-1][1]
    places = [log(old) - log(lam) for old, _ in earlier[-6:]]
    places = [place for place in places if place < 4]  # farther ones would mislead
    gaps = [a - b for a, b in pairwise([*places, 0])]
    if len(gaps) < 2 or not max(gaps) < 2 * min(gaps):  # too few, or too uneven
        return earlier[-1][1]
    shares = [prod([b / (b - a) for b in places if b != a]) for a in places]
    return (np.array([theta for _, theta in earlier[-len(places) :]]).T @ shares).T
