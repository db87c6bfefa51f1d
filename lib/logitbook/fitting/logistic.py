"""Logistic regression, fitted at one penalty strength or at many."""

from collections.abc import Callable, Iterator
from typing import Any

from numpy.typing import ArrayLike

from logitbook._inputs import Array
from logitbook._inputs.data import Data, two_class_data
from logitbook._inputs.settings import as_lam, as_lams
from logitbook.fitting.newton import minimum
from logitbook.fitting.results import LogisticFit
from logitbook.solver.errors import dependence, warn_of
from logitbook.solver.objective import Objective
from logitbook.solver.rotation import conditioned_design
from logitbook.solver.start import cold_start, warm_start

Fits = Callable[[Data, list[float], bool], Iterator[LogisticFit]]


def fit_logistic(
    X: ArrayLike,
    y: ArrayLike,
    lam: float = 0,
    standardize: bool = False,
    *,
    positive: Any = None,
) -> LogisticFit:
    """Find the w and b that minimize `log_loss`.

    Parameters
    ----------
    X : shape (m, n)
        The features: a list, an array or a DataFrame. A flat list is one feature.
    y : shape (m,)
        Any two labels. If X and y both come from pandas, their indexes must agree.
    lam : 0 or more
        The strength λ of the penalty. The default, 0, gives maximum likelihood.
    standardize : bool
        If true, the penalty is on the weights of the standardized features. The
        result is still in the units of X.
    positive : one of the labels
        The label that plays the part of 1. The default is the one that sorts last,
        or the higher category of an ordered categorical.

    Returns
    -------
    LogisticFit

    Raises
    ------
    SeparationError
        If lam is 0 and a boundary splits the classes, so that no minimum exists.
    ConvergenceError
        If rounding hides the minimum, because the classes are very nearly split.

    Warns
    -----
    DependentColumnsWarning
        If lam is 0 and some columns repeat others, so that w is not unique.
    """
    (fit,) = ridge_fits(two_class_data(X, y, positive), [as_lam(lam)], standardize)
    warn_of(fit._dependence)
    return fit


def logistic_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    standardize: bool = False,
    *,
    positive: Any = None,
) -> list[LogisticFit]:
    """`fit_logistic` at each of `lams`, much faster than one at a time.

    Returns
    -------
    list of LogisticFit
        One for each lam, in the order given.

    Raises
    ------
    SeparationError, ConvergenceError
        If `fit_logistic` would, at any of the lams.
    """
    return path_of(ridge_fits, two_class_data(X, y, positive), lams, standardize)


def path_of(
    fits: Fits, data: Data, lams: ArrayLike, standardize: bool
) -> list[LogisticFit]:
    """The fits of either penalty, put back in the order that the caller asked for."""
    strengths = as_lams(lams)
    fit_at = {fit.lam: fit for fit in fits(data, strengths, standardize)}
    warn_of(fit_at[min(strengths)]._dependence, stacklevel=4)
    return [fit_at[lam] for lam in strengths]


def ridge_fits(
    data: Data, lams: list[float], standardize: bool
) -> Iterator[LogisticFit]:
    """The fit at each distinct lam, from the largest down. Each starts the next."""
    design = conditioned_design(data.X, standardize, min(lams))
    objective = None
    earlier: list[tuple[float, Array]] = []
    for lam in sorted(set(lams), reverse=True):
        repeats = dependence(design, data.names, lam) if design.dependent else ""
        objective = Objective(design, data.y, lam, previous=objective)
        start = warm_start(lam, earlier) if earlier else cold_start(objective)
        point = minimum(objective, start, data)
        earlier.append((lam, point.theta))
        w, b = design.coordinates.original_units(point.theta)
        cost = objective.cost(point)
        fit = LogisticFit(w, float(b), cost, lam, standardize, data.names, data.classes)
        fit._dependence = repeats
        if lam == 0 and not repeats:  # all that the standard errors need of the data
            fit._curvature = (
                len(data.y) * objective.loss_hessian(point.z),
                design.coordinates,
            )
        yield fit
