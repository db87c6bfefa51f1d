"""The probability band, the likelihood-ratio test and the bootstrap."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import logitbook as lb
from logitbook import datasets

x = np.repeat([0.0, 1], [3, 5])
y = np.array([0, 1, 0, 1, 1, 0, 1, 1])


@pytest.fixture(scope="module")
def study():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(120, 3)), columns=["age", "dose", "noise"])
    return X, (X.age + X.dose / 3 + rng.logistic(size=120) > 0).astype(int)


def peer(X, y):
    return sm.Logit(y, np.column_stack([np.ones(len(y)), X])).fit(disp=False, tol=1e-12)


def draws(m, resamples, seed):
    rng = np.random.default_rng(seed)
    return [rng.integers(m, size=m) for _ in range(resamples)]


def test_the_band_of_two_groups_has_a_closed_form():
    reach = stats.norm.ppf(0.975) * np.sqrt([1 / 1 + 1 / 2, 1 / 4 + 1 / 1])
    z = np.log([1 / 2, 4])
    band = lb.probability_band(lb.fit_logistic(x, y), [0, 1])
    assert_allclose(band, lb.sigmoid([z - reach, z + reach]), rtol=1e-9)


def test_the_band_agrees_with_statsmodels_and_matches_names(study):
    X, y = study
    fit = lb.fit_logistic(X, y, standardize=True)
    assert_allclose(fit.standard_errors, peer(X, y).bse, rtol=1e-8)
    band = lb.probability_band(fit, X[["noise", "age", "dose"]], level=0.8)
    assert_allclose(band, peer(X, y).get_prediction().conf_int(alpha=0.2).T, rtol=1e-8)


@pytest.mark.parametrize(("spacing", "rtol"), [(86400, 1e-9), (1, 1e-6)])
def test_the_band_ignores_a_large_offset(spacing, rtol):
    k, y = np.arange(8), [0, 0, 1, 0, 0, 1, 1, 1]
    times = 1.7e9 + spacing * k
    band = lb.probability_band(lb.fit_logistic(times, y), times)
    assert_allclose(band, lb.probability_band(lb.fit_logistic(k, y), k), rtol=rtol)


def test_the_band_refuses_what_has_no_standard_errors():
    X = np.column_stack([x, 1 - x])
    with pytest.warns(lb.DependentColumnsWarning):
        dependent = lb.fit_logistic(X, y)
    for fit in dependent, lb.fit_logistic(X, y, 1), lb.fit_lasso(X, y, 0.1):
        with pytest.raises(ValueError, match="no standard errors"):
            lb.probability_band(fit, X)


def test_dropping_everything_compares_with_the_intercept():
    temperature, damaged = datasets.challenger()
    theirs = peer(temperature, damaged)
    test = lb.likelihood_ratio_test(temperature, damaged, drop=[0])
    assert_allclose(test, [theirs.llr, 1, theirs.llr_pvalue], rtol=1e-7)


@pytest.mark.parametrize("drop", [["dose", "noise"], [2, 1], ["dose", 1, np.int64(2)]])
def test_the_ratio_agrees_with_statsmodels(study, drop):
    X, y = study
    G = 2 * (peer(X, y).llf - peer(X.age, y).llf)
    test = lb.likelihood_ratio_test(X + 1e6, np.where(y, "yes", "no"), drop=drop)
    assert_allclose(test, [G, 2, stats.chi2.sf(G, 2)], rtol=1e-8)


def test_a_repeated_column_is_not_a_degree_of_freedom():
    X = np.column_stack([x, 1 - x])
    test = lb.likelihood_ratio_test(X, y, drop=[0, 1])
    assert_allclose(test, lb.likelihood_ratio_test(x, y, drop=[0]))
    with pytest.raises(ValueError, match="leaves the same model"):
        lb.likelihood_ratio_test(X, y, drop=[1])


def test_the_ratio_needs_a_finite_fit():
    with pytest.raises(lb.SeparationError):
        lb.likelihood_ratio_test([1, 2, 3, 4], [0, 0, 1, 1], drop=[0])


def test_each_resample_is_fitted_or_counted():
    t, y = datasets.challenger()
    expected = []
    for rows in draws(23, 100, seed=3):
        zeros, ones = t[rows][y[rows] == 0], t[rows][y[rows] == 1]
        if len(ones) and ones.max() > zeros.min() and zeros.max() > ones.min():
            expected.append(peer(t[rows], y[rows]).params)
    result = lb.bootstrap(t, y, resamples=100, seed=3)
    assert result.separated == 100 - len(expected) > 0
    assert_allclose(np.column_stack([result.bs, result.ws]), expected, rtol=1e-7)


def test_with_a_penalty_only_one_class_resamples_are_lost():
    X, y = np.arange(4.0), np.array(["a", "a", "b", "b"])
    mixed = [rows for rows in draws(4, 40, seed=0) if len(set(y[rows])) == 2]
    result = lb.bootstrap(X, y, resamples=40, lam=2)
    assert result.separated == 40 - len(mixed) > 0
    assert_allclose(result.ws, [lb.fit_logistic(X[r], y[r], 2).w for r in mixed])


def test_separated_data_leave_empty_arrays():
    result = lb.bootstrap([1, 2, 3, 4], [0, 0, 1, 1], resamples=5)
    assert (result.ws.shape, result.bs.shape, result.separated) == ((0, 1), (0,), 5)


def test_the_seed_decides_the_draws(study):
    first, again, other = (lb.bootstrap(*study, resamples=3, seed=s) for s in (1, 1, 2))
    assert_array_equal(first.ws, again.ws)
    assert (first.ws != other.ws).all()


def test_dependent_resamples_warn_once(study):
    X, y = study
    with pytest.warns(lb.DependentColumnsWarning, match="In 4 of 4") as caught:
        lb.bootstrap(X.assign(again=X.age), y, resamples=4)
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.probability_band(lb.fit_logistic(x, y), x, 95), "level must"),
        (lambda: lb.probability_band(lb.fit_logistic(x, y), [[0, 1]]), "1 features"),
        (lambda: lb.probability_band(lb.fit_logistic(x, y), [np.inf]), "X has inf"),
        (lambda: lb.probability_band(lb.fit_linear(x, y), x), "from fit_logistic"),
        (lambda: lb.likelihood_ratio_test(x, y, drop=[]), "at least one"),
        (lambda: lb.likelihood_ratio_test(x, y, drop=[1]), "1, which is not a column"),
        (lambda: lb.likelihood_ratio_test(x, y, drop=["age"]), "'age', which is not"),
        (lambda: lb.likelihood_ratio_test(x, y, drop=[False]), "not booleans"),
        (lambda: lb.bootstrap(x, y, resamples=0), "resamples must be a whole"),
        (lambda: lb.bootstrap(x, y, resamples=10**9), "at most 100,000"),
        (lambda: lb.bootstrap(x, y, seed=0.5), "seed must"),
        (lambda: lb.bootstrap(x, y, lam=-1), "lam must"),
        (lambda: lb.bootstrap(x, np.ones(8)), "exactly two labels"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_the_bootstrap_refits_the_model_that_it_is_told_to(penalty, study):
    X, y = study[0] * [1000, 0.01, 1], study[1]
    options = {"lam": 5, "standardize": True, "positive": 0}
    fitter = lb.fit_lasso if penalty == "lasso" else lb.fit_logistic
    result = lb.bootstrap(X, y, resamples=40, penalty=penalty, **options)
    expected = [fitter(X.iloc[r], y.iloc[r], **options).w for r in draws(120, 40, 0)]
    assert_allclose(result.ws, expected, rtol=1e-7)
    terms, fit = result.terms, fitter(X, y, **options)
    assert (terms["2.5%"] <= fit.terms["weight"]).all()
    assert (fit.terms["weight"] <= terms["97.5%"]).all()


def test_copies_of_a_row_add_no_certainty_when_they_are_a_group(study):
    X, y = (part.loc[part.index.repeat(4)] for part in study)
    copies = lb.bootstrap(X, y, resamples=20, groups=X.index)
    assert_allclose(copies.ws, lb.bootstrap(*study, resamples=20).ws, rtol=1e-7)


def test_the_bootstrap_prints_a_short_table(study):
    result = lb.bootstrap(*study, resamples=50)
    counts, classes, _, heading, _, age, _, _ = repr(result).splitlines()
    assert counts == "Bootstrap of 50 resamples"
    assert classes == "Gives the probability of 1, against 0"
    assert heading.split() == ["term", "2.5%", "median", "97.5%"]
    ends = np.percentile(result.ws[:, 0], [2.5, 50, 97.5])
    assert age.split() == ["age", *(f"{end:.6g}" for end in ends)]
    assert "less 5 with no finite" in repr(lb.bootstrap([1, 2], [0, 1], resamples=5))
