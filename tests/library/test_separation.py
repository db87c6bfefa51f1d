"""Separation is decided by the data: no miss, and no false alarm."""

import pickle
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
import scipy.optimize
from numpy.testing import assert_allclose, assert_array_equal

import logitbook as lb
from logitbook.datasets import penguins, tumours

SPLIT = [1, 2, 3, 5, 6, 7], [0, 0, 0, 1, 1, 1]


def refusal(X, y):
    """The error that the fit raises, once its boundary has been checked."""
    with pytest.raises(lb.SeparationError, match="Add a penalty") as caught:
        lb.fit_logistic(X, y)
    error = caught.value
    margins = lb.scores(X, error.w, error.b) * (2 * np.asarray(y) - 1)
    assert margins.min() > (0 if error.complete else -1e-9 * margins.max())
    return error


def test_complete_separation():
    error = refusal(*SPLIT)
    assert error.complete
    assert "completely separated: column 0 splits" in str(error)
    fit = lb.fit_logistic(*SPLIT, lam=1)
    assert_allclose([fit.b, *fit.w], [-4.4176171343, 1.1044042836], rtol=1e-9)
    with pytest.raises(lb.SeparationError):
        lb.logistic_path(*SPLIT, [1, 0])


def test_the_error_survives_pickling():
    error = refusal(*SPLIT)
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.b, copy.complete) == (str(error), error.b, True)
    assert_array_equal(copy.w, error.w)


@pytest.mark.parametrize("sign", [1, -1])
def test_quasi_complete_separation_names_the_column(sign):
    X = pd.DataFrame({"age": [3, 1, 2, 0, 3, 1, 2, 0], "dose": [0] * 5 + [sign] * 3})
    error = refusal(X, [0, 1, 0, 0, 1, 1, 1, 1])
    assert not error.complete
    assert "column 'dose' splits" in str(error)


def test_a_pure_reference_category_names_the_other_dummies(noisy):
    X, y = noisy(3000, 2)
    group = np.arange(3000) % 2 + 1
    group[np.flatnonzero(y)[:2]] = 0
    error = refusal(np.column_stack([X, group == 1, group == 2]), y)
    assert "columns 2 and 3 together" in str(error)


def test_real_and_wide_data_that_separate(noisy):
    assert refusal(*tumours()).complete
    assert refusal(*penguins("Gentoo", ["bill_depth_mm", "body_mass_g"])).complete
    assert refusal(*noisy(20, 50)).complete


@pytest.mark.parametrize(
    ("u", "v", "y", "sign"),
    [
        ("04021013000041011", "34032241404344200", "01010011000011001", -1),
        (
            "0140222423242400134403203",
            "3431344211230323221120031",
            "1101100000100011100010010",
            1,
        ),
    ],
)
def test_ties_that_a_rotation_turns_into_rounding_errors(u, v, y, sign):
    u, v, y = (np.array(list(digits), dtype=int) for digits in (u, v, y))
    X = 0.1 * np.column_stack([u, v, v + sign * u, np.ones(len(y))])
    assert not refusal(X, y).complete


@pytest.mark.parametrize("overlap", [1e-3, 1e-7, 0, -1e-7])
def test_a_sliver_decides(overlap):
    u = np.array([1, 2, 3, 9, *[7 + overlap, 7] * 3])
    v = np.array([3, 1, 4, 5, 2, 2, 4, 4, 0, 0])
    X, y = np.column_stack([u + v, u - v]), [0, 0, 0, 1, *[0, 1] * 3]
    if overlap > 0:
        fit = lb.fit_logistic(X, y)
        slopes = lb.log_loss_gradient(X, y, fit.w, fit.b)
        assert_allclose(np.append(*slopes), 0, atol=1e-10)
    else:
        assert refusal(X, y).complete == (overlap < 0)


def verdict_by_linear_program(X, y):
    """Count the rows that one boundary can put strictly on their own side."""
    m, n = X.shape
    A = np.column_stack([np.ones(m), X]) * (1 - 2 * y)[:, None]
    strict = -scipy.optimize.linprog(
        [0] * (n + 1) + [-1] * m,
        np.hstack([A, np.eye(m)]),
        np.zeros(m),
        bounds=[(None, None)] * (n + 1) + [(0, 1)] * m,
    ).fun
    return {0: "overlap", m: "complete"}.get(round(strict), "quasi")


@pytest.mark.usefixtures("dependence_expected")
def test_small_tables_full_of_ties_in_any_units():
    seen = set()
    for seed in range(150):
        rng = np.random.default_rng(seed)
        n = rng.integers(1, 5)
        X = rng.integers(0, 3, (rng.integers(4, 10 * n), n))
        y = (rng.random(len(X)) < lb.sigmoid((X - 1) @ rng.integers(-2, 3, n))) * 1
        y[:2] = 0, 1
        expected = verdict_by_linear_program(X, y)
        moved = (X + rng.integers(0, 10**9, n)) * 2.0 ** rng.integers(-60, 60, n)
        for features in X, moved, np.column_stack([X, X.sum(axis=1)]) / 10:
            try:
                lb.fit_logistic(features, y)
                verdict = "overlap"
            except lb.SeparationError as error:
                verdict = "complete" if error.complete else "quasi"
            assert verdict == expected, seed
        seen.add(expected)
    assert len(seen) == 3


def test_ordinary_fits_pay_for_no_linear_program(monkeypatch, noisy, base):
    def forbidden(*_, **__):
        pytest.fail("A linear program was solved.")

    monkeypatch.setattr(scipy.optimize, "linprog", forbidden)
    X, y = noisy()
    lb.fit_logistic(X, y)
    lb.fit_logistic(*penguins())
    lb.fit_logistic([*base[0], 1e4], [*base[1], 1])
    lb.fit_logistic(lb.polynomial_features(X[:, 0] + 20, 5), y)
    with pytest.warns(lb.DependentColumnsWarning):
        lb.fit_logistic(X[:, [0, 1, 1]], y)
    with suppress(lb.SeparationError):
        lb.fit_logistic(*tumours())


@pytest.mark.parametrize("fitter", [lb.fit_logistic, lb.fit_softmax])
@pytest.mark.parametrize("status", [1, 2, 3, 4])
def test_a_linear_program_that_fails_is_not_an_answer(fitter, status, monkeypatch):
    failure = scipy.optimize.OptimizeResult(success=False, status=status, x=None)
    monkeypatch.setattr(scipy.optimize, "linprog", lambda *_, **__: failure)
    group = np.repeat([0, 1, 2], [2, 3, 3])  # the reference category is all 1s
    with pytest.raises(lb.ConvergenceError, match=r"may be separated.*broke down"):
        fitter(np.eye(3)[group, 1:], [1, 1, 0, 1, 0, 1, 0, 1])


def test_a_linear_program_that_goes_round_in_circles_is_stopped():
    rng = np.random.default_rng(752)
    X = rng.normal(size=(1300, 2))
    y = X.sum(axis=1) * rng.choice([1, 2]) + rng.logistic(size=1300) > 4
    F = lb.polynomial_features(X, 7)
    fit = lb.fit_logistic(F, y)
    dw, db = lb.log_loss_gradient(F, y, fit.w, fit.b)
    assert np.abs(np.append(dw / F.std(axis=0), db)).max() < 1e-10
