"""The softmax, its cost and gradient, and its fit."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import logitbook as lb

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
quick = settings(derandomize=True, deadline=None, max_examples=30, database=None)
sizes = st.tuples(st.integers(0, 10**6), st.integers(1, 6), st.integers(2, 5))

# Two groups, in which the best probabilities are the shares of the three classes.
x = np.repeat([0.0, 1], [4, 6])
y = np.array([0, 0, 1, 2, 0, 1, 1, 2, 2, 2])
SHARES = np.array([[2 / 4, 1 / 4, 1 / 4], [1 / 6, 2 / 6, 3 / 6]])


def made_up(seed, n, K, m=12):
    rng = np.random.default_rng(seed)
    X, W, b = rng.normal(size=(m, n)), rng.normal(size=(n, K)), rng.normal(size=K)
    y = (X @ W + b + 2 * rng.gumbel(size=(m, K))).argmax(axis=1)
    y[:K] = range(K)
    return X, y, W, b


def pie(ties):
    """Three slices, none of which a straight line can split from the other two."""
    degrees = np.add.outer([0, 120, 240], [0, 60, 120] if ties else [5, 60, 115])
    turns = np.radians(degrees % 360).ravel()
    rim = np.column_stack([np.cos(turns), np.sin(turns)])
    return np.vstack([rim, rim / 20]), np.tile(np.repeat([0, 1, 2], 3), 2)


def test_softmax_runs_along_the_last_axis_at_any_height():
    z = np.log([1, 2, 5])
    assert_allclose(lb.softmax(z), [1 / 8, 2 / 8, 5 / 8])
    assert_allclose(lb.softmax([[z + 1000], [z - 1000]]), [[[1 / 8, 2 / 8, 5 / 8]]] * 2)


def test_saturated_scores_keep_their_loss():
    assert lb.softmax_loss([1], [1], [[900, 0, -900]], [0, 0, 0]) == 900
    tiny = lb.softmax_loss([1], [0], [[50, 0, 0]], [0, 0, 0])
    assert tiny == pytest.approx(2 * np.exp(-50), rel=1e-12, abs=0)


@quick
@given(sizes)
def test_loss_agrees_with_scikit_learn(size):
    X, y, W, b = made_up(*size)
    expected = log_loss(y, lb.softmax(X @ W + b)) + 3 / 24 * np.sum(W**2)
    assert lb.softmax_loss(X, y[:, None], W, b, lam=3) == pytest.approx(expected)


@quick
@given(sizes)
def test_gradient_agrees_with_finite_differences(size):
    X, y, W, b = made_up(*size)
    K = len(b)
    slopes = approx_fprime(
        np.append(W, b),
        lambda v: lb.softmax_loss(X, y, v[:-K].reshape(-1, K), v[-K:], 3),
    )
    assert_allclose(np.append(*lb.softmax_gradient(X, y, W, b, 3)), slopes, atol=1e-6)


@quick
@given(sizes, st.integers(5, 30), st.integers(-6, 3))
def test_a_penalized_fit_is_flat_and_sums_to_zero(size, m, power):
    X, y, _, _ = made_up(*size, m)
    fit = lb.fit_softmax(X, y, 10.0**power)
    at = X, y, fit.W, fit.b, fit.lam
    assert_allclose(np.append(*lb.softmax_gradient(*at)), 0, atol=1e-11)
    assert fit.cost == pytest.approx(lb.softmax_loss(*at), rel=1e-9, abs=0)
    assert_allclose(np.vstack([fit.W, fit.b]).sum(axis=1), 0, atol=1e-10)


def test_fit_agrees_with_scikit_learn():
    X, y, _, _ = made_up(0, 3, 4, m=200)
    peer = LogisticRegression(C=1 / 5, solver="newton-cg", tol=1e-12).fit(X, y)
    fit = lb.fit_softmax(X, y, lam=5)
    assert_allclose(fit.W, peer.coef_.T, atol=1e-8)
    assert_allclose(fit.probability(X), peer.predict_proba(X), atol=1e-8)
    assert (fit.predict(X) == peer.predict(X)).all()


def test_fit_agrees_with_statsmodels():
    X, y, _, _ = made_up(1, 3, 4, m=200)
    peer = sm.MNLogit(y, sm.add_constant(X)).fit(disp=False, tol=1e-12)
    fit = lb.fit_softmax(X, y)
    both = np.vstack([fit.b, fit.W])
    assert_allclose(both[:, 1:] - both[:, :1], peer.params, atol=1e-9)


def test_two_classes_are_logistic_regression_at_half_the_penalty():
    two, one = lb.fit_softmax(x, y > 0, lam=2), lb.fit_logistic(x, y > 0, lam=1)
    assert_allclose(two.probability(x)[:, 1], one.probability(x))


@pytest.mark.parametrize(("offset", "unit"), [(0, 1), (1.7e9, 86400), (0, 1e-90)])
def test_closed_form_in_any_units(offset, unit):
    fit = lb.fit_softmax(offset + unit * x, y)
    assert_allclose(fit.probability([offset, offset + unit]), SHARES, rtol=1e-9)


def test_a_far_point_on_its_own_side_is_not_separation():
    fit = lb.fit_softmax([*x, 1e4], [*y, 2])
    assert_allclose(fit.probability([0, 1]), SHARES, rtol=1e-9)


@pytest.mark.parametrize("lam", [1e10, 1e300])
def test_a_huge_lam_gives_the_base_rates(lam):
    assert_allclose(lb.fit_softmax(x, y, lam).probability([1]), [[0.3, 0.3, 0.4]])


def test_standardize_reports_in_the_given_units():
    X, y, _, _ = made_up(2, 2, 3, m=40)
    X = X * [1000, 0.01] + 7
    Z = lb.fit_scaling(X).apply(X)
    fit = lb.fit_softmax(X, y, 4, standardize=True)
    assert_allclose(fit.scores(X), lb.fit_softmax(Z, y, 4).scores(Z), atol=1e-9)


def test_dependent_columns_warn():
    with pytest.warns(lb.DependentColumnsWarning, match="columns 0 and 1"):
        fit = lb.fit_softmax(np.column_stack([x, 1 - x]), y)
    assert_allclose(fit.probability([[0, 1], [1, 0]]), SHARES)


def test_labels_names_and_table():
    frame = pd.DataFrame({"dose": x, "site": np.arange(10.0) % 2})
    fit = lb.fit_softmax(frame, pd.Series(np.array(["low", "mid", "high"])[y]), lam=1)
    assert fit.classes.tolist() == ["high", "low", "mid"]
    assert fit.predict(frame[["site", "dose"]])[[0, -1]].tolist() == ["low", "high"]
    caption, _, heading, _, dose, _ = repr(fit).splitlines()
    assert caption.startswith("Softmax regression, lam = 1")
    assert heading.split() == ["term", "high", "low", "mid"]
    assert dose.split() == ["dose", *(f"{w:.6g}" for w in fit.W[0])]


def test_labels_that_are_floats_are_not_rounded_in_the_heading():
    heading = repr(lb.fit_softmax(x, y + 1e6)).splitlines()[2]
    assert heading.split() == ["term", "1000000.0", "1000001.0", "1000002.0"]


@pytest.mark.parametrize(
    ("X", "y", "complete", "message"),
    [
        ([1, 2, 3, 4, 5, 6], [0, 0, 1, 1, 2, 2], True, "can be split"),
        ([1, 2, 3, 4, 8, 9], [0, 1, 0, 1, 2, 2], False, "2 can be split from 0 and 1"),
        ([0, 0, 0, 1, 1], [0, 1, 2, 0, 1], False, "2 can be split from 0 and 1"),
        ([1, 2, 3, 7, 8, 9], [0, 1, 0, 2, 3, 2], False, "can be split"),
        (*pie(ties=False), True, "can be split"),
        (*pie(ties=True), False, "can be split"),
    ],
)
def test_separation_comes_with_its_proof(X, y, complete, message):
    with pytest.raises(lb.SeparationError, match=f"{message}.*Add a penalty") as caught:
        lb.fit_softmax(X, y)
    error = caught.value
    Z = np.reshape(X, (len(y), -1)) @ error.w + error.b
    margins = Z[range(len(y)), y][:, None] - Z
    assert margins.min() > -1e-9 * margins.max()
    assert error.complete == complete


def test_a_separation_test_that_is_too_large_is_refused():
    X, y = pie(ties=True)
    with pytest.raises(lb.ConvergenceError, match="too large to test"):
        lb.fit_softmax(np.tile(X, 80), y)


W, b = np.zeros((1, 3)), np.zeros(3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.softmax(1), "one score for each class"),
        (lambda: lb.softmax([[0, np.nan]]), "Z has nan at row 0, column 1"),
        (lambda: lb.softmax_loss(x, y + 1, W, b), "from 0 to 2, but row 3 has 3"),
        (lambda: lb.softmax_loss(x, y / 2, W, b), "row 2 has 0.5"),
        (lambda: lb.softmax_gradient(x, y, W.T, b), r"shape \(1, K\)"),
        (lambda: lb.softmax_gradient(x, y, W, 0), r"shape \(3,\)"),
        (lambda: lb.fit_softmax(x, y, -1), "lam must"),
        (lambda: lb.fit_softmax(x, y[1:]), "one value per row"),
        (lambda: lb.fit_softmax([0, "a"], [0, 1]), "X has 'a' at row 1"),
        (lambda: lb.fit_softmax([0, 1, 2], ["a", None, "b"]), "None at row 1"),
        (lambda: lb.fit_softmax([0, 1], ["a", "a"]), "only 'a'"),
        (lambda: lb.fit_softmax(range(101), range(101)), "limit of 100"),
        (lambda: lb.fit_softmax(np.eye(60), range(60)), "3,000 parameters"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
