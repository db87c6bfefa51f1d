"""The shortcuts that large tables take must change no result."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

import logitbook as lb
from logitbook.fitting.design import centred_design
from logitbook.fitting.newton import newton_steps
from logitbook.fitting.objective import Objective
from logitbook.fitting.starts import cold_start

TALL, MIDDLING, WIDE = (70_001, 24), (9000, 15), (1500, 110)


def plain_newton(X, y, lam):
    """The scores at the minimum, by textbook steps on perpendicular columns."""
    Q, R = np.linalg.qr(np.column_stack([np.ones(len(y)), X]))
    to_w = np.linalg.inv(R)[1:]
    ridge, theta = lam * to_w.T @ to_w, np.zeros(len(R))
    for _ in range(9):
        p = expit(Q @ theta)
        H = (Q.T * (p * (1 - p))) @ Q + ridge
        theta -= np.linalg.solve(H, Q.T @ (p - y) + ridge @ theta)
    return Q @ theta


@pytest.mark.parametrize("shape", [TALL, MIDDLING, WIDE])
@pytest.mark.parametrize("lam", [0, 300])
@pytest.mark.parametrize("gap", [None, 1e-1, 1e-3])
def test_the_minimum_with_two_columns_ever_more_alike(shape, lam, gap, noisy):
    X, y = noisy(*shape)
    if gap:
        X[:, 1] = X[:, 0] + gap * X[:, 1]
    fit = lb.fit_logistic(X, y, lam)
    assert_allclose(fit.scores(X), plain_newton(X, y, lam), atol=2e-9, rtol=0)
    assert fit.cost == pytest.approx(lb.log_loss(X, y, fit.w, fit.b, lam), rel=1e-12)


def test_a_path_of_tiny_moves(noisy):
    X, y = noisy(*MIDDLING)
    X[:, 1] = X[:, 0] + 0.05 * X[:, 1]
    lams = [1.001, 1.0001, 1, 1e-4, 0]
    for lam, fit in zip(lams, lb.logistic_path(X, y, lams), strict=True):
        assert_allclose(fit.scores(X), plain_newton(X, y, lam), atol=2e-9, rtol=0)


@pytest.mark.parametrize("shape", [MIDDLING, WIDE])
@pytest.mark.parametrize("unit", [1e-40, 1e-22, 1e-19, 1e19, 1e40])
def test_units_beyond_single_precision(shape, unit, noisy):
    X, y = noisy(*shape)
    expected = lb.fit_logistic(X, y)
    X[:, 2] *= unit
    fit = lb.fit_logistic(X, y)
    assert fit.w[2] * unit == pytest.approx(expected.w[2], rel=1e-8)
    assert fit.standard_errors[3] * unit == pytest.approx(expected.standard_errors[3])


@pytest.mark.parametrize("unit", [1, 0.1, 0.3, 10**-19.5, 1e-21])
@pytest.mark.parametrize("groups", [2, 5, 120])
def test_a_full_set_of_dummies_is_seen_to_be_dependent(groups, unit):
    rng = np.random.default_rng(groups)
    group = np.sort(rng.integers(groups, size=3000 + 200_000 // groups))
    X, y = np.eye(groups)[group] * unit, rng.random(len(group)) < 0.45
    with pytest.warns(lb.DependentColumnsWarning):
        fit = lb.fit_logistic(X, y)
    rates = np.bincount(group, y) / np.bincount(group)
    assert_allclose(fit.probability(X), rates[group], rtol=1e-8)


@pytest.mark.parametrize("shape", [TALL, WIDE])
def test_a_few_rows_that_give_the_label_away(shape, noisy):
    X, y = noisy(*shape)
    X[:, 3] = 0
    X[np.flatnonzero(y)[1:4], 3] = 1
    with pytest.raises(lb.SeparationError, match="column 3 splits"):
        lb.fit_logistic(X, y)


@pytest.mark.parametrize("shape", [TALL, MIDDLING, WIDE])
@pytest.mark.parametrize("shared", [0, 0.1, 5])
def test_a_cold_start_is_most_of_the_way_down(shape, shared, noisy):
    X, y = noisy(*shape)
    X += shared * np.random.default_rng(1).standard_normal((len(X), 1))
    design = centred_design(X, 1 - 2 * y, standardize=False)
    objective = Objective(design.A, design.charge, lam=1)
    lowest = lb.fit_logistic(X, y, lam=1).cost
    left = objective.at(cold_start(objective)).cost - lowest
    assert left < (np.log(2) - lowest) / 100


def test_a_cold_start_on_skewed_columns_is_better_than_none():
    for seed in range(40):
        rng = np.random.default_rng(seed)
        X, y = rng.lognormal(0, 0.5, WIDE), rng.random(WIDE[0]) < 0.12
        design = centred_design(X, 1 - 2.0 * y, standardize=False)
        objective = Objective(design.A, design.charge, lam=1)
        assert objective.at(cold_start(objective)).cost < np.log(2)


def test_a_rough_hessian_is_not_trusted_like_an_exact_one(base):
    class TooSteep(Objective):
        def hessian(self, z):
            exact = super().hessian(z)
            return exact._replace(R=exact.R * 1.01, error=0.02)

    design = centred_design(base[0][:, None], 1.0 - 2 * base[1], standardize=False)
    lowest = np.log([4, 8])  # the score at the median, x = 1, and the weight
    *_, (end, _) = newton_steps(TooSteep(design.A, design.charge, 0), lowest + 1e-5)
    assert_allclose(end.theta, lowest, atol=2e-9, rtol=0)
