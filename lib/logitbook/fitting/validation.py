"""Choosing lam, by the loss on rows that were kept out of the fit."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logitbook._inputs import Array, Indices
from logitbook._inputs.data import Data, two_class_data
from logitbook._inputs.labels import as_groups
from logitbook._inputs.settings import as_count, as_lams
from logitbook.equations.costs import example_losses
from logitbook.fitting.lasso import fits_for
from logitbook.fitting.results import LogisticFit
from logitbook.fitting.tables import Table, Tabulated
from logitbook.solver.errors import ConvergenceError, SeparationError, warn_of


@dataclass(repr=False, eq=False)
class CrossValidation(Tabulated):
    """The result of `cross_validate`. It prints as a table.

    Attributes
    ----------
    lams : shape (k,)
        The penalty strengths, in the order given.
    losses : shape (k,)
        The mean of `fold_losses` over the folds. With groups, folds differ in size,
        and each counts for its number of rows.
    fold_losses : shape (folds, k)
        The log loss, with no penalty in it, on each fold's own rows, of a fit to the
        other rows. It is inf where that fit does not exist.
    fold_of : shape (m,)
        The fold that each row belongs to.
    best_lam : number
        The lam with the least loss. Of several that tie, the largest.
    fit : LogisticFit
        The fit to all the rows at `best_lam`.
    """

    lams: Array
    losses: Array
    fold_losses: Array
    fold_of: Indices
    best_lam: float
    fit: LogisticFit

    def _table(self) -> Table:
        best, low, high = self.best_lam, self.lams.min(), self.lams.max()
        caption = [
            f"{len(self.fold_losses)}-fold cross-validation, best at lam = {best:g}"
        ]
        if low < high and best > 0 and best in (low, high):
            end, beyond = (
                ("smallest", "smaller") if best == low else ("largest", "larger")
            )
            caption.append(f"That is the {end} lam tried, so try {beyond} ones too.")
        losses = [loss if loss < np.inf else "no finite fit" for loss in self.losses]
        return Table(caption, ["lam", "validation loss"], [self.lams, losses])


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    folds: int = 5,
    standardize: bool = False,
    *,
    groups: ArrayLike | None = None,
    seed: int = 0,
    penalty: str = "ridge",
    positive: Any = None,
) -> CrossValidation:
    """Score each lam on held-out rows, and fit all the data with the best.

    The rows of each class are shuffled, and dealt to the folds like cards. So every
    fold has its share of both classes, whatever order the rows came in.

    Parameters
    ----------
    X, y, standardize, positive
        As for `fit_logistic`. The scaling is measured on the training rows alone.
    lams : one or more numbers
        The penalty strengths to compare. One with no finite fit is never chosen.
    folds : from 2 to m
        How many parts to split the rows into.
    groups : shape (m,)
        What each row belongs to, such as a person. A group is kept in one fold, so the
        loss is that on new groups. Use it whenever rows are not independent.
    seed : whole number
        The same seed gives the same folds.
    penalty : "ridge" or "lasso"
        The penalty of `fit_logistic`, or that of `fit_lasso`.

    Returns
    -------
    CrossValidation
    """
    data, lams, fits = two_class_data(X, y, positive), as_lams(lams), fits_for(penalty)
    folds, seed = as_count(folds, "folds", least=2), as_count(seed, "seed", least=0)
    unit = "row" if groups is None else "group"
    fold_of = _stratified_folds(data, as_groups(groups, X, y), unit, folds, seed)
    fold_losses = np.empty((folds, len(lams)))
    for fold in range(folds):
        training, held_out = data.rows(fold_of != fold), data.rows(fold_of == fold)
        fold_losses[fold] = _losses(fits(training, lams, standardize), held_out, lams)
    sizes = None if groups is None else np.bincount(fold_of)
    losses = np.average(fold_losses, axis=0, weights=sizes)
    if losses.min() == np.inf:
        raise ValueError(
            "None of the lams has a finite fit in every fold, because the classes are "
            "separated or the columns very nearly dependent. Include a larger lam, "
            "such as 1, with standardize=True."
        )
    best_lam = float(np.compress(losses == losses.min(), lams).max())
    (fit,) = fits(data, [best_lam], standardize)
    warn_of(fit._dependence)
    return CrossValidation(np.array(lams), losses, fold_losses, fold_of, best_lam, fit)


def _stratified_folds(
    data: Data, group_of: Indices, unit: str, folds: int, seed: int
) -> Indices:
    """The fold of each row. Without groups, each row is a group of its own."""
    sizes, ones = np.bincount(group_of), np.bincount(group_of, data.y)
    if folds > len(sizes):
        raise ValueError(f"folds is {folds}, but there are only {len(sizes)} {unit}s.")
    for label, counts in zip(data.classes.tolist(), [sizes - ones, ones], strict=True):
        if np.count_nonzero(counts) < 2:
            raise ValueError(
                f"Only one {unit} has the label {label!r}, so a fit without it "
                "would see one class. Cross-validation needs at least two of each."
            )
    kinds = (ones > 0).astype(int) + (ones == sizes)  # all 0s, mixed, or all 1s
    return dealt([kinds, sizes, ones], folds, seed)[group_of]


def dealt(keys: list[NDArray[Any]], folds: int, seed: int) -> Indices:
    """The fold of each item, when they are dealt like cards in the order of `keys`.

    Items that tie on every key are shuffled, so no pattern in the rows survives.
    """
    shuffled = np.random.default_rng(seed).permutation(len(keys[0]))
    return np.argsort(np.lexsort([shuffled, *reversed(keys)])) % folds


def _losses(fits: Iterable[LogisticFit], held_out: Data, lams: list[float]) -> Array:
    """The loss on the held-out rows at each lam, or inf where there is no fit."""
    losses = dict.fromkeys(lams, np.inf)
    with suppress(SeparationError, ConvergenceError):  # smaller lams would fail as well
        for fit in fits:
            z = held_out.X @ fit.w + fit.b
            losses[fit.lam] = example_losses(z, held_out.y).mean()
    return np.array([losses[lam] for lam in lams])
