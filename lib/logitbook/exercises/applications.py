"""The code exercises of chapters 13 to 17, and their known mistakes."""

import numpy as np
from numpy.random import Generator

from logitbook import (
    confusion,
    fit_logistic,
    log_loss_hessian,
    sigmoid,
    soft_threshold,
    softmax,
)
from logitbook._inputs import Array
from logitbook.exercises.draws import huge, is_curved, labels, numbers, pick
from logitbook.exercises.exercise import Case, Exercise, Function

GAP = np.nan


def _rates(y: Array, p: Array, tau: float, names: str) -> tuple[float, ...]:
    return tuple(getattr(confusion(y, p, tau), name) for name in names.split())


def _from_hessian(finish: Function) -> Function:
    return lambda X, y, w, b: finish(log_loss_hessian(X, y, w, b), len(y))


def _filled(test: Array, values: Array | float) -> Array:
    return np.where(np.isnan(test), values, test)


def _to_shrink(rng: Generator, m: int) -> Case:
    v = numbers(rng, m, pick(rng, [0.5, 2, 2, 100]))
    tie = abs(v[0].item()) or 1
    return {"v": v, "amount": pick(rng, [0.25, 0.5, 1, 2.5, tie])}


def _to_flag(rng: Generator, m: int) -> Case | None:
    """Ties are exact, and neither ratio divides by 0."""
    y, p = labels(rng, m + 1), rng.integers(1, 20, m + 1) / 20
    tau = pick(rng, [pick(rng, range(1, 100)) / 100, p[0].item()])
    return {"y": y, "p": p, "tau": tau} if y.any() and p.max() > tau else None


def _fitted(rng: Generator, m: int) -> Case | None:
    """Data with their fit. Labels that ignore the features seldom separate."""
    n = pick(rng, range(1, min(m, 4) + 1))
    X, y = numbers(rng, (m + 3 * n, n), 1.2), labels(rng, m + 3 * n)
    if y.min() == y.max() or not is_curved({"X": X, "y": y, "w": [0] * n, "b": 0}):
        return None
    fit = fit_logistic(X, y, lam=1e-6)  # with a penalty, there is always a fit
    case = {"X": X, "y": y, "w": fit.w.round(5), "b": round(fit.b, 5)}
    return case if is_curved(case) else None


def _class_scores(rng: Generator, m: int) -> Case:
    return {"Z": numbers(rng, (m, pick(rng, [2, 2, 3, 4, 7])), 2)}


def _huge_class_scores(rng: Generator, m: int) -> Case:
    """Either each row is huge as a whole, or its scores are far apart."""
    Z = _class_scores(rng, m)["Z"]
    return {"Z": Z.round() + huge(rng, pick(rng, [(m, 1), Z.shape]))}


def _with_gaps(rng: Generator, m: int) -> Case | None:
    """Gaps in any pattern that leaves each training column a median."""
    n = pick(rng, [1, 2, 2, 3, 5])
    train, test = (
        np.where(rng.random((rows, n)) < share, GAP, numbers(rng, (rows, n), 4))
        for rows, share in [
            (m + 1, pick(rng, [0, 0.2, 0.5])),
            (pick(rng, range(1, m + 2)), pick(rng, [0.1, 0.3, 0.5, 0.8])),
        ]
    )
    return None if np.isnan(train).all(axis=0).any() else {"train": train, "test": test}


