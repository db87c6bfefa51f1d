"""The code exercises of chapters 13 to 17, and their known mistakes."""

import numpy as np

from logitbook import confusion, log_loss_hessian, sigmoid, soft_threshold, softmax
from logitbook._inputs import Array
from logitbook.exercises.exercise import Exercise, Function, cases

GAP = np.nan


def _rates(y: Array, p: Array, tau: float, names: str) -> tuple[float, ...]:
    return tuple(getattr(confusion(y, p, tau), name) for name in names.split())


def _from_hessian(finish: Function) -> Function:
    return lambda X, y, w, b: finish(log_loss_hessian(X, y, w, b), len(y))


def _filled(test: Array, values: Array | float) -> Array:
    return np.where(np.isnan(test), values, test)


EXERCISES = {
    "my_soft_threshold": Exercise(
        soft_threshold,
        [
            {"v": np.array([3.0, 0.5, -2]), "amount": 1.0},
            {"v": np.array([-0.1, 0, 0.4, -7]), "amount": 0.25},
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
        },
    ),
    "my_precision_recall": Exercise(
        lambda y, p, tau: _rates(y, p, tau, "precision recall"),
        [
            {
                "y": np.array([1.0, 0, 1, 1]),
                "p": np.array([9, 6, 4, 2]) / 10,
                "tau": 0.5,
            },
            {"y": np.array([1.0, 1, 0]), "p": np.array([0.5, 0.75, 0.75]), "tau": 0.5},
            {"y": (np.arange(10) % 3 == 0) * 1.0, "p": np.arange(10) / 10, "tau": 0.25},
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
    ),
    "my_standard_errors": Exercise(
        _from_hessian(lambda H, m: np.sqrt(np.diag(np.linalg.inv(m * H)))),
        cases("X y w b"),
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
        },
    ),
    "my_softmax": Exercise(
        softmax,
        [
            {"Z": np.array([[2.0, 1], [0, 3]])},
            {"Z": np.array([[1.0, -1, 0.5], [0, 2, 2], [4, 1, -3]])},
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
        extreme=[{"Z": np.array([[1000.0, 999], [-1000, -1001]])}],
    ),
    "my_fill": Exercise(
        lambda train, test: _filled(test, np.nanmedian(train, axis=0)),
        [
            {"train": np.array([[1.0], [2], [9]]), "test": np.array([[GAP], [5]])},
            {
                "train": np.array([[1, 40], [GAP, 10], [3, 20], [8, 90]]),
                "test": np.array([[GAP, 70], [6, GAP], [7, 50]]),
            },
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
