"""Rows far from the rest: the right fit, or an error, and never a wrong fit."""

from contextlib import suppress

import numpy as np
import pytest
import scipy.linalg
from numpy.testing import assert_allclose

import logitbook as lb


def weights_of(fitter, X, y, lam):
    """w, from any model. A softmax of two classes charges half as much for it."""
    if fitter is lb.fit_softmax:
        return np.diff(fitter(X, y, 2 * lam).W)[:, 0]
    return fitter(X, y, lam).w


@pytest.mark.parametrize("far", [1e4, 1e12, 1e25])
def test_a_far_point_on_its_own_side_changes_nothing(far, base):
    fit = lb.fit_logistic([*base[0], far], [*base[1], 1])
    assert_allclose([fit.b, *fit.w], [-np.log(2), np.log(8)], rtol=1e-9)


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("far", [1e9, 1e15, 1e20, 1e25])
def test_a_point_that_is_far_in_every_column(far, lam, noisy):
    X, y = noisy()
    near = lb.fit_logistic(X, y, lam)
    fit = lb.fit_logistic(np.vstack([X, far * np.sign(near.w)]), [*y, 1], lam)
    assert_allclose(fit.w, near.w, rtol=1e-6)


@pytest.mark.parametrize("fitter", [lb.fit_logistic, lb.fit_softmax, lb.fit_linear])
@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("label", [0, 1])
def test_a_row_of_codes_for_missing_data(fitter, lam, label, noisy):
    """If it pulls on the fit at all, such a row forces the weights to add up to 0."""
    X, y = noisy()
    expected = weights_of(fitter, X, y, lam)
    if fitter is lb.fit_linear or (expected.sum() > 0) != label:
        level = scipy.linalg.null_space(np.ones((1, 4)))
        expected = level @ weights_of(fitter, X @ level, y, lam)
    refused = []
    for code in 999_999_999, 1e13, 1e16, 1e20, 1e30, 9.97e36, 1e100:
        try:
            w = weights_of(fitter, np.vstack([X, [code] * 4]), [*y, label], lam)
        except lb.ConvergenceError as error:
            refused.append((code, "remove" in str(error).lower()))
        else:
            assert_allclose(w, expected, atol=1e-4)
    assert all(code > 1e9 and advised for code, advised in refused)


@pytest.mark.parametrize("fitter", [lb.fit_logistic, lb.fit_softmax, lb.fit_linear])
def test_codes_in_most_rows_do_not_pass_for_repeated_columns(fitter, noisy):
    X, y = noisy()
    X[:120, :2] = 1e20
    with pytest.raises(lb.ConvergenceError, match="columns 0 and 1 are huge"):
        fitter(X, y, lam=1)


@pytest.mark.parametrize("lam", [0, 1])
def test_weights_that_would_mispredict_their_own_data_are_refused(lam, noisy):
    X, y = noisy()
    against = lb.fit_logistic(X, y, lam).w
    y, fits = [*y, 0], 0
    for far in np.logspace(12, 24, 25):
        Z = np.vstack([X, far * against])
        with suppress(lb.ConvergenceError):
            fit, fits = lb.fit_logistic(Z, y, lam), fits + 1
            measured = lb.log_loss(Z, y, fit.w, fit.b, lam)
            assert measured == pytest.approx(fit.cost, abs=1e-3)
    assert fits >= 5


def test_newton_does_not_claim_a_minimum_that_it_cannot_see(noisy):
    X, y = noisy()
    near = lb.fit_logistic(X, y)
    for far in 1e9, 1e20, 1e40, 1e60:
        walk = lb.newton_method(np.vstack([X, far * near.w]), [*y, 1], steps=500)
        assert (walk.status == "converged") == np.allclose(walk.w, near.w, rtol=1e-4)


@pytest.mark.usefixtures("dependence_expected")
def test_a_constant_target_is_not_mistaken_for_lost_scores(noisy):
    X, _ = noisy(m=7)
    fit = lb.fit_linear(X[:, [0, 0, 1]], np.full(7, 1 / 3))
    assert_allclose(fit.predict(X[:, [0, 0, 1]]), 1 / 3)
