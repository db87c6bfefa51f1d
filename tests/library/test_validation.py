"""cross_validate, against the same work done by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import logitbook as lb
from logitbook.datasets import tumours


@pytest.mark.parametrize("standardize", [False, True])
def test_scikit_learn_agrees_on_the_same_folds(standardize, noisy):
    X, y = noisy(62, 6)
    lams = [10, 0.01, 1000, 1, 10]
    result = lb.cross_validate(X, y, lams, folds=4, standardize=standardize)
    for lam, losses in zip(lams, result.fold_losses.T, strict=True):
        model = make_pipeline(
            StandardScaler(with_std=standardize),
            LogisticRegression(C=1 / lam, solver="newton-cholesky", tol=1e-11),
        )
        folds = PredefinedSplit(result.fold_of)
        scores = cross_val_score(model, X, y, cv=folds, scoring="neg_log_loss")
        assert_allclose(losses, -scores, rtol=1e-8)
    assert_array_equal(result.lams, lams)
    assert_allclose(result.losses, result.fold_losses.mean(axis=0))
    assert result.best_lam == lams[result.losses.argmin()]
    assert_allclose(result.fit.w, lb.fit_logistic(X, y, result.best_lam, standardize).w)


def losses_of_separate_fits(X, y, result, standardize):
    def loss(held, lam):
        fit = lb.fit_logistic(X[~held], y[~held], lam, standardize)
        return lb.example_losses(fit.scores(X[held]), y[held]).mean()

    folds = np.unique(result.fold_of)
    return [[loss(result.fold_of == f, lam) for lam in result.lams] for f in folds]


@pytest.mark.usefixtures("dependence_expected")
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        lambda x: x,
        lambda x: 1.7e9 + 86400 * x,
        lambda x: 1e-200 * x,
        lambda x: 1e200 * x,
        lambda x: 0 * x + 3,
        lambda x: np.append(x[:-1], 1e3),
    ],
    ids=["plain", "timestamp", "tiny", "huge", "constant", "far point"],
)
def test_every_fold_equals_a_separate_fit(change, standardize, noisy):
    X, y = noisy(90, 3)
    X[:, 0] = change(X[:, 0])
    lams = [1e300, *np.logspace(3, -3, 13), 1e-12, 0]
    result = lb.cross_validate(X, y, lams, standardize=standardize)
    expected = losses_of_separate_fits(X, y, result, standardize)
    assert_allclose(result.fold_losses, expected, rtol=1e-7)


@pytest.mark.parametrize(("m", "n", "folds"), [(24, 2, 24), (15, 20, 3), (1200, 2, 2)])
def test_a_column_that_is_constant_in_one_fold(m, n, folds, noisy):
    X, y = noisy(m, n)
    X[:, 0] = np.arange(m) == 5
    result = lb.cross_validate(X, y, [10, 1, 0.01], folds, standardize=True)
    expected = losses_of_separate_fits(X, y, result, standardize=True)
    assert_allclose(result.fold_losses, expected, rtol=1e-7)


def test_folds_are_even_stratified_and_repeatable(noisy):
    X, y = noisy(103)
    fold_of = lb.cross_validate(X, y, [1]).fold_of
    for rows in y == 0, y == 1, y >= 0:
        assert np.ptp(np.bincount(fold_of[rows], minlength=5)) <= 1
    assert_array_equal(lb.cross_validate(X, y, [2]).fold_of, fold_of)


def test_a_lam_with_no_finite_fit_is_never_chosen():
    result = lb.cross_validate(*tumours(), [0, 1e10], standardize=True)
    assert result.losses[0] == np.inf
    assert result.best_lam == 1e10
    assert "no finite fit" in repr(result)
    with pytest.raises(ValueError, match="Include a larger lam"):
        lb.cross_validate(*tumours(), [0])


def test_one_separated_fold_is_enough():
    x, y = np.arange(10), [0, 0, 0, 0, 1, 0, 1, 1, 1, 1]
    result = lb.cross_validate(x, y, [0, 1], folds=10)
    assert np.isinf(result.fold_losses[:, 0]).sum() == 2
    assert result.best_lam == 1


@pytest.mark.parametrize(
    ("folds", "words"), [(1, "2 or more"), (2.5, "whole number"), (9, "only 8 rows")]
)
def test_impossible_folds(folds, words, base):
    with pytest.raises(ValueError, match=words):
        lb.cross_validate(*base, [1], folds)


def test_a_class_of_one():
    with pytest.raises(ValueError, match="one row has the label 'b'"):
        lb.cross_validate(range(6), list("aabaaa"), [1])
