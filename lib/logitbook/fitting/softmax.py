"""Softmax regression, for two or more classes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import Array
from logitbook._inputs.arrays import matching_features
from logitbook._inputs.data import many_class_data
from logitbook._inputs.labels import Labels
from logitbook._inputs.settings import as_lam
from logitbook._inputs.tables import Names
from logitbook.equations.softmax import softmax
from logitbook.fitting.newton import minimum
from logitbook.fitting.tables import Table, Tabulated, Terms, penalty_in_words, terms_of
from logitbook.solver.errors import dependence, warn_of
from logitbook.solver.rotation import conditioned_design
from logitbook.solver.softmax import SoftmaxObjective

MOST_CLASSES = 100
MOST_PARAMETERS = 3000


@dataclass(repr=False, eq=False)
class SoftmaxFit(Tabulated):
    """The result of `fit_softmax`. It prints as a table.

    If the fit was made from a DataFrame, its methods find a DataFrame's columns by
    name.

    Attributes
    ----------
    W, b : shapes (n, K) and (K,)
        A column of weights and an intercept for each class, in the units of the
        features as given. Each row of W adds up to 0, and so does b.
    cost : number
        The minimum of J, penalty included.
    classes : shape (K,)
        The labels, in the order of the columns: sorted, or an ordered categorical's.
    lam, standardize : number, and bool
        The arguments that the fit was made with.
    names : tuple, or None
        The names of the columns of X, if it had them.
    """

    W: Array
    b: Array
    cost: float
    classes: Labels
    lam: float
    standardize: bool
    names: Names

    def scores(self, X: ArrayLike) -> Array:
        """The score of each class, for each row of X: shape (m, K)."""
        return matching_features(X, self.names, len(self.W)) @ self.W + self.b

    def probability(self, X: ArrayLike) -> Array:
        """The probability of each class, for each row of X: shape (m, K)."""
        return softmax(self.scores(X))

    def predict(self, X: ArrayLike) -> Labels:
        """The most probable label for each row of X. A tie goes to the last class."""
        return self.classes[::-1].take(self.scores(X)[:, ::-1].argmax(axis=1))

    @property
    def terms(self) -> Terms:
        """The intercept and the features by name, with a weight for each class."""
        headings = [f"weight for {label}" for label in self.classes.tolist()]
        columns = np.vstack([self.b, self.W]).T
        return terms_of(self.names, dict(zip(headings, columns, strict=True)))

    def _table(self) -> Table:
        penalty = penalty_in_words(self.lam, self.standardize)
        caption = f"Softmax regression, {penalty}, cost {self.cost:.6g}"
        headings = ["term", *map(str, self.classes.tolist())]
        return Table([caption], headings, self.terms.values())


def fit_softmax(
    X: ArrayLike, y: ArrayLike, lam: float = 0, standardize: bool = False
) -> SoftmaxFit:
    """Find the W and b that minimize `softmax_loss`.

    Parameters
    ----------
    X, lam, standardize
        As for `fit_logistic`.
    y : shape (m,)
        Labels of any kind, from 2 to 100 different ones. The number of classes, times
        one more than the smaller of m and n, may be at most 3,000.

    Returns
    -------
    SoftmaxFit

    Raises
    ------
    SeparationError
        If lam is 0 and some class is separated, so that no minimum exists. Its `w`
        and `b` have a column, and an entry, for each class.
    ConvergenceError
        If rounding hides the minimum, as for `fit_logistic`.

    Warns
    -----
    DependentColumnsWarning
        If lam is 0 and some columns repeat others, so that W is not unique.
    """
    data, lam = many_class_data(X, y, MOST_CLASSES), as_lam(lam)
    (m, n), K = data.X.shape, len(data.classes)
    if K * (min(m, n) + 1) > MOST_PARAMETERS:
        raise ValueError(
            f"{K} classes and {n:,} columns are past the limit of "
            f"{MOST_PARAMETERS:,} parameters. Use fewer columns."
        )
    design = conditioned_design(data.X, standardize, lam)
    repeats = dependence(design, data.names, lam)
    objective = SoftmaxObjective(design, data.y, lam)
    point = minimum(objective, np.zeros(len(objective.ridge)), data)
    warn_of(repeats)
    W, b = design.coordinates.original_units(objective.by_class(point.theta))
    cost = objective.cost(point)
    return SoftmaxFit(W, b, cost, data.classes, lam, standardize, data.names)
