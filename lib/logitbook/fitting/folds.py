"""Fit all the folds of a small table at once, which takes far fewer NumPy calls.

Their costs are added up, and theta has a column for each fold. No column affects
another's cost, so the minimum of the sum is the minimum of every fold.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logitbook._inputs import Array
from logitbook.equations.costs import example_losses
from logitbook.equations.features import fit_scaling
from logitbook.fitting.blocks import SMALL
from logitbook.fitting.design import centred_design
from logitbook.fitting.hessian import Hessian
from logitbook.fitting.newton import newton_steps
from logitbook.fitting.objective import CERTAIN, Objective, Point
from logitbook.fitting.runs import TRUSTED, USUAL_STEPS, patience
from logitbook.fitting.starts import warm_start

MOST_ROWS = 1000  # on a taller table, one fold at a time is as fast


class Hessians(NamedTuple):
    """One Hessian for each column of theta."""

    each: list[Hessian]
    error: float = 0

    def solve(self, gradient: Array) -> Array:
        return np.array(list(map(Hessian.solve, self.each, gradient.T))).T


class Folds(NamedTuple):
    """An objective whose `charge`, like `held`, has a column for each fold."""

    objective: Objective
    held: NDArray[np.bool_]

    def at(self, theta: Array) -> Point:
        point = Point(self.objective, theta)
        point.z[self.held] = CERTAIN  # so that a held-out row adds nothing
        return point

    def hessian(self, z: Array) -> Hessians:
        curvatures, ridges = self.objective.bends(z)
        return Hessians(list(map(self.objective.factored, curvatures.T, ridges.T)))


def joint_losses(
    X: Array, signs: Array, fold_of: NDArray[np.intp], lams: Array, standardize: bool
) -> list[Array]:
    """The held-out loss of every fold, at each of the falling lams.

    The list stops short, at the first lam that needs the care of a `Search`.
    """
    (m, n), sizes = X.shape, np.bincount(fold_of)
    losses: list[Array] = []
    if not n < m <= MOST_ROWS or X.size > SMALL:
        return losses
    held = fold_of[:, None] == np.arange(len(sizes))
    with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):  # overflow
        design = centred_design(X, signs, standardize)
        A, charge = design.A, np.outer(design.charge, np.ones(len(sizes)))
        if standardize:  # each fold is charged by the spreads of its own training rows
            for fold, rows in enumerate(~held.T):
                charge[1:, fold] = fit_scaling(A[rows, 1:] * A[rows, :1]).spread
        for theta in _minima(A, charge, held, lams):
            z = (A @ theta)[held]
            losses.append(np.bincount(fold_of, example_losses(z, 0)) / sizes)
    return losses


def _minima(
    A: Array, charge: Array, held: NDArray[np.bool_], lams: Array
) -> Iterator[Array]:
    """The minimum at each lam, while the penalty alone keeps the Hessians trusted."""
    # No direction is steeper than this, over m, or much flatter than lam over m.
    steepest = np.max((1 + np.sum(A[:, 1:] ** 2, axis=0)) @ charge[1:] ** -2)
    earlier: list[tuple[float, Array]] = []
    for lam in lams[steepest < lams * TRUSTED].tolist():
        start = warm_start(lam, earlier) if earlier else np.zeros(charge.shape)
        steps = newton_steps(Folds(Objective(A, charge, lam), held), start, patience(A))
        *_, (point, _) = islice(steps, USUAL_STEPS)
        if next(steps, None):  # they have not settled
            return
        earlier.append((lam, point.theta))
        yield point.theta
