"""Judging a classifier: its decisions, its ranking, and its probabilities."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logitbook._inputs import Array
from logitbook._inputs.formulas import as_probabilities, checked_predictions
from logitbook._inputs.settings import as_count, as_threshold

MOST_BINS = 1_000_000


class Confusion(NamedTuple):
    """The four kinds of right and wrong. A ratio with nothing to divide by is nan.

    Attributes
    ----------
    tp, fp : whole numbers
        The 1s and the 0s that were flagged: true and false positives.
    fn, tn : whole numbers
        The 1s and the 0s that were not: false and true negatives.
    """

    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def recall(self) -> float:
        """The share of the 1s that were flagged."""
        return _share(self.tp, self.tp + self.fn)

    @property
    def precision(self) -> float:
        """The share of the flagged examples that are 1s."""
        return _share(self.tp, self.tp + self.fp)

    @property
    def false_positive_rate(self) -> float:
        """The share of the 0s that were flagged."""
        return _share(self.fp, self.fp + self.tn)

    @property
    def accuracy(self) -> float:
        """The share of all the decisions that were right."""
        return _share(self.tp + self.tn, self.tp + self.fp + self.fn + self.tn)


def _share(part: int, whole: int) -> float:
    return part / whole if whole else np.nan


def confusion(
    y: ArrayLike, p: ArrayLike, tau: float = 0.5, *, positive: Any = None
) -> Confusion:
    """Flag each example with p >= tau, and count the rights and wrongs.

    Parameters
    ----------
    y : shape (m,)
        The labels: 0 and 1, False and True, or any two together with `positive`.
    p : shape (m,)
        The predicted probability that each label is 1.
    tau : from 0 to 1
        The threshold.
    positive : one of the labels
        The label that counts as 1, which p is the probability of. For an ordered
        categorical, the default is the higher category.

    Returns
    -------
    Confusion
    """
    y, p = checked_predictions(y, p, positive)
    flagged = as_probabilities(p) >= as_threshold(tau)
    return Confusion(
        tp=int(np.sum(flagged & y)),
        fp=int(np.sum(flagged & ~y)),
        fn=int(np.sum(~flagged & y)),
        tn=int(np.sum(~flagged & ~y)),
    )


class RocCurve(NamedTuple):
    """The points of a ROC curve, from (0, 0) to (1, 1).

    Attributes
    ----------
    false_positive_rates, recalls : shape (k + 1,)
        The two rates at each threshold.
    thresholds : shape (k + 1,)
        inf, which flags nothing, and then the k distinct values of p, falling.
    """

    false_positive_rates: Array
    recalls: Array
    thresholds: Array


def roc_curve(y: ArrayLike, p: ArrayLike, *, positive: Any = None) -> RocCurve:
    """The false positive rate and the recall at every threshold.

    `y` and `positive` are as for `confusion`, and both classes must be present. Only
    the order of `p` matters, so it may hold probabilities or finite scores. Examples
    that tie are flagged together, so they make one straight piece of the curve.

    Returns
    -------
    RocCurve
    """
    y, p = checked_predictions(y, p, positive)
    if y.all() or not y.any():
        raise ValueError("y must hold both 0s and 1s, but has only one label.")
    thresholds = np.append(np.inf, np.unique(p)[::-1])

    def share_flagged(group: Array) -> Array:
        below = np.searchsorted(np.sort(group), thresholds)  # how many have p < tau
        return (len(group) - below) / len(group)

    return RocCurve(share_flagged(p[~y]), share_flagged(p[y]), thresholds)


def roc_area(y: ArrayLike, p: ArrayLike, *, positive: Any = None) -> float:
    """The area under `roc_curve`, or AUC.

    It is the chance that a random 1 is ranked above a random 0. A tie counts half.
    """
    false_positive_rates, recalls, _ = roc_curve(y, p, positive=positive)
    return float(np.trapezoid(recalls, false_positive_rates))


class Calibration(NamedTuple):
    """What was predicted and what happened, in each bin that has any examples.

    Attributes
    ----------
    predicted, observed : shape (k,)
        The mean probability, and the share of 1s.
    sizes : shape (k,)
        The number of examples.
    """

    predicted: Array
    observed: Array
    sizes: NDArray[np.intp]


def calibration(
    y: ArrayLike, p: ArrayLike, bins: int = 10, *, positive: Any = None
) -> Calibration:
    """Sort the examples into bins by p, and compare p with the share of 1s.

    Parameters
    ----------
    y, p, positive
        As for `confusion`.
    bins : from 1 to 1,000,000
        How many equal parts to cut the range 0 to 1 into. A probability on the edge
        between two goes in the upper one, and empty bins are left out.

    Returns
    -------
    Calibration
    """
    y, p = checked_predictions(y, p, positive)
    edges = np.arange(1, as_count(bins, "bins", least=1, most=MOST_BINS)) / bins
    _, bin_of = np.unique(np.digitize(as_probabilities(p), edges), return_inverse=True)
    sizes = np.bincount(bin_of)
    predicted = np.bincount(bin_of, weights=p) / sizes
    observed = np.bincount(bin_of, weights=y) / sizes
    return Calibration(predicted, observed, sizes)
