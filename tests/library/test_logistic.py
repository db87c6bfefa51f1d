"""fit_logistic and logistic_path, against known answers and other libraries."""

import pickle

import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

import logitbook as lb
from logitbook._inputs.data import two_class_data
from logitbook.datasets import challenger, island, penguins, tumours
from logitbook.fitting.newton import minimum
from logitbook.solver.objective import Objective
from logitbook.solver.rotation import conditioned_design
from logitbook.solver.start import cold_start


def exact_minimum(X, y, lam, start):
    """Polish (b, w) with plain Newton steps at 60 digits. Also give standard errors."""
    with mpmath.workdps(60):
        A = mpmath.matrix(np.column_stack([np.ones(len(y)), X]).tolist())
        ridge = mpmath.diag([0] + [lam] * (A.cols - 1))
        theta = mpmath.matrix(list(start))
        for _ in range(5):
            p = (A * theta).apply(lambda z: 1 / (1 + mpmath.exp(-z)))
            H = A.T * mpmath.diag([q * (1 - q) for q in p]) * A + ridge
            slopes = A.T * (p - mpmath.matrix(list(map(int, y)))) + ridge * theta
            theta -= H**-1 * slopes
        inverse = H**-1
        errors = [float(mpmath.sqrt(inverse[j, j])) for j in range(A.cols)]
        return [float(value) for value in theta], errors


def test_the_default_is_maximum_likelihood(base):
    fit = lb.fit_logistic(*base)
    assert_allclose([fit.b, *fit.w], [-np.log(2), np.log(8)], rtol=1e-10)
    assert fit.cost == pytest.approx(0.5514443278, abs=1e-10)
    # The variance of a group's log odds is 1/ones + 1/zeros.
    assert_allclose(fit.standard_errors**2, [1 + 1 / 2, 1 + 1 / 2 + 1 / 4 + 1])
    assert_allclose(fit.probability([0, 1]), [1 / 3, 4 / 5])
    assert_allclose(fit.scores([0, 1]), np.log([1 / 2, 4]))


def test_the_published_challenger_fit():
    fit = lb.fit_logistic(*challenger())
    assert (round(fit.b, 4), round(fit.w[0], 4)) == (15.0429, -0.2322)


@pytest.mark.parametrize(
    ("lam", "b", "w"),
    [
        (1, 0.1418545015, 0.6062128285),
        (1000, 0.5102790114, 0.000874615637),
        (1e10, np.log(5 / 3), 7 / 8e10),
        (1e300, np.log(5 / 3), 7 / 8e300),
    ],
)
def test_a_penalty_shrinks_w_and_leaves_the_base_rate(lam, b, w, base):
    for fit in lb.fit_logistic(*base, lam), lb.logistic_path(*base, [lam, 0])[0]:
        assert_allclose([fit.b, *fit.w], [b, w], rtol=1e-9)
        assert fit.cost == pytest.approx(lb.log_loss(*base, fit.w, fit.b, lam))


@pytest.mark.parametrize("data", [challenger, penguins])
def test_statsmodels_agrees(data):
    X, y = data()
    theirs = sm.Logit(y, sm.add_constant(X)).fit(disp=0, tol=1e-13)
    fit = lb.fit_logistic(X, y)
    assert_allclose([fit.b, *fit.w], theirs.params, rtol=1e-8)
    assert_allclose(fit.standard_errors, theirs.bse, rtol=1e-8)


@pytest.mark.parametrize(("m", "n"), [(200, 4), (40_000, 3), (900, 120), (30, 80)])
@pytest.mark.parametrize("standardize", [False, True])
def test_scikit_learn_agrees_at_every_shape(m, n, standardize, noisy):
    X, y = noisy(m, n)
    Z = (X - X.mean(axis=0)) / X.std(axis=0) if standardize else X
    theirs = LogisticRegression(C=1 / 3, solver="newton-cholesky", tol=1e-12).fit(Z, y)
    fit = lb.fit_logistic(X, y, 3, standardize)
    assert_allclose(fit.scores(X), theirs.decision_function(Z), atol=1e-8)
    expected = lb.log_loss(Z, y, theirs.coef_[0], theirs.intercept_[0], 3)
    assert fit.cost == pytest.approx(expected, rel=1e-12)
    if not standardize:
        assert_allclose(fit.w, theirs.coef_[0], atol=1e-8)


def test_a_rare_class_that_a_sample_of_rows_would_miss(noisy):
    X, _ = noisy(30_000, 2)
    y = np.isin(np.arange(30_000), [1, 2, 3, 4, 5, 6])
    fit = lb.fit_logistic(X, y)
    assert_allclose(np.append(*lb.log_loss_gradient(X, y, fit.w, fit.b)), 0, atol=1e-11)


@pytest.mark.parametrize("lam", [0, 1e-6, 1])
def test_nearly_dependent_powers_match_high_precision(lam):
    rng = np.random.default_rng(1)
    x = rng.uniform(20, 40, 50)
    X, y = lb.polynomial_features(x, 7), rng.random(50) < lb.sigmoid(np.sin(x / 3))
    fit = lb.fit_logistic(X, y, lam)
    theta, errors = exact_minimum(X, y, lam, [fit.b, *fit.w])
    assert_allclose([fit.b, *fit.w], theta, rtol=1e-6)
    if lam == 0:
        assert_allclose(fit.standard_errors, errors, rtol=1e-6)


