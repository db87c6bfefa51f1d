"""Logistic regression with the lasso's penalty, at one strength or at many."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs.data import Data, two_class_data
from logitbook._inputs.settings import as_lam
from logitbook.fitting.logistic import Fits, path_of, ridge_fits
from logitbook.fitting.newton import minimum
from logitbook.fitting.results import LogisticFit
from logitbook.solver.design import scaled_design
from logitbook.solver.errors import warn_of
from logitbook.solver.lasso import LassoObjective

MOST_WEIGHTS = 1000  # that are not 0, which is at most the number of rows or columns


class LassoFit(LogisticFit):
    """A `LogisticFit` whose penalty was the lasso's."""

    _model = "Lasso logistic"
    _bias = "The lasso biases the weights, and chooses among them. Fit with lam=0."


def fit_lasso(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    standardize: bool = False,
    *,
    positive: Any = None,
) -> LogisticFit:
    """Find the w and b that minimize log loss plus `lasso_penalty`.

    Parameters
    ----------
    X, y, standardize, positive
        As for `fit_logistic`. X may have at most 1,000 rows or 1,000 columns.
    lam : 0 or more
        The strength λ of the penalty. At 0 this is `fit_logistic`.

    Returns
    -------
    LogisticFit
        A weight that the lasso switches off is exactly 0, and the cost includes the
        penalty. If columns repeat, other weights may be just as good.

    Raises
    ------
    SeparationError
        If lam is 0 and a boundary splits the classes.
    ConvergenceError
        If lam is so small that rounding hides the minimum.
    """
    (fit,) = lasso_fits(two_class_data(X, y, positive), [as_lam(lam)], standardize)
    warn_of(fit._dependence)
    return fit


def lasso_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    standardize: bool = False,
    *,
    positive: Any = None,
) -> list[LogisticFit]:
    """`fit_lasso` at each of `lams`, faster than one at a time.

    Returns
    -------
    list of LogisticFit
        One for each lam, in the order given.

    Raises
    ------
    SeparationError, ConvergenceError
        If `fit_lasso` would, at any of the lams.
    """
    return path_of(lasso_fits, two_class_data(X, y, positive), lams, standardize)


def lasso_fits(
    data: Data, lams: list[float], standardize: bool
) -> Iterator[LogisticFit]:
    """The fit at each distinct lam, from the largest down. Each starts the next."""
    m, n = data.X.shape
    if min(m, n) > MOST_WEIGHTS and max(lams) > 0:
        raise ValueError(
            f"X has {m:,} rows and {n:,} columns, and the lasso needs one of the two "
            f"to be at most {MOST_WEIGHTS:,}. Use fewer columns."
        )
    design = scaled_design(data.X, standardize)  # a rotation would change the penalty
    theta = np.zeros(n + 1)
    for lam in sorted(set(lams) - {0}, reverse=True):
        objective = LassoObjective(design, data.y, lam)
        point = minimum(objective, theta, data)
        theta, cost = point.theta, objective.cost(point)
        w, b = design.coordinates.original_units(theta)
        yield LassoFit(w, float(b), cost, lam, standardize, data.names, data.classes)
    if 0 in lams:
        yield from ridge_fits(data, [0.0], standardize)


def fits_for(penalty: str) -> Fits:
    """`ridge_fits` or `lasso_fits`, by the name of its penalty."""
    if penalty not in ("ridge", "lasso"):
        raise ValueError(f'penalty must be "ridge" or "lasso", not {penalty!r}.')
    return lasso_fits if penalty == "lasso" else ridge_fits
