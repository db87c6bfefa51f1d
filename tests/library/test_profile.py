"""Profile-likelihood intervals, and the standard error of a mean."""

import mpmath
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import optimize, stats

import logitbook as lb
from logitbook import datasets


def G_by_statsmodels(X, y, term, value):
    """Twice the log-likelihood that is lost by holding one term at a value."""
    A, family = np.column_stack([np.ones(len(y)), X]), sm.families.Binomial()
    held = sm.GLM(y, np.delete(A, term, axis=1), family, offset=value * A[:, term])
    return held.fit(tol=1e-12).deviance - sm.GLM(y, A, family).fit(tol=1e-12).deviance


def test_challenger():
    x, y = datasets.challenger()
    assert_allclose(lb.profile_intervals(x, y)[1], [-0.515433, -0.060786], atol=5.1e-7)
    lows = [lb.profile_intervals(x - degrees, y)[0, 0] for degrees in (31, 53)]
    assert_allclose(lb.sigmoid(lows), [0.80, 0.49], atol=0.005)


def test_each_end_is_where_mpmath_finds_the_cut_off():
    x, y = datasets.challenger()
    pairs = list(zip(x.tolist(), y.tolist(), strict=True))

    def best(w):
        def slope(b):
            return sum(1 / (1 + mpmath.exp(-w * t - b)) - d for t, d in pairs)

        b = mpmath.findroot(slope, -68 * w)
        return sum(
            d * (w * t + b) - mpmath.log1p(mpmath.exp(w * t + b)) for t, d in pairs
        )

    with mpmath.workdps(30):
        peak = best(mpmath.mpf(lb.fit_logistic(x, y).w[0]))
        for end in lb.profile_intervals(x, y)[1]:
            G = float(2 * (peak - best(mpmath.mpf(end))))
            assert pytest.approx(stats.chi2.ppf(0.95, 1), rel=1e-9) == G


@pytest.mark.parametrize(("heads", "m"), [(1, 2), (7, 10), (1, 5000)])
def test_a_coin_has_the_binomial_interval(heads, m):
    def excess(p):
        ell = stats.binom.logpmf(heads, m, [heads / m, p])
        return 2 * (ell[0] - ell[1]) - stats.chi2.ppf(0.99, 1)

    ends = [optimize.brentq(excess, heads / m, e, xtol=1e-18) for e in (1e-9, 1 - 1e-9)]
    (ours,) = lb.profile_intervals(np.empty((m, 0)), np.arange(m) < heads, 0.99)
    assert_allclose(lb.sigmoid(ours), ends, rtol=1e-7)


@pytest.mark.parametrize("seed", range(12))
def test_every_end_agrees_with_statsmodels(seed):
    rng = np.random.default_rng(seed)
    m, n, level = rng.integers(40, 200), rng.integers(1, 5), rng.uniform(0.5, 0.99)
    X = rng.normal(size=(m, n)) @ rng.normal(size=(n, n))
    X[:, 0] = rng.random(m) < 0.4
    y = (X.mean(axis=1) + rng.logistic(size=m) > 0.5) * 1.0
    intervals = lb.profile_intervals(X, y, level)
    weights = lb.fit_logistic(X, y).terms["weight"]
    assert (intervals[:, 0] < weights).all() and (weights < intervals[:, 1]).all()
    G = [G_by_statsmodels(X, y, j, end) for (j, _), end in np.ndenumerate(intervals)]
    assert_allclose(G, stats.chi2.ppf(level, 1), rtol=1e-6)


def test_a_nearly_separated_fit_has_a_slope_that_wald_cannot_see():
    x = np.append(np.linspace(-3, 3, 40), [-0.01, 0.01])
    y = np.append(x[:40] > 0, [1, 0]) * 1.0
    fit, (low, high) = lb.fit_logistic(x, y), lb.profile_intervals(x, y)[1]
    assert fit.w[0] - 1.96 * fit.standard_errors[1] < 0 < low
    for w in low, high:  # the data are symmetric, so the best intercept is always 0
        G = 2 * len(y) * (lb.log_loss(x, y, w, 0) - fit.cost)
        assert pytest.approx(stats.chi2.ppf(0.95, 1), rel=1e-7) == G


def test_units_offsets_order_and_labels_change_only_what_they_should():
    x, y = datasets.challenger()
    plain = lb.profile_intervals(x, y)
    table = pd.DataFrame({"time": 1.7e9 + 86400 * x, "seal": np.where(y, "hit", "ok")})
    table = table.sort_values("seal")
    hit = lb.profile_intervals(table[["time"]], table.seal, positive="hit")
    assert_allclose(86400 * hit[1], plain[1], rtol=1e-8)
    assert_allclose(lb.profile_intervals(table.time, table.seal), -hit[:, ::-1])


def test_raw_powers_give_the_top_power_the_interval_of_centred_ones():
    x, mpg = datasets.cars()
    raw, centred = (
        lb.profile_intervals(lb.polynomial_features(x + shift, 4), mpg > 20)[-1]
        for shift in (2000, -100)
    )
    assert_allclose(raw, centred, rtol=1e-5)


@pytest.mark.parametrize(
    ("X", "y", "level", "message"),
    [
        ([1, 2, 3, 4], [0, 0, 1, 1], 0.95, "completely separated"),
        ([[1, 2], [2, 4], [3, 6], [4, 8]], [0, 1, 0, 1], 0.95, "linearly dependent"),
        ([[1, 7], [2, 7], [3, 7], [4, 7]], [0, 1, 0, 1], 0.95, "column 1 is constant"),
        ([1, 2, 3, 4], [0, 1, 0, 1], 95, "level must lie between 0 and 1"),
        (pd.Series([1, 2, 3], [2, 1, 0]), pd.Series([0, 1, 0]), 0.95, "index"),
    ],
)
def test_what_has_no_interval_is_refused(X, y, level, message):
    with pytest.raises(ValueError, match=message):
        lb.profile_intervals(X, y, level)


def test_the_mean_and_its_error_agree_with_scipy():
    values = np.random.default_rng(0).exponential(size=7)
    assert_allclose(lb.estimate_mean(values), [values.mean(), stats.sem(values)])
    assert f"{lb.estimate_mean([True, False, True, True]):.2f}" == "0.75 ± 0.25"


@pytest.mark.parametrize("values", [[], [1], [[1, 2], [3, 4]], [1, np.nan], ["a", "b"]])
def test_what_has_no_standard_error_is_refused(values):
    with pytest.raises(ValueError, match="values"):
        lb.estimate_mean(values)