@pytest.mark.parametrize(
    ("x", "y", "lam"),
    [
        ([1, 2, 3, 5, 6, 7], [0, 0, 0, 1, 1, 1], 1e-30),
        ([0, 0, 0, 1, 1, 1, 1, 1], [0, 1, 0, 1, 1, 1, 1, 1], 1e-12),
        ([1, 2, 3, 4, 5, 6, 7 + 1e-8, 7, 8, 9], [0] * 7 + [1] * 3, 0),
    ],
)
def test_a_barely_existing_minimum_matches_high_precision(x, y, lam):
    fit = lb.fit_logistic(x, y, lam)
    theta, _ = exact_minimum(x, y, lam, [fit.b, *fit.w])
    assert_allclose([fit.b, *fit.w], theta, rtol=1e-4)


@pytest.mark.parametrize("lam", [1e-20, 1e-30])
def test_a_minimum_lost_in_rounding_is_an_error(lam):
    with pytest.raises(lb.ConvergenceError, match="larger lam"):
        lb.fit_logistic([0, 0, 0, 1, 1, 1, 1, 1], [0, 1, 0, 1, 1, 1, 1, 1], lam)


@pytest.mark.parametrize(
    ("columns", "y", "lam"),
    [
        (["0022120101011", "1222122121120"], "0110010000010", 1e-298),
        (["222211", "201200", "200200"], "011111", 1e-20),
    ],
)
def test_rounding_that_flings_the_weights_far_out_is_an_error(columns, y, lam):
    X = np.array([list(column) for column in columns], dtype=int).T
    with pytest.raises(lb.ConvergenceError):
        lb.fit_logistic(X, list(y), lam)


@pytest.mark.parametrize("seed", [43, 85, 103])
def test_a_step_cut_short_by_a_far_point_is_not_taken_for_the_last(seed):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((60, 2))
    y = rng.random(60) < lb.sigmoid(X @ [1, 0.5])
    X[:3] *= [[1e7, 1e7], [1e9, 1], [1, 1e6]]
    fit = lb.fit_logistic(X, y, 1)
    assert_allclose(
        np.append(fit.b, fit.w), exact_minimum(X, y, 1, [fit.b, *fit.w])[0], rtol=1e-6
    )


def test_timestamps():
    x, y = 1.7e9 + 86400 * np.arange(8), [0, 0, 1, 0, 0, 1, 1, 1]
    fit = lb.fit_logistic(x, y)
    assert_allclose([fit.b, *fit.w], [-16272.44738, 9.570325479e-6], rtol=1e-9)
    assert_allclose(fit.standard_errors, exact_minimum(x, y, 0, [fit.b, *fit.w])[1])


@pytest.mark.parametrize("unit", [1e-99, 1e-40, 1e-8, 1e12, 1e40, 1e99])
def test_any_unit(unit, base):
    x, y = base
    assert_allclose(lb.fit_logistic(x * unit, y).w * unit, np.log(8), rtol=1e-9)
    scaled = lb.fit_logistic(x * unit, y, 1, standardize=True)
    assert_allclose(scaled.w * unit, lb.fit_logistic(x, y, 1, standardize=True).w)


def test_a_path_over_the_range_of_the_demos():
    X, y = island(100)
    X, lams = lb.polynomial_features(X, 10), np.logspace(-6, 10, 33)
    scaling = lb.fit_scaling(X)
    for lam, fit in zip(lams, lb.logistic_path(X, y, lams, True), strict=True):
        w, b = fit.w * scaling.spread, fit.b + fit.w @ scaling.mean
        slopes = lb.log_loss_gradient(scaling.apply(X), y, w, b, lam)
        assert fit.lam == lam
        assert_allclose(np.append(*slopes), 0, atol=1e-9)


def test_a_penalized_fit_has_no_standard_errors():
    with pytest.raises(ValueError, match="penalty biases"):
        _ = lb.fit_logistic(*tumours(), lam=1).standard_errors


def test_a_fit_outlives_its_data(base):
    x, y = base
    expected = lb.fit_logistic(x, y).standard_errors
    fit = lb.fit_logistic(x, y)
    x[:], y[:] = 0, 0
    assert_allclose(pickle.loads(pickle.dumps(fit)).standard_errors, expected)


@pytest.mark.parametrize("size", [0.5, 8])
def test_an_offset_agrees_with_statsmodels(size, noisy):
    X, y = noisy()
    offset = size * np.random.default_rng(1).standard_normal(len(y))
    data, design = two_class_data(X, y, None), conditioned_design(X, False, 0)
    objective = Objective(design, data.y, 0, offset)
    point = minimum(objective, cold_start(objective), data)
    w, b = design.coordinates.original_units(point.theta)
    model = sm.Logit(y, sm.add_constant(X), offset=offset)
    theirs = model.fit(disp=0, tol=1e-13, start_params=np.append(b, w).round(1))
    assert_allclose([b, *w], theirs.params, rtol=1e-8)
    assert objective.cost(point) == pytest.approx(-theirs.llf / len(y))
