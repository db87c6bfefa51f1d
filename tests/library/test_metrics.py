"""The confusion matrix, the ROC curve and calibration."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.calibration import calibration_curve

import logitbook as lb

quick = settings(derandomize=True, deadline=None, max_examples=40, database=None)
tenths = st.integers(0, 10).map(lambda k: k / 10)  # so that there are many ties
groups = st.lists(tenths, min_size=1, max_size=15)


def joined(zeros, ones):
    return np.repeat([0, 1], [len(zeros), len(ones)]), np.array(zeros + ones)


def test_the_four_ratios():
    y = np.repeat([1, 0, 1, 0], [40, 20, 10, 930])
    counts = lb.confusion(y, np.repeat([0.5, 0.49], [60, 940]))
    assert (counts.tp, counts.fp, counts.fn, counts.tn) == (40, 20, 10, 930)
    assert {type(count) for count in counts} == {int}
    assert (counts.recall, counts.precision) == (40 / 50, 40 / 60)
    assert (counts.false_positive_rate, counts.accuracy) == (20 / 950, 0.97)


@pytest.mark.filterwarnings("error")
def test_a_ratio_of_nothing_is_nan():
    counts = lb.confusion([0, 0], [0.1, 0.2])
    assert np.isnan([counts.recall, counts.precision]).all()
    assert np.isnan(lb.confusion([1], [0.9]).false_positive_rate)


@quick
@given(groups, groups, tenths)
def test_confusion_agrees_with_scikit_learn(zeros, ones, tau):
    y, p = joined(zeros, ones)
    (tn, fp), (fn, tp) = metrics.confusion_matrix(y, p >= tau)
    assert lb.confusion(y, p, tau) == (tp, fp, fn, tn)


@quick
@given(groups, groups)
def test_roc_agrees_with_scikit_learn_and_with_counting_pairs(zeros, ones):
    y, p = joined(zeros, ones)
    assert_allclose(
        lb.roc_curve(y, p), metrics.roc_curve(y, p, drop_intermediate=False)
    )
    pairs = (1 + np.sign(np.subtract.outer(ones, zeros))) / 2
    assert lb.roc_area(y, p) == pytest.approx(pairs.mean(), abs=1e-14)


def test_ranking_takes_any_scores():
    assert lb.roc_area([0, 0, 1, 1], [38, 39, 40, 41]) == 1
    y, z = [0, 1, 0, 1, 1], [-900, -40, -39, 40, 900]
    assert lb.roc_area(y, z) == pytest.approx(5 / 6)
    assert_allclose(
        lb.roc_curve(y, z), metrics.roc_curve(y, z, drop_intermediate=False)
    )


def test_calibration_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    p = rng.random(300) * 0.7
    y = rng.random(300) < p
    observed, predicted = calibration_curve(y, p, n_bins=10)
    assert_allclose(lb.calibration(y, p)[:2], [predicted, observed])


def test_an_edge_belongs_to_the_upper_bin():
    predicted, observed, sizes = lb.calibration([0, 0, 1, 1, 1], [0, 0.3, 0.38, 0.9, 1])
    assert_allclose(predicted, [0, 0.34, 0.95])
    assert_array_equal(observed, [0, 0.5, 1])
    assert_array_equal(sizes, [1, 2, 2])


@pytest.mark.parametrize("judge", [lb.confusion, lb.roc_curve, lb.calibration])
def test_columns_and_booleans_are_read_as_flat_labels(judge):
    p = [0.2, 0.7, 0.6]
    assert_array_equal(judge([[False], [True], [False]], p), judge([0, 1, 0], p))


@pytest.mark.parametrize("judge", [lb.confusion, lb.roc_area, lb.calibration])
@pytest.mark.parametrize(
    ("y", "p", "message"),
    [
        ([-1, 1], [0.1, 0.9], "only 0 and 1"),
        (["no", "yes"], [0.1, 0.9], "'no' and 'yes'.*with positive="),
        (["no", None], [0.1, 0.9], "y has None at row 1"),
        ([0, 1, 2], [0.1, 0.9, 0.5], "at most two labels"),
        ([0, 1], [0.1, np.nan], "p has nan at row 1"),
        ([0, 1], [0.1], "shape"),
        ([0, 1], [[0.9, 0.1], [0.2, 0.8]], "one value for each"),
        ([], [], "one or more"),
    ],
)
def test_bad_predictions_are_named(judge, y, p, message):
    with pytest.raises(ValueError, match=message):
        judge(y, p)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.roc_curve([1, 1], [0.2, 0.3]), "both 0s and 1s"),
        (lambda: lb.confusion([0, 1], [-2, 3]), "between 0 and 1"),
        (lambda: lb.calibration([0, 1], [-2, 3]), "between 0 and 1"),
        (lambda: lb.confusion([1], [0.2], tau=50), "tau must lie"),
        (lambda: lb.calibration([1], [0.2], bins=0), "bins must be a whole"),
        (lambda: lb.calibration([1], [0.2], bins=10**12), "at most 1,000,000"),
    ],
)
def test_bad_settings_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
