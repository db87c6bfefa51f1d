"""The formulas, against closed forms, finite differences and high precision."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import logitbook as lb

PAIRS = [
    (lb.log_loss, lb.log_loss_gradient),
    (lb.squared_error, lb.squared_error_gradient),
    (lb.sigmoid_squared_error, lb.sigmoid_squared_error_gradient),
]
W, B = np.array([0.3, -0.7, 0.2, 0.5]), 0.8


def differences(function, h=1e-6):
    """Central differences of function(w, b) at (W, B), along b and then w."""
    return np.array(
        [
            (function(W + d[1:], B + d[0]) - function(W - d[1:], B - d[0])) / (2 * h)
            for d in h * np.eye(5)
        ]
    )


@pytest.mark.parametrize("z", [-700, -40, -1, -1e-9, 0, 0.3, 37, 700])
def test_sigmoid_and_loss_have_every_digit(z):
    with mpmath.workdps(400):
        p = 1 / (1 + mpmath.exp(-z))
        exact = [float(value) for value in (p, -mpmath.log(p), -mpmath.log(1 - p))]
    ours = [lb.sigmoid(z), lb.example_losses(z, 1), lb.example_losses(z, 0)]
    assert_allclose(ours, exact, rtol=1e-14)


def test_saturated_scores_are_right_and_silent():
    assert_array_equal(lb.sigmoid([-np.inf, -1000, 1000, np.inf]), [0, 0, 1, 1])
    assert lb.log_loss([1000, -1000], [1, 0], [1], 0) == 0
    assert lb.log_loss([1000, -1000], [0, 1], [1], 0) == 1000
    assert lb.log_loss([45, -60, 50, -900], [1, 0, 0, 1], [1], 0) == 237.5
    dw, db = lb.log_loss_gradient([1000, -1000], [0, 1], [1], 0)
    assert (dw[0], db) == (1000, 0)


def test_logit_undoes_sigmoid():
    z = np.linspace(-10, 10, 9)
    assert_allclose(lb.logit(lb.sigmoid(z)), z, atol=1e-10)
    assert_array_equal(lb.logit([0, 1]), [-np.inf, np.inf])
    with pytest.raises(ValueError, match="between 0 and 1"):
        lb.logit(1.5)


def test_log_loss_is_the_mean_negative_log_likelihood(noisy):
    assert_allclose(lb.label_probability([0.8, 0.8], [1, 0]), [0.8, 0.2])
    X, y = noisy(m=20)
    L = lb.likelihood(lb.sigmoid(lb.scores(X, W, B)), y)
    assert lb.log_loss(X, y, W, B) == pytest.approx(-np.log(L) / 20)


def test_squared_errors_by_hand():
    assert lb.squared_error([1, 2], [0, 1], [2], 1) == (3**2 + 4**2) / 4
    assert lb.sigmoid_squared_error([1, 2], [0, 1], [0], 0) == 0.125


@pytest.mark.parametrize(("cost", "gradient"), PAIRS)
def test_the_penalty_charges_w_and_not_b(cost, gradient, noisy):
    X, y = noisy(m=50)
    assert cost(X, y, W, B, 7) - cost(X, y, W, B) == pytest.approx(7 / 100 * W @ W)
    assert gradient(X, y, W, B, 7)[1] == gradient(X, y, W, B)[1]


@pytest.mark.parametrize(("cost", "gradient"), PAIRS)
@pytest.mark.parametrize("lam", [0, 3])
def test_gradients_match_finite_differences(cost, gradient, lam, noisy):
    X, y = noisy()
    dw, db = gradient(X, y, W, B, lam)
    expected = differences(lambda w, b: cost(X, y, w, b, lam))
    assert_allclose([db, *dw], expected, atol=1e-8)


def test_hessian_matches_finite_differences(noisy):
    X, y = noisy()

    def slopes(w, b):
        dw, db = lb.log_loss_gradient(X, y, w, b, 3)
        return np.append(db, dw)

    assert_allclose(lb.log_loss_hessian(X, y, W, B, 3), differences(slopes), atol=1e-8)


@pytest.mark.parametrize(("n", "degree"), [(1, 9), (2, 6), (4, 3)])
def test_polynomial_features_match_scikit_learn(n, degree, noisy):
    X, _ = noisy(n=n)
    expected = PolynomialFeatures(degree, include_bias=False).fit_transform(X)
    assert_allclose(lb.polynomial_features(X, degree), expected, rtol=1e-14)


def test_scaling_matches_scikit_learn_and_can_be_undone(noisy):
    X, _ = noisy()
    scaling = lb.fit_scaling(X)
    Z = scaling.apply(X)
    assert_allclose(Z, StandardScaler().fit_transform(X), atol=1e-13)
    assert_allclose(lb.scores(X, *scaling.original_units(W, B)), Z @ W + B)


@pytest.mark.parametrize("unit", [1e-90, 1, 1e90])
def test_scaling_takes_any_unit_and_a_constant(unit):
    X = np.array([[1, 0.1], [3, 0.1]]) * unit
    assert_allclose(lb.fit_scaling(X).apply(X), [[-1, 0], [1, 0]])


def test_the_penalty_reads_its_arguments_as_the_costs_do():
    assert lb.penalty([1, 2], 1, 4) == 0.625
    for arguments, cause in [
        (([1, 2], -1, 4), "lam must be 0 or more"),
        (([1, 2], 1, 0), "m must be"),
        (([1, np.nan], 1, 4), "w has nan"),
    ]:
        with pytest.raises(ValueError, match=cause):
            lb.penalty(*arguments)


def test_weights_in_a_list_go_back_to_the_original_units():
    w, b = lb.fit_scaling([1, 5]).original_units([4], 1)
    assert (w.tolist(), b) == ([2], -5)
