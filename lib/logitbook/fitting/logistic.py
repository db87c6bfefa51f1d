"""Logistic regression, fitted at one penalty strength or at many."""

from numpy.typing import ArrayLike

from logitbook._inputs import as_features, as_lam, as_lams
from logitbook.fitting.labels import encoded
from logitbook.fitting.names import column_names
from logitbook.fitting.results import LogisticFit
from logitbook.fitting.rotation import report_dependence
from logitbook.fitting.search import Search
from logitbook.fitting.uncertainty import errors_of


def fit_logistic(
    X: ArrayLike, y: ArrayLike, lam: float = 0, standardize: bool = False
) -> LogisticFit:
    """Find the w and b that minimize `log_loss`.

    Parameters
    ----------
    X : shape (m, n)
        The features: a list, an array or a DataFrame. A flat list is one feature.
    y : shape (m,)
        Any two labels. The larger one plays the part of 1.
    lam : 0 or more
        The strength λ of the penalty. The default, 0, gives maximum likelihood.
    standardize : bool
        If true, the penalty is on the weights of the standardized features. The
        result is still in the units of X.

    Returns
    -------
    LogisticFit

    Raises
    ------
    SeparationError
        If lam is 0 and a boundary splits the classes, so that no minimum exists.
    ConvergenceError
        If rounding hides the minimum: the classes are very nearly split, or a row is
        extremely far from the rest.

    Warns
    -----
    DependentColumnsWarning
        If lam is 0 and some columns repeat others, so that w is not unique.
    """
    return _fits(X, y, [as_lam(lam)], standardize)[0]


def logistic_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, standardize: bool = False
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
    return _fits(X, y, as_lams(lams).tolist(), standardize)


def _fits(
    X: ArrayLike, y: ArrayLike, lams: list[float], standardize: bool
) -> list[LogisticFit]:
    names, X = column_names(X), as_features(X)
    signs, classes = encoded(y, len(X))
    search = Search(X, signs, names, standardize)
    fits = {}
    for lam in sorted(set(lams), reverse=True):
        point = search.minimum(lam)
        report_dependence(search.design, names, lam, stacklevel=3)
        fits[lam] = LogisticFit(
            *search.design.original_units(point.theta),
            cost=point.cost,
            lam=lam,
            standardize=standardize,
            names=names,
            classes=classes,
            _errors=errors_of(search.design, point.theta, lam, names),
        )
    return [fits[lam] for lam in lams]
