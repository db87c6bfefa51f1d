"""The shortcuts that large tables take must change no result."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

import logitbook as lb
from logitbook.solver.design import scaled_design
from logitbook.solver.objective import Objective
from logitbook.solver.start import cold_start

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
def test_one_column_in_extreme_units(shape, unit, noisy):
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
    objective = Objective(scaled_design(X, standardize=False), y == 1, lam=1)
    lowest = lb.fit_logistic(X, y, lam=1).cost
    left = objective.cost(objective.at(cold_start(objective))) - lowest
    assert left < (np.log(2) - lowest) / 100


def test_a_cold_start_on_skewed_columns_is_better_than_none():
    for seed in range(40):
        rng = np.random.default_rng(seed)
        X, y = rng.lognormal(0, 0.5, WIDE), rng.random(WIDE[0]) < 0.12
        objective = Objective(scaled_design(X, standardize=False), y, lam=1)
        assert objective.cost(objective.at(cold_start(objective))) < np.log(2)
