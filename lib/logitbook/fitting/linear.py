"""Linear regression. Its cost is a parabola, so one Newton step is exact."""

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs.data import numeric_data
from logitbook._inputs.settings import as_lam
from logitbook.fitting.results import LinearFit
from logitbook.solver.errors import dependence, warn_of
from logitbook.solver.rotation import conditioned_design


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
        If lam is above 0, and huge columns differ by no more than their rounding.

    Warns
    -----
    DependentColumnsWarning
        If lam is 0 and some columns repeat others, so that w is not unique.
    """
    (X, y, names, _), lam = numeric_data(X, y), as_lam(lam)
    design = conditioned_design(X, standardize, lam)
    warn_of(dependence(design, names, lam))

    A, ridge = design.A, design.ridge(lam)
    hessian = design.gram + np.diag(ridge)
    theta = np.zeros(len(ridge))
    theta[0] = y.mean()
    for _ in range(2):  # the second step removes the rounding error of the first
        gradient = (A @ theta - y) @ A / len(y) + ridge * theta
        theta -= np.linalg.solve(hessian, gradient)
    cost = np.mean((A @ theta - y) ** 2) / 2 + ridge @ theta**2 / 2
    w, b = design.coordinates.original_units(theta)
    return LinearFit(w, float(b), float(cost), lam, standardize, names)
