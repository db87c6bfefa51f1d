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
        lambda x: 1e-90 * x,
        lambda x: 1e90 * x,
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


@pytest.mark.parametrize("seed", range(5))
def test_rows_that_cycle_through_the_week(seed):
    """Dealt in order, each fold would be one weekday, which its fit has never seen."""
    day, y = np.arange(400) % 5, np.repeat([0, 1], 200)
    x = np.random.default_rng(seed).standard_normal(400) + 2 * y + 10 * (day % 2) * day
    X = np.column_stack([x, np.eye(5)[day]])
    result = lb.cross_validate(X, y, np.logspace(-2, 3, 6), seed=seed)
    assert all(len(set(day[result.fold_of == fold])) == 5 for fold in range(5))
    assert result.losses.min() < 0.45


def test_the_seed_decides_the_folds(noisy):
    X, y = noisy()
    one, same, other = (lb.cross_validate(X, y, [1], seed=s).fold_of for s in (1, 1, 2))
    assert_array_equal(one, same)
    assert np.mean(one == other) < 0.4


@pytest.mark.parametrize("seed", range(5))
def test_groups_stop_repeated_rows_from_leaking(seed):
    rng = np.random.default_rng(seed)
    person = rng.permutation(np.repeat(np.arange(60), 3))
    X = rng.standard_normal((60, 50))[person] + 0.01 * rng.standard_normal((180, 50))
    y, lams = person % 2, np.logspace(-3, 4, 8)
    assert lb.cross_validate(X, y, lams).losses.min() < 0.35
    result = lb.cross_validate(X, y, lams, groups=[f"id {k}" for k in person])
    assert len(set(zip(person, result.fold_of, strict=True))) == 60
    assert result.losses.min() == pytest.approx(np.log(2), abs=0.08)


def test_uneven_groups_give_even_folds_that_all_train_on_both_classes():
    for seed in range(100):
        rng = np.random.default_rng(seed)
        sizes, folds = rng.integers(1, 12, rng.integers(6, 30)), rng.integers(2, 6)
        group = np.repeat(np.arange(len(sizes)), sizes)
        y = (group < 2) | ((group > 3) & (rng.random(len(group)) < rng.random() ** 3))
        fold_of = lb.cross_validate(group, y, [1], folds, groups=group).fold_of
        assert np.ptp(np.bincount(fold_of, minlength=folds)) <= 2 * sizes.max()
        assert all(0 < y[fold_of != fold].mean() < 1 for fold in range(folds))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"groups": list("aabbccdd")}, "only 4 groups"),
        ({"groups": list("abacdaef"), "folds": 2}, "one group has the label 0"),
        ({"groups": [1, 2, 3]}, "groups needs one value per row"),
        ({"groups": [1, 2, 3, np.nan, 5, 6, 7, 8]}, "groups has nan at row 3"),
        ({"groups": [7] * 8}, "the same in all"),
        ({"seed": -1}, "seed must"),
        ({"penalty": "l1"}, '"ridge" or "lasso"'),
    ],
)
def test_bad_options_are_named(options, words, base):
    with pytest.raises(ValueError, match=words):
        lb.cross_validate(*base, [1], **options)


def test_with_groups_every_row_counts_once(noisy):
    X, y = noisy()
    group = np.minimum(np.arange(200) // 10, 4)  # one holds 160 of the rows
    result, z = lb.cross_validate(X, y, [1], groups=group), np.empty(200)
    for held in group == np.arange(5)[:, None]:
        z[held] = lb.fit_logistic(X[~held], y[~held], 1).scores(X[held])
    assert_allclose(result.losses, lb.example_losses(z, y).mean())


def test_the_lasso_agrees_with_scikit_learn_on_the_same_folds(noisy):
    X, y = noisy(80, 5)
    lams = [3, 0, 0.3]
    result = lb.cross_validate(X, y, lams, standardize=True, penalty="lasso")
    for lam, losses in zip(lams, result.fold_losses.T, strict=True):
        peer = LogisticRegression(
            C=1 / max(lam, 1e-12), l1_ratio=1, solver="saga", tol=1e-10, max_iter=9999
        )
        model = make_pipeline(StandardScaler(), peer.set_params(random_state=0))
        folds = PredefinedSplit(result.fold_of)
        scores = cross_val_score(model, X, y, cv=folds, scoring="neg_log_loss")
        assert_allclose(losses, -scores, rtol=1e-6)
    assert repr(result.fit) == repr(lb.fit_lasso(X, y, result.best_lam, True))


@pytest.mark.parametrize(
    ("lams", "said"),
    [
        ([1e4, 1e3], "the smallest lam tried"),
        ([1e-4, 1e-3], "the largest lam tried"),
        ([1e4, 1, 1e-4], None),
        ([1e4, 0], None),
        ([1], None),
    ],
)
def test_a_best_lam_at_an_end_of_the_grid_is_pointed_out(lams, said, noisy):
    result = lb.cross_validate(*noisy(), lams)
    for shown in repr(result), result._repr_html_():
        assert said in shown if said else "tried" not in shown
