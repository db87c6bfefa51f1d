"""Choosing lam, by the loss on rows that were kept out of the fit."""

from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logitbook._inputs import Array, as_count, as_features, as_lams
from logitbook.equations.costs import example_losses
from logitbook.fitting.folds import joint_losses
from logitbook.fitting.labels import Labels, encoded
from logitbook.fitting.logistic import fit_logistic
from logitbook.fitting.newton import ConvergenceError
from logitbook.fitting.results import CrossValidation
from logitbook.fitting.search import Search
from logitbook.fitting.separation import SeparationError


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    folds: int = 5,
    standardize: bool = False,
) -> CrossValidation:
    """Score each lam on held-out rows, and fit all the data with the best.

    The rows of each class are dealt to the folds in turn, like cards. So every fold
    has its share of both classes, and the same data always gives the same result.

    Parameters
    ----------
    X, y, standardize
        As for `fit_logistic`. The scaling is measured on the training rows alone.
    lams : one or more numbers
        The penalty strengths to compare. One with no finite fit is never chosen.
    folds : from 2 to m
        How many parts to split the rows into.

    Returns
    -------
    CrossValidation
    """
    features, lams = as_features(X), as_lams(lams)
    signs, classes = encoded(y, len(features))
    folds = as_count(folds, "folds", least=2)
    fold_of = _dealt(signs, classes, folds)
    fold_losses = _fold_losses(features, signs, fold_of, lams, standardize)
    losses = fold_losses.mean(axis=0)
    if losses.min() == np.inf:
        raise ValueError(
            "None of the lams has a finite fit in every fold, because the classes are "
            "separated. Include a larger lam, such as 1."
        )
    best_lam = float(lams[losses == losses.min()].max())
    fit = fit_logistic(X, y, best_lam, standardize)
    return CrossValidation(lams, losses, fold_losses, fold_of, best_lam, fit)


def _dealt(signs: Array, classes: Labels, folds: int) -> NDArray[np.intp]:
    """The fold of each row."""
    y = signs < 0
    if folds > len(y):
        raise ValueError(f"folds is {folds}, but there are only {len(y)} rows.")
    for label, count in zip(classes.tolist(), [len(y) - y.sum(), y.sum()], strict=True):
        if count < 2:
            raise ValueError(
                f"Only one row has the label {label!r}, so a fit without that row "
                "would see one class. Cross-validation needs at least two of each."
            )
    return dealt_in_order(y, folds)


def dealt_in_order(key: ArrayLike, folds: int) -> NDArray[np.intp]:
    """The fold of each row, when the rows are dealt like cards in order of `key`."""
    turn = np.argsort(np.argsort(key, kind="stable"))
    return turn % folds


def _fold_losses(
    X: Array, signs: Array, fold_of: NDArray[np.intp], lams: Array, standardize: bool
) -> Array:
    """A row of held-out losses for each fold, with a column for each lam."""
    negated, place = np.unique(-lams, return_inverse=True)
    falling = -negated
    losses = joint_losses(X, signs, fold_of, falling, standardize)
    if (rest := falling[len(losses) :]).size:
        by_fold = [
            _held_out_losses(X, signs, fold_of == fold, rest, standardize)
            for fold in np.unique(fold_of)
        ]
        losses.extend(np.transpose(by_fold))
    return np.transpose(losses)[:, place]


def _held_out_losses(
    X: Array, signs: Array, held: NDArray[np.bool_], lams: Array, standardize: bool
) -> Array:
    """The loss on the held rows at each falling lam, after fitting the other rows."""
    search = Search(X[~held], signs[~held], None, standardize)
    X, signs = X[held], signs[held]
    z = np.full((len(lams), len(X)), np.inf)  # with no fit, every row is a sure miss
    with suppress(SeparationError, ConvergenceError):  # smaller lams fail as well
        for j, lam in enumerate(lams.tolist()):
            theta = search.minimum(lam).theta
            w, b = search.design.original_units(theta)
            z[j] = signs * (X @ w + b)
    return example_losses(z, 0).mean(axis=1)
