"""What must hold for every fit, on seeded random problems."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import logitbook as lb

seeded = settings(max_examples=60, derandomize=True, database=None, deadline=None)
lams = st.just(0.0) | st.floats(-6, 10).map(lambda power: 10**power)


@st.composite
def problems(draw):
    """Correlated, heavy-tailed columns. Some rows have both labels, so a fit exists."""
    n, m = draw(st.integers(1, 6)), draw(st.integers(10, 80))
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    X = rng.standard_t(3, (m, n)) + draw(st.floats(0, 3)) * rng.standard_normal((m, 1))
    y = rng.random(m) < lb.sigmoid(
        draw(st.floats(0, 5)) * X[:, 0] - draw(st.floats(0, 3))
    )
    X, y = np.vstack([X, X[: n + 2]]), np.append(y, ~y[: n + 2])
    return X * 10.0 ** rng.integers(-3, 4, n), y


@seeded
@given(problems(), lams, st.booleans())
def test_the_gradient_on_standardized_columns_is_zero(problem, lam, standardize):
    X, y = problem
    fit, spread = lb.fit_logistic(X, y, lam, standardize), X.std(axis=0)
    misses = fit.probability(X) - y
    pull = lam * fit.w * (spread if standardize else 1 / spread)
    slopes = ((X - X.mean(axis=0)) / spread).T @ misses + pull
    assert_allclose([misses.sum(), *slopes], 0, atol=1e-9 * len(y))


@seeded
@given(problems(), lams, st.sampled_from([lb.fit_logistic, lb.fit_linear]))
def test_row_order_does_not_matter(problem, lam, fitter):
    X, y = problem
    order = np.random.default_rng(0).permutation(len(y))
    one, other = fitter(X, y, lam), fitter(X[order], y[order], lam)
    assert_allclose(X @ one.w + one.b, X @ other.w + other.b, atol=1e-8)


@seeded
@given(problems(), lams)
def test_swapping_the_labels_negates_the_fit(problem, lam):
    X, y = problem
    one, other = lb.fit_logistic(X, y, lam), lb.fit_logistic(X, ~y, lam)
    assert_allclose(one.scores(X), -other.scores(X), atol=1e-8)


@seeded
@given(problems(), st.floats(-1e6, 1e6), st.floats(-85, 85))
def test_shifting_and_rescaling_leave_the_probabilities(problem, shift, power):
    X, y = problem
    moved = X.copy()
    moved[:, 0] = (X[:, 0] + shift * X[:, 0].std()) * -(10**power)
    expected = lb.fit_logistic(X, y).probability(X)
    assert_allclose(lb.fit_logistic(moved, y).probability(moved), expected, atol=1e-7)


@seeded
@given(problems())
def test_the_norm_of_w_never_rises_with_lam(problem):
    path = lb.logistic_path(*problem, [0, *np.logspace(-4, 8, 25)])
    norms = np.array([np.linalg.norm(fit.w) for fit in path])
    assert (norms[1:] <= norms[:-1] * (1 + 1e-8)).all()


@seeded
@given(problems(), st.lists(lams, min_size=1, max_size=4), st.booleans())
def test_a_path_equals_separate_fits(problem, chosen, standardize):
    X, y = problem
    chosen = [*chosen, *np.logspace(-1, 1, 7)]
    for lam, fit in zip(
        chosen, lb.logistic_path(X, y, chosen, standardize), strict=True
    ):
        alone = lb.fit_logistic(X, y, lam, standardize)
        assert_allclose(fit.scores(X), alone.scores(X), atol=1e-8)
        assert fit.cost == pytest.approx(alone.cost, rel=1e-12)


@pytest.mark.usefixtures("dependence_expected")
@pytest.mark.parametrize("fitter", [lb.fit_logistic, lb.fit_linear])
@pytest.mark.parametrize("repeated", [False, True])
def test_extra_memory_is_within_one_and_a_half_times_x(fitter, repeated, noisy):
    X, y = noisy(30_000, 30)
    if repeated:
        X[:, 0] = X[:, 1]
    assert extra_memory(fitter, X, y) < 1.5 * X.nbytes


@pytest.mark.parametrize("shape", [(200_000, 5), (4000, 300)])
def test_a_narrow_or_a_wide_table_needs_under_two_and_a_half_times_x(shape, noisy):
    X, y = noisy(*shape)
    assert extra_memory(lb.fit_logistic, X, y) < 2.5 * X.nbytes


def extra_memory(fitter, X, y):
    fitter(X, y, standardize=True)  # so that no import is counted
    tracemalloc.start()
    fitter(X, y, standardize=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
