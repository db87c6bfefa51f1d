"""Linear regression. Its cost is a parabola, so one Newton step is exact."""

from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import Array, as_features, as_lam, as_vector
from logitbook.equations.costs import penalty, squared_error
from logitbook.equations.gradients import chain_rule
from logitbook.fitting.design import Design, centred_design
from logitbook.fitting.far_rows import refuse_lost_scores
from logitbook.fitting.hessian import Hessian, from_squares
from logitbook.fitting.names import column_names
from logitbook.fitting.newton import ConvergenceError
from logitbook.fitting.results import LinearFit
from logitbook.fitting.rotation import report_dependence, rotated_design

WELL_POSED = 1e8  # up to this condition number, a second solve removes the rounding


def fit_linear(
    X: ArrayLike, y: ArrayLike, lam: float = 0, standardize: bool = False
) -> LinearFit:
    """Find the w and b that minimize `squared_error`.

    The arguments are those of `fit_logistic`, except that `y` may hold any numbers.

    Returns
    -------
    LinearFit

    Raises
    ------
    ConvergenceError
        If a row is extremely far from the rest. Or if lam is above 0, and huge columns
        differ by no more than their rounding.

    Warns
    -----
    DependentColumnsWarning
        If lam is 0 and some columns repeat others, so that w is not unique.
    """
    names, X, lam = column_names(X), as_features(X), as_lam(lam)
    y = as_vector(y, "y", len(X), "row")
    design, hessian = _laid_out(X, lam, standardize)
    report_dependence(design, names, lam, stacklevel=2)

    A, charge = design.A, design.charge
    theta = np.zeros(len(charge))
    theta[0] = y.mean()
    for _ in range(2):  # the second step removes the rounding error of the first
        theta -= hessian.solve(chain_rule(A, A @ theta - y, charge**2 * theta, lam)[0])
    w, b = design.original_units(theta)
    loss = squared_error(A @ theta, y, 1, 0)
    if design.mix is not None:
        spread = y.std() + 1e-13 * abs(y.mean())  # even a constant y is rounded
        refuse_lost_scores(X, loss, squared_error(X, y, w, b), scale=spread**2)
    cost = loss + penalty(charge * theta, lam, len(y))
    return LinearFit(w, b, cost, lam, standardize, names)


def _laid_out(X: Array, lam: float, standardize: bool) -> tuple[Design, Hessian]:
    """The centred columns if their Hessian can be trusted, or else rotated ones."""
    m, n = X.shape
    ones = np.ones(m)
    for rotated in (False, True) if m > n else (True,):
        if rotated:
            design = rotated_design(X, ones, standardize, lam > 0)
        else:
            design = centred_design(X, ones, standardize)
        with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):  # overflow
            hessian = from_squares(
                design.A.T @ design.A / m, lam / m * design.charge**2
            )
            if hessian.condition() <= WELL_POSED:
                return design, hessian
        del design  # free this copy of X before making the next
    raise ConvergenceError(
        "Rounding hides the minimum, because a row is extremely far from the rest. "
        "Remove that row if it is a mistake or a code for missing data."
    )
