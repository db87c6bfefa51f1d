"""What a chapter concludes from one seed or one split holds for others too."""

import re
from collections import Counter
from contextlib import suppress

import numpy as np
import pytest

import logitbook as lb
from logitbook import datasets
from support.pages import PAGES, prose


def shuffled(m, seed):
    return np.random.default_rng(seed).permutation(m)


def test_the_standardized_weight_of_bill_length_is_about_12():
    X, y = datasets.penguins()
    assert round(lb.fit_logistic(lb.fit_scaling(X).apply(X), y).w[0]) == 12


def test_the_cubic_beats_the_line_and_degree_12_on_any_wave():
    x_val, y_val = datasets.wave(1000, seed=99)
    for seed in range(40):
        (x, y), errors = datasets.wave(15, seed), []
        for degree in 1, 3, 12:
            fit = lb.fit_linear(lb.polynomial_features(x, degree), y)
            F = lb.polynomial_features(x_val, degree)
            errors.append(np.abs(fit.predict(F) - y_val))
        assert np.mean(np.square(errors), axis=1).argmin() == 1
        assert np.percentile(errors, 80, axis=1).argmin() == 1  # not by a few rows


def test_degree_4_overfits_nearly_every_island():
    X_val, y_val = datasets.island(1000, seed=99)
    losses = np.full((100, 3), np.inf)
    for seed, k in np.ndindex(losses.shape):
        (X, y), degree = datasets.island(100, seed), 2**k
        with suppress(lb.SeparationError):
            fit = lb.fit_logistic(lb.polynomial_features(X, degree), y)
            F = lb.polynomial_features(X_val, degree)
            losses[seed, k] = lb.log_loss(F, y_val, fit.w, fit.b)
    line, circle, wild = losses.T
    assert np.mean(wild > circle) >= 0.95 and 0.25 < np.mean(wild > line) < 0.4


@pytest.mark.parametrize("remedy", [(200, 2, 0), (30, 1, 0), (30, 2, 3)])
def test_each_remedy_wins_on_fresh_shuffles_and_without_the_worst_cars(remedy):
    cars, mpg = datasets.car_measurements()

    def losses(order, m, degree, lam):
        F = lb.polynomial_features(cars - cars[order[:m]].mean(axis=0), degree)
        fit = lb.fit_linear(F[order[:m]], mpg[order[:m]], lam, standardize=True)
        return (fit.predict(F) - mpg)[order[200:]] ** 2

    wins = []
    for order in (shuffled(392, seed) for seed in range(100, 200)):
        overfit, remedied = losses(order, 30, 2, 0), losses(order, *remedy)
        gains = (overfit - remedied)[np.argsort(overfit)]
        wins.append([gains.sum() > 0, gains[:-5].sum() > 0])
    assert (np.mean(wins, axis=0) >= [0.95, 0.9]).all()


def test_single_folds_disagree_about_lambda_and_their_mean_does_not():
    X, y = datasets.tumours()
    lams, ranges, chosen = np.logspace(-2, 3, 21), [], []
    for seed in range(20):
        rows = shuffled(569, seed)[:400]
        cv = lb.cross_validate(X[rows], y[rows], lams, standardize=True, seed=seed)
        ranges.append(np.ptp(np.log10(lams[cv.fold_losses.argmin(axis=1)])))
        chosen.append(np.log10(cv.best_lam))
    assert np.median(ranges) >= 1 and np.ptp(np.percentile(chosen, [10, 90])) < 1


def test_the_lasso_nearly_ties_on_half_the_measurements_and_pays_for_fewer():
    (X, y), gaps = datasets.tumours(), []
    for held in (shuffled(569, seed) < 190 for seed in range(20)):
        paths = [
            path(X[~held], y[~held], [1, 10], standardize=True)
            for path in (lb.logistic_path, lb.lasso_path)
        ]
        ridge, lasso = (
            np.array([lb.log_loss(X[held], y[held], fit.w, fit.b) for fit in path])
            for path in paths
        )
        assert np.count_nonzero(paths[1][0].w) < 20 and lasso[1] > ridge[1]
        gaps.append(abs(lasso[0] - ridge[0]))
    assert np.percentile(gaps, 80) < 0.02  # about one standard error


@pytest.mark.parametrize("seed", range(10))
def test_the_tumour_model_is_calibrated_and_its_twin_is_not(seed):
    X, y = datasets.tumours(["mean_texture", "mean_smoothness"])
    fold_of, z = lb.cross_validate(X, y, [0], seed=seed).fold_of, np.empty(len(y))
    for held in (fold_of == fold for fold in range(5)):
        z[held] = lb.fit_logistic(X[~held], y[~held]).scores(X[held])

    def misses(z):
        p, observed, sizes = lb.calibration(y, lb.sigmoid(z), bins=4)
        return np.abs(observed - p) / np.sqrt(p * (1 - p) / sizes)

    assert misses(z).max() < 2 and misses(4 * z)[[0, -1]].min() > 4
    refit = lb.fit_logistic(z, y)
    assert abs(refit.w[0] - 1) < refit.standard_errors[1]


def test_delongs_standard_error_is_the_scatter_of_the_area():
    rng, areas, errors = np.random.default_rng(0), [], []
    for _ in range(500):
        ranked_right = rng.normal(1.3, size=(60, 1)) > rng.normal(size=100)
        parts = [lb.estimate_mean(ranked_right.mean(axis=a))[1] for a in (0, 1)]
        areas.append(ranked_right.mean())
        errors.append(np.hypot(*parts))
    assert np.mean(errors) == pytest.approx(np.std(areas), rel=0.08)


def test_no_one_flight_decides_the_sign_or_the_lopsided_profile():
    x, y = datasets.challenger()
    for kept in ~np.eye(23, dtype=bool):
        (w,) = lb.fit_logistic(x[kept], y[kept]).w
        low, high = lb.profile_intervals(x[kept], y[kept])[1]
        assert high < 0 and w - low > 1.2 * (high - w)


def test_neither_an_options_length_nor_its_letter_gives_a_quiz_away():
    text = "".join(prose(path) for path in PAGES if path.stem.startswith("quiz"))
    questions = re.findall(r"(?:- \*\*[ABC]\.\*\* .*\n){3}", text)
    letters, ranks = re.findall(r"\*\*([ABC]) is right", text), []
    for question, letter in zip(questions, letters, strict=True):
        lengths = [len(option) for option in question.splitlines()]
        ranks.append(sum(n > lengths["ABC".index(letter)] for n in lengths))
    assert len(questions) >= 20
    for clue in ranks, letters:
        assert max(Counter(clue).values()) <= 0.4 * len(questions)
