"""fit_linear, against high precision and other libraries."""

import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_less
from sklearn.linear_model import Ridge

import logitbook as lb
from logitbook.datasets import cars, wave


def exact_ridge(X, y, lam, charge=1):
    """(b, w) from the normal equations at 150 digits."""
    with mpmath.workdps(150):
        A = mpmath.matrix(np.column_stack([np.ones(len(y)), X]).tolist())
        ridge = mpmath.diag([0, *(lam * np.ones(A.cols - 1) * charge**2)])
        theta = mpmath.lu_solve(A.T * A + ridge, A.T * mpmath.matrix(y.tolist()))
        return [float(value) for value in theta]


def test_a_line_through_two_group_means(base):
    fit = lb.fit_linear(*base)
    assert_allclose(fit.predict([0, 1]), [1 / 3, 4 / 5])
    assert fit.cost == pytest.approx((2 / 3 + 4 / 5) / 16)


@pytest.mark.parametrize("lam", [0, 1e-12, 1e-6, 1, 1e10])
@pytest.mark.parametrize("standardize", [False, True])
def test_degree_15_on_16_points(lam, standardize):
    x, y = wave(16)
    X = lb.polynomial_features(x, 15)
    fit = lb.fit_linear(X, y, lam, standardize)
    expected = exact_ridge(X, y, lam, X.std(axis=0) if standardize else 1)
    assert_allclose([fit.b, *fit.w], expected, rtol=1e-7)


@pytest.mark.parametrize("lam", [0, 1e-3, 1e6])
def test_degree_10_far_from_the_origin_is_as_accurate_as_its_input(lam):
    x, y = (column[::5] for column in cars())
    X = lb.polynomial_features(x, 10)
    fit = lb.fit_linear(X, y, lam)
    exact = np.array(exact_ridge(X, y, lam))
    # The yardstick is how far the exact answer moves when X's last digit does.
    nudges = np.random.default_rng(0).choice([-np.inf, np.inf], (3, *X.shape))
    moves = [exact_ridge(np.nextafter(X, way), y, lam) - exact for way in nudges]
    allowed = 10 * np.abs(moves).max(axis=0)
    assert_array_less(np.abs([fit.b, *fit.w] - exact), allowed)


def test_longley():
    data = sm.datasets.longley.load()
    fit = lb.fit_linear(data.exog, data.endog)
    expected = exact_ridge(data.exog.to_numpy(), data.endog.to_numpy(), 0)
    assert_allclose([fit.b, *fit.w], expected, rtol=1e-10)


@pytest.mark.parametrize(("m", "n"), [(5000, 8), (20, 60)])
def test_scikit_learn_agrees(m, n, noisy):
    X, y = noisy(m, n)
    fit, theirs = lb.fit_linear(X, y, 3), Ridge(alpha=3).fit(X, y)
    assert_allclose([fit.b, *fit.w], [theirs.intercept_, *theirs.coef_], atol=1e-11)
    assert fit.cost == pytest.approx(lb.squared_error(X, y, fit.w, fit.b, 3))


@pytest.mark.parametrize(("offset", "unit"), [(1.7e9, 1), (0, 1e-90), (0, 1e90)])
def test_any_offset_and_unit(offset, unit, base):
    x, y = base
    assert_allclose(lb.fit_linear(offset + unit * x, y).w * unit, 7 / 15)


@pytest.mark.parametrize("fitter", [lb.fit_linear, lb.fit_logistic, lb.fit_softmax])
def test_powers_lost_to_rounding_never_give_a_wrong_penalized_fit(fitter):
    x, y = cars()
    with pytest.raises(lb.ConvergenceError, match="standardize=True"):
        fitter(lb.polynomial_features(x, 20), y > 23, lam=1)


@pytest.mark.filterwarnings("error")
def test_the_remedies_for_lost_powers_reach_the_minimum():
    x, y = (column[::4] for column in cars())
    raw = lb.polynomial_features(x, 20)
    centred = lb.polynomial_features(lb.fit_scaling(x).apply(x), 20)
    for X in raw, centred:
        fit = lb.fit_linear(X, y, lam=1, standardize=True)
        assert_allclose([fit.b, *fit.w], exact_ridge(X, y, 1, X.std(axis=0)), rtol=1e-6)


@pytest.mark.parametrize("unit", [1, 1e3, 1e9])
@pytest.mark.parametrize("m", [12, 60])
def test_start_duration_and_end_beside_ordinary_columns(m, unit, noisy):
    """With 12 rows the table is wide. The timestamps must not swamp the rest."""
    X, y = noisy(m, 16)
    rng = np.random.default_rng(1)
    start, duration = 2**31 + rng.integers(2**25, size=m), rng.integers(9999, size=m)
    scale = 2.0 ** round(np.log2(unit))  # so that the sum is exact
    X[:, [2, 5, 9]] = scale * np.column_stack([start, duration, start + duration])
    fit, (b, *w) = lb.fit_linear(X, y, 1), exact_ridge(X, y, 1)
    assert_allclose(fit.w, w, atol=1e-9)
    assert_allclose(fit.predict(X), X @ w + b, atol=1e-7)


@pytest.mark.parametrize("degree", [12, 14, 16])
def test_raw_powers_are_fitted_while_they_have_digits_left(degree):
    x, y = (column[::3] for column in cars())
    X = lb.polynomial_features(x, degree)
    fit, (b, *w) = lb.fit_linear(X, y, lam=1), exact_ridge(X, y, 1)
    assert fit.cost == pytest.approx(lb.squared_error(X, y, w, b, 1), rel=1e-4)
    assert_allclose(fit.predict(X), X @ w + b, rtol=1e-2)


def test_quarters_of_a_year_are_not_taken_for_single_precision():
    x = 2000 + np.arange(80) / 4
    X, y = lb.polynomial_features(x, 3), np.sin(x / 4)
    fit = lb.fit_linear(X, y)
    assert_allclose([fit.b, *fit.w], exact_ridge(X, y, 0), rtol=1e-5)
