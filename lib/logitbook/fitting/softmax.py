"""Softmax regression, for two or more classes."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logitbook._inputs import Array, as_features, as_lam
from logitbook.equations.costs import penalty
from logitbook.equations.softmax import softmax, softmax_loss
from logitbook.fitting.far_rows import refuse_lost_scores
from logitbook.fitting.labels import Labels, with_classes
from logitbook.fitting.names import Names, column_names, matching_features
from logitbook.fitting.newton import ConvergenceError, newton_steps
from logitbook.fitting.results import weights_table
from logitbook.fitting.rotation import report_dependence, rotated_design
from logitbook.fitting.runs import HOPELESS, MOST_STEPS, TRUSTED, USUAL_STEPS
from logitbook.fitting.separation import splits
from logitbook.fitting.softmax_objective import SoftmaxObjective, weights_by_class
from logitbook.fitting.softmax_separation import refuse_separated_classes
from logitbook.fitting.surface import Evaluated
from logitbook.fitting.tables import Table, Tabulated, plain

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
        The labels, in rising order. That is the order of the columns.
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
        """The most probable label for each row of X. A tie goes to the largest."""
        return self.classes[::-1].take(self.scores(X)[:, ::-1].argmax(axis=1))

    def _table(self) -> Table:
        headings = [plain(label) for label in self.classes.tolist()]
        return weights_table("Softmax", self, headings, np.vstack([self.b, self.W]))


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
    names, X, lam = column_names(X), as_features(X), as_lam(lam)
    Y, classes = _one_hot(y, *X.shape)
    design = rotated_design(X, np.ones(len(X)), standardize, lam > 0)
    objective = SoftmaxObjective(design, Y, lam)
    point, doubt = _walk(objective, np.zeros(len(objective.ridge)), USUAL_STEPS)
    if lam == 0 and doubt > TRUSTED:
        reached = weights_by_class(design, objective.by_class(point.theta))
        refuse_separated_classes(X, Y, classes, reached if splits(point.z) else None)
    point, doubt = _walk(objective, point.theta, MOST_STEPS)  # finish, or polish
    if doubt > HOPELESS:
        raise ConvergenceError(
            f"At lam={lam:g}, rounding hides the minimum: a class is very nearly "
            "separated, or a point is extremely far from the rest. Use a larger lam, "
            "with standardize=True, or remove that point."
        )
    report_dependence(design, names, lam, stacklevel=2)
    by_class = objective.by_class(point.theta)
    W, b = weights_by_class(design, by_class)
    loss = point.cost - penalty(design.charge[:, None] * by_class, lam, len(X))
    refuse_lost_scores(X, loss, softmax_loss(X, Y.argmax(axis=1), W, b))
    return SoftmaxFit(W, b, point.cost, classes, lam, standardize, names)


def _walk(
    objective: SoftmaxObjective, start: Array, steps: int
) -> tuple[Evaluated, float]:
    """Take Newton steps. Return the last point, and how much it magnifies rounding.

    That is inf unless they settled. Without a penalty, a very flat direction counts
    against the point too, because it may be the way to separation.
    """
    point = objective.at(start)
    with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):  # a flat Hessian
        for count, (point, _) in enumerate(newton_steps(objective, start)):
            if count == steps or (objective.lam == 0 and splits(point.z)):
                return point, np.inf
        hessian = objective.hessian(point.z)
        flatness = 1 / hessian.diagonal.min() if objective.lam == 0 else 0
        return point, max(hessian.condition(), min(flatness, HOPELESS))
    return point, np.inf


def _one_hot(y: ArrayLike, m: int, n: int) -> tuple[NDArray[np.bool_], Labels]:
    """A column of switches for each class, and the labels that they stand for."""
    labels, classes = with_classes(y, m)
    K = len(classes)
    if K == 1:
        raise ValueError(
            f"y must hold two or more labels, but has only {classes.tolist()[0]!r}."
        )
    if K > MOST_CLASSES:
        raise ValueError(
            f"y has {K:,} different labels, past the limit of {MOST_CLASSES}. If they "
            "are measurements and not classes, use fit_linear."
        )
    if K * (min(m, n) + 1) > MOST_PARAMETERS:
        raise ValueError(
            f"{K} classes and {n:,} columns are past the limit of "
            f"{MOST_PARAMETERS:,} parameters. Use fewer columns."
        )
    return labels[:, None] == classes, classes
