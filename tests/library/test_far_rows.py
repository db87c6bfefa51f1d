"""Rows far from the rest: the right fit, or an error, and never a wrong fit."""

import numpy as np
import pandas as pd
import pytest
import scipy.linalg
from numpy.testing import assert_allclose

import logitbook as lb


def weights_of(fitter, X, y, lam):
    """w, from any model. A softmax of two classes charges half as much for it."""
    if fitter is lb.fit_softmax:
        return np.diff(fitter(X, y, 2 * lam).W)[:, 0]
    return fitter(X, y, lam).w


@pytest.mark.parametrize("far", [1e4, 1e7, 999_999_999])
def test_a_far_point_on_its_own_side_changes_nothing(far, base):
    fit = lb.fit_logistic([*base[0], far], [*base[1], 1])
    assert_allclose([fit.b, *fit.w], [-np.log(2), np.log(8)], rtol=1e-9)


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("far", [1e4, 1e7, 999_999_999])
def test_a_point_that_is_far_in_every_column(far, lam, noisy):
    X, y = noisy()
    near = lb.fit_logistic(X, y, lam)
    fit = lb.fit_logistic(np.vstack([X, far * np.sign(near.w)]), [*y, 1], lam)
    assert_allclose(fit.w, near.w, rtol=1e-6)


@pytest.mark.parametrize("fitter", [lb.fit_logistic, lb.fit_softmax, lb.fit_linear])
@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("label", [0, 1])
@pytest.mark.parametrize("code", [9_999_999, 999_999_999])
def test_a_row_of_codes_for_missing_data(fitter, lam, label, code, noisy):
    """If it pulls on the fit at all, such a row forces the weights to add up to 0."""
    X, y = noisy()
    expected = weights_of(fitter, X, y, lam)
    if fitter is lb.fit_linear or (expected.sum() > 0) != label:
        level = scipy.linalg.null_space(np.ones((1, 4)))
        expected = level @ weights_of(fitter, X @ level, y, lam)
    w = weights_of(fitter, np.vstack([X, [code] * 4]), [*y, label], lam)
    assert_allclose(w, expected, atol=1e-4)


CALLS = {
    "fit_logistic": lb.fit_logistic,
    "fit_linear": lb.fit_linear,
    "fit_softmax": lb.fit_softmax,
    "fit_lasso": lambda X, y: lb.fit_lasso(X, y, 1),
    "logistic_path": lambda X, y: lb.logistic_path(X, y, [1], standardize=True),
    "cross_validate": lambda X, y: lb.cross_validate(X, y, [1]),
    "bootstrap": lb.bootstrap,
    "likelihood_ratio_test": lambda X, y: lb.likelihood_ratio_test(X, y, [0]),
    "newton_method": lambda X, y: lb.newton_method(X, y, steps=5),
    "fit_scaling": lambda X, y: lb.fit_scaling(X),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@pytest.mark.parametrize("code", [1e13, -1e20, 9.97e36, 1.79e308])
@pytest.mark.parametrize("rows", [1, 120, 190])
def test_a_code_that_would_swamp_its_column_is_named(call, code, rows, noisy):
    X, y = noisy()
    X[:, 3] = X[:, 3] > 0
    X[3 : 3 + rows, 2:] = code
    table = pd.DataFrame(X, index=range(100, 300), columns=list("abcd"))
    for given, column in (table, "c"), (table[["a", "d"]], "d"):
        with pytest.raises(
            ValueError, match=f"row 103, column '{column}'.*missing data"
        ):
            call(given, y)


def test_so_is_a_code_in_the_number_to_predict():
    with pytest.raises(ValueError, match=r"y has 1e\+20 at row 2, which.*missing data"):
        lb.fit_linear([1, 2, 3, 4], [5, 6, 1e20, 8])


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@pytest.mark.parametrize("unit", [1e-300, 1e-160, 1e147, 1e300])
def test_units_whose_squares_floats_cannot_hold_are_refused(call, unit, base):
    with pytest.raises(ValueError, match=r"row 3, column 0.*rescale"):
        call(base[0] * unit, base[1])


@pytest.mark.parametrize(
    "column",
    [
        lambda u: 1.7e18 + 1e16 * u,  # nanoseconds
        lambda u: np.where(u < 0.1, -1, 1.7e12 + 1e10 * u),  # with -1 for "never"
        lambda u: np.where(u < 0.9, 0, 1e12 * u),  # mostly nothing
        lambda u: 10 ** (-200 * u),  # p-values
        lambda u: (46 + 184 * u) ** 12,
    ],
)
def test_real_columns_that_span_many_digits_are_not_taken_for_codes(column, noisy):
    X, y = noisy()
    X[:, 0] = column(np.random.default_rng(1).random(len(y)))
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    expected = lb.fit_logistic(Z, y, 1).scores(Z)
    assert_allclose(lb.fit_logistic(X, y, 1, True).scores(X), expected, atol=1e-8)


def test_newton_goes_on_past_a_far_row_that_flattens_the_cost(noisy):
    X, y = noisy()
    near = lb.fit_logistic(X, y)
    walk = lb.newton_method(np.vstack([X, 1e9 * near.w]), [*y, 1], steps=500)
    assert walk.status == "converged"
    assert_allclose(walk.w, near.w, rtol=1e-6)


def test_newton_does_not_claim_a_minimum_that_it_cannot_see():
    x, y = [0, 0, 0, 1, 1, 1, 1, 1], [0, 1, 0, 1, 1, 1, 1, 1]
    for X in x, 1 - np.array(x), np.column_stack([x, [3, 1, 2, 0, 3, 1, 2, 0]]):
        assert lb.newton_method(X, y, steps=1000).status != "converged"


@pytest.mark.usefixtures("dependence_expected")
def test_a_constant_target_is_fitted_on_repeated_columns(noisy):
    X, _ = noisy(m=7)
    fit = lb.fit_linear(X[:, [0, 0, 1]], np.full(7, 1 / 3))
    assert_allclose(fit.predict(X[:, [0, 0, 1]]), 1 / 3)