EXERCISES = {
    "my_soft_threshold": Exercise(
        soft_threshold,
        [
            {"v": np.array([3.0, 0.5, -2]), "amount": 1.0},
            {"v": np.array([-1.5, 0, 1.5]), "amount": 1.5},
            {"v": np.array([2, 0, -3]), "amount": 0.5},
            {"v": np.array([1.001, -0.999, -1.001]), "amount": 1.0},
            _to_shrink,
        ],
        {
            "Small entries go past 0 and out the other side. Stop them at 0.": (
                lambda v, amount: v - amount * np.sign(v)
            ),
            "Large entries should shrink too. Yours only removes the small ones.": (
                lambda v, amount: v * (np.abs(v) > amount)
            ),
            "The signs are lost: a negative entry should stay negative.": (
                lambda v, amount: np.abs(soft_threshold(v, amount))
            ),
            "Negative entries should move up towards 0, not be set to 0.": (
                lambda v, amount: np.maximum(v - amount, 0)
            ),
            "That uses the largest entry for all. np.maximum goes entry by entry.": (
                lambda v, amount: np.sign(v) * np.max(np.abs(v) - amount)
            ),
        },
        ready_made=["soft_threshold"],
    ),
    "my_precision_recall": Exercise(
        lambda y, p, tau: _rates(y, p, tau, "precision recall"),
        [
            {"y": np.array([1, 1, 0]), "p": np.array([0.5, 0.75, 0.75]), "tau": 0.5},
            {"y": np.array([1, 0, 1]), "p": np.array([0.4999, 0.6, 0.9]), "tau": 0.5},
            _to_flag,
        ],
        {
            "They are swapped. Precision divides by the number flagged.": (
                lambda y, p, tau: _rates(y, p, tau, "recall precision")
            ),
            "The first of those is accuracy, not precision.": (
                lambda y, p, tau: _rates(y, p, tau, "accuracy recall")
            ),
            "A probability equal to tau is flagged too. Use >=.": (
                lambda y, p, tau: _rates(y, p, tau + 1e-9, "precision recall")
            ),
            "That always uses the threshold 0.5, whatever tau is.": (
                lambda y, p, tau: _rates(y, p, 0.5, "precision recall")
            ),
        },
        ready_made=["precision", "recall", "precision_recall_fscore_support"],
    ),
    "my_standard_errors": Exercise(
        _from_hessian(lambda H, m: np.sqrt(np.diag(np.linalg.inv(m * H)))),
        [_fitted],
        {
            "The factor m is missing. H belongs to the mean loss, not the sum.": (
                _from_hessian(lambda H, m: np.sqrt(np.diag(np.linalg.inv(H))))
            ),
            "Those are the variances. Take their square roots.": (
                _from_hessian(lambda H, m: np.diag(np.linalg.inv(m * H)))
            ),
            "That is 1 over each entry. Invert the whole matrix with np.linalg.inv.": (
                _from_hessian(lambda H, m: np.diag(m * H) ** -0.5)
            ),
            "The intercept's standard error goes first, not last.": _from_hessian(
                lambda H, m: np.roll(np.sqrt(np.diag(np.linalg.inv(m * H))), -1)
            ),
        },
        tolerance=1e-3,  # w and b are rounded, and an answer may fit them again
        ready_made=["fit_logistic", "bse"],
        sizes=(1, 2, 3, 4, 6, 9, 14, 30),
    ),
    "my_softmax": Exercise(
        softmax,
        [
            {"Z": np.array([[2.0, 1], [0, 3]])},
            {"Z": np.array([[1.0, -1, 0.5], [0, 2, 2], [4, 1, -3]])},
            _class_scores,
        ],
        {
            "Each row should add up to 1, but yours divides down the columns.": (
                lambda Z: softmax(Z.T).T
            ),
            "That divides by the whole table's total. Sum each row, with axis=1.": (
                lambda Z: softmax(Z.ravel()).reshape(Z.shape)
            ),
            "The row totals are dividing the wrong entries. Use keepdims=True.": (
                lambda Z: np.exp(Z) / np.exp(Z).sum(axis=1)
            ),
            "The shift is right, but the row totals need keepdims=True as well.": (
                lambda Z: softmax(Z) / softmax(Z).max(1)[:, None] * softmax(Z).max(1)
            ),
            "Separate sigmoids do not add up to 1. Divide each power by the total.": (
                sigmoid
            ),
        },
        extreme=[{"Z": np.array([[1000.0, 999], [-1000, -1001]])}, _huge_class_scores],
        ready_made=["softmax"],
    ),
    "my_fill": Exercise(
        lambda train, test: _filled(test, np.nanmedian(train, axis=0)),
        [
            {"train": np.array([[1.0], [2], [9]]), "test": np.array([[GAP], [5]])},
            {
                "train": np.array([[1.0, 100], [3, 300]]),
                "test": np.array([[5, GAP], [GAP, 7]]),
            },
            {"train": np.array([[0.0], [GAP], [-4]]), "test": np.array([[0.0], [-1]])},
            _with_gaps,
        ],
        {
            "Those are the test rows' medians. Learn them from the training rows.": (
                lambda train, test: _filled(test, np.nanmedian(test, axis=0))
            ),
            "Those medians include the test rows, which is a leak.": (
                lambda train, test: _filled(test, np.nanmedian([*train, *test], axis=0))
            ),
            "That fills with the means, not the medians.": (
                lambda train, test: _filled(test, np.nanmean(train, axis=0))
            ),
            "That is one median for the whole table. Use axis=0.": (
                lambda train, test: _filled(test, np.nanmedian(train))
            ),
            "A gap in the training rows made a median nan. Use np.nanmedian.": (
                lambda train, test: _filled(test, np.median(train, axis=0))
            ),
        },
    ),
}
