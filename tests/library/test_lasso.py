"""The lasso: its formulas, and that its fit is the minimum."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression

import logitbook as lb
from logitbook import datasets

x = np.repeat([0.0, 1], [3, 5])
y = np.array([0, 1, 0, 1, 1, 0, 1, 1])


def by_hand(lam):
    """On x and y, the penalty moves lam of a success from one group to the other."""
    b = lb.logit((1 + lam) / 3)
    return lb.logit((4 - lam) / 5) - b, b


def imbalance(X, y, fit):
    """By how much the conditions for a minimum fail."""
    dw, db = lb.log_loss_gradient(X, y, fit.w, fit.b)
    price = fit.lam / len(y)
    left = np.where(fit.w == 0, np.abs(dw) - price, np.abs(dw + price * np.sign(fit.w)))
    return max(left.max(), abs(db))


@pytest.fixture(scope="module")
def tumours():
    X, y = datasets.tumours()
    training = np.arange(len(y)) % 3 > 0
    return lb.fit_scaling(X[training]).apply(X[training]), y[training]


def test_soft_threshold_stops_at_a_plain_zero():
    shrunk = lb.soft_threshold([-3, -1, -0.5, -0.0, 0.5, 3], 1)
    assert_array_equal(shrunk, [-2, 0, 0, 0, 0, 2])
    assert not np.signbit(shrunk[1:]).any()
    assert not np.signbit(lb.soft_threshold([-0.0, 0.0], 0)).any()


def test_the_penalty():
    assert lb.lasso_penalty([1, -2, 0], 6, 4) == 4.5


@pytest.mark.parametrize("lam", [1e-9, 0.1, 0.87])
def test_closed_form(lam):
    fit, (w, b) = lb.fit_lasso(x, y, lam), by_hand(lam)
    assert_allclose([*fit.w, fit.b], [w, b], atol=1e-10)
    assert fit.cost == pytest.approx(lb.log_loss(x, y, w, b) + lam / 8 * w, rel=1e-12)


@pytest.mark.parametrize("lam", [7 / 8, 1, 1e10, 1e308])
def test_a_large_lam_leaves_exactly_the_base_rate(lam):
    fit = lb.fit_lasso(x, y, lam)
    assert fit.w[0] == 0
    assert not np.signbit(fit.w[0])
    assert fit.b == pytest.approx(np.log(5 / 3), abs=1e-12)


def test_agrees_with_scikit_learn(tumours):
    X, y = tumours[0][:, :10], tumours[1]
    peer = LogisticRegression(
        C=1 / 5, l1_ratio=1, solver="saga", tol=1e-11, max_iter=50_000, random_state=0
    ).fit(X, y)
    fit = lb.fit_lasso(X, y, 5)
    assert_allclose([fit.b, *fit.w], [*peer.intercept_, *peer.coef_[0]], atol=1e-6)
    assert_array_equal(fit.w == 0, peer.coef_[0] == 0)


def test_the_path_on_separable_correlated_features(tumours):
    lams = np.random.default_rng(0).permutation(np.logspace(-6, 10, 27))
    path = lb.lasso_path(*tumours, lams)
    assert [fit.lam for fit in path] == lams.tolist()
    for fit in path:
        assert imbalance(*tumours, fit) < min(1e-10, 1e-6 * fit.lam / 379)
    assert_allclose(path[lams.argmin()].w, lb.fit_lasso(*tumours, 1e-6).w, rtol=1e-6)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    seed=st.integers(0, 10**6),
    m=st.integers(2, 40),
    n=st.integers(1, 30),
    power=st.integers(-7, 1),
    repeats=st.booleans(),
)
def test_any_table_reaches_the_minimum(seed, m, n, power, repeats):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(m, n)), np.append([0, 1], rng.integers(2, size=m - 2))
    if repeats:
        X = np.column_stack([X > 0, X[:, 0] > 0, X[:, -1] <= 0, np.ones(m)])
    assert imbalance(X, y, lb.fit_lasso(X, y, 10.0**power)) < 1e-10


def test_no_penalty_is_fit_logistic():
    fit = lb.lasso_path(x, y, [0.1, 0])[1]
    assert repr(fit) == repr(lb.fit_logistic(x, y))
    with pytest.raises(lb.SeparationError):
        lb.fit_lasso([1, 2, 3, 4], [0, 0, 1, 1], 0)


def test_standardize_reports_in_the_given_units():
    X, y = datasets.tumours()
    scaling = lb.fit_scaling(X)
    scaled, fit = lb.fit_lasso(scaling.apply(X), y, 3), lb.fit_lasso(X, y, 3, True)
    assert_allclose(fit.w * scaling.spread, scaled.w, atol=1e-8)
    assert_allclose(fit.scores(X), scaled.scores(scaling.apply(X)), atol=1e-7)
    assert fit.cost == pytest.approx(scaled.cost, rel=1e-12)


@pytest.mark.parametrize(("offset", "unit"), [(1.7e9, 86400), (0, 1e90), (0, 1e-90)])
def test_offsets_and_units_cost_no_digits(offset, unit):
    fit = lb.fit_lasso(offset + unit * x, y, 0.5 * unit)
    assert fit.w[0] * unit == pytest.approx(by_hand(0.5)[0], rel=1e-10)


def test_dependent_columns_share_one_weight():
    X = np.column_stack([x, 1 - x, np.full(8, 0.1)])
    fit = lb.fit_lasso(X, y, 0.5)
    assert_allclose(fit.probability(X)[[0, -1]], [1.5 / 3, 3.5 / 5])
    assert fit.w[2] == 0


def test_labels_names_and_table():
    frame = pd.DataFrame({"dose": x, "site": 1.0})
    fit = lb.fit_lasso(frame, np.where(y, "yes", "no")[:, None], 0.1)
    assert isinstance(fit, lb.LogisticFit)
    assert fit.predict(frame[["site", "dose"]]).tolist() == ["no"] * 3 + ["yes"] * 5
    assert repr(fit).startswith("Lasso logistic regression, lam = 0.1")
    with pytest.raises(ValueError, match="lasso biases"):
        _ = fit.standard_errors


def test_a_minimum_hidden_by_rounding_is_an_error():
    with pytest.raises(lb.ConvergenceError, match="larger lam"):
        lb.fit_lasso([1, 2, 3, 4], [0, 0, 1, 1], 1e-310)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.soft_threshold([1], -1), "amount must be 0 or more"),
        (lambda: lb.soft_threshold([1, np.nan], 1), "v has nan at row 1"),
        (lambda: lb.lasso_penalty([1], 1, 0), "m must be"),
        (lambda: lb.fit_lasso(x, y, -1), "lam must be 0 or more"),
        (lambda: lb.fit_lasso([0, None], [0, 1], 1), "X has None at row 1"),
        (lambda: lb.fit_lasso(x, y[1:], 1), "one value per row"),
        (lambda: lb.fit_lasso(x, y + x, 1), "exactly two labels"),
        (lambda: lb.lasso_path(x, y, []), "one or more"),
        (lambda: lb.fit_lasso(np.eye(1001), np.arange(1001) % 2, 1), "at most 1,000"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
