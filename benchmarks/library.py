"""Time the rest of the library, and measure how a fit's time and memory grow."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import statsmodels.api as sm
from scipy.optimize import brentq
from scipy.stats import chi2
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures
from threadpoolctl import threadpool_limits

import logitbook as lb
from logitbook._inputs import Array
from timing import best_times, examples, milliseconds, peak_memory, print_table

Call = Callable[[], object]
Case = tuple[str, Call, str, Call]  # our call and the one beside it, each with a name

SHAPES = [(300, 8), (30_000, 50), (2_000, 200)]


def warm_path(X: Array, y: Array, lams: Array) -> None:
    model = LogisticRegression(solver="newton-cholesky", tol=1e-6, warm_start=True)
    for lam in lams:
        model.C = 1 / lam
        model.fit(X, y)


def bare_descent(X: Array, y: Array, steps: int) -> None:
    """Descent with its record of costs, and with no checks of any kind."""
    w, b, costs = np.zeros(X.shape[1]), 0.0, []
    for _ in range(steps):
        z = X @ w + b
        costs.append(np.logaddexp(0, (1 - 2 * y) * z).mean())
        misses = 1 / (1 + np.exp(-z)) - y
        w, b = w - 0.1 * misses @ X / len(y), b - 0.1 * misses.mean()


def profile_by_root_finding(X: Array, y: Array) -> None:
    """The usual recipe: refit with an offset, and search for the cut-off."""
    A, cut_off = sm.add_constant(X), chi2.ppf(0.95, 1)
    full = sm.Logit(y, A).fit(disp=False)

    def excess(value: float, j: int) -> float:
        held = sm.Logit(y, np.delete(A, j, axis=1), offset=value * A[:, j])
        best = held.fit(np.delete(full.params, j), disp=False)
        return float(2 * (full.llf - best.llf) - cut_off)

    for j, (weight, error) in enumerate(zip(full.params, full.bse, strict=True)):
        for side in -1, 1:
            brentq(excess, weight + side * error, weight + 4 * side * error, j, 1e-8)


def cases_at(m: int, n: int) -> Iterator[Case]:
    X, y = examples(m, n, correlation=0.5)
    size, lams = f"{m:,} × {n}", np.logspace(3, -2, 20)
    for lam, model in (0, LinearRegression()), (1, Ridge()):
        yield (
            f"`fit_linear`, λ = {lam}, {size}",
            partial(lb.fit_linear, X, y, lam),
            type(model).__name__,
            partial(model.fit, X, y),
        )
    yield (
        f"`logistic_path`, 20 λ, {size}",
        partial(lb.logistic_path, X, y, lams),
        "warm newton-cholesky",
        partial(warm_path, X, y, lams),
    )
    yield (
        f"`probability`, {size}",
        partial(lb.fit_logistic(X, y, 1).probability, X),
        "predict_proba",
        partial(LogisticRegression().fit(X, y).predict_proba, X),
    )
    descend = partial(lb.gradient_descent, lb.log_loss, lb.log_loss_gradient)
    yield (
        f"`gradient_descent`, 20 steps, {size}",
        partial(descend, X, y, alpha=0.1, steps=20),
        "a bare NumPy loop",
        partial(bare_descent, X, y, 20),
    )


def cases() -> Iterator[Case]:
    for shape in SHAPES:
        yield from cases_at(*shape)
    for m, n, degree in (100, 2, 10), (40_000, 2, 10), (3_000, 12, 3):
        X, _ = examples(m, n)
        yield (
            f"`polynomial_features`, degree {degree}, {m:,} × {n}",
            partial(lb.polynomial_features, X, degree),
            "PolynomialFeatures",
            partial(PolynomialFeatures(degree, include_bias=False).fit_transform, X),
        )
    for m, n in (60, 3), (20_000, 12):
        X, y = examples(m, n, correlation=0.5)
        yield (
            f"`profile_intervals`, {m:,} × {n}",
            partial(lb.profile_intervals, X, y),
            "statsmodels and brentq",
            partial(profile_by_root_finding, X, y),
        )
    for other in "numpy", "sklearn.linear_model":
        yield (
            "`import logitbook`, new process",
            partial(import_afresh, "logitbook"),
            f"import {other}",
            partial(import_afresh, other),
        )


def import_afresh(module: str) -> None:
    subprocess.run([sys.executable, "-c", f"import {module}"], check=True)


def comparisons() -> Iterator[list[str]]:
    for name, call, other_name, other_call in cases():
        ours, theirs = best_times({name: call, other_name: other_call}).values()
        ratio = f"{theirs / ours:.2f}x"
        yield [name, milliseconds(ours), other_name, milliseconds(theirs), ratio]


def growth() -> Iterator[list[str]]:
    for m, n in (5_000, 30), (50_000, 30), (500_000, 30), (5_000, 500), (100_000, 5):
        X, y = examples(m, n)
        fit = partial(lb.fit_logistic, X, y)
        seconds = best_times({"fit": fit})["fit"]
        yield [
            f"{m:,} × {n}",
            milliseconds(seconds),
            f"{peak_memory(fit) / X.nbytes:.2f}",
        ]


if __name__ == "__main__":
    with threadpool_limits(1):
        print_table(["call", "ms", "beside", "ms", "ratio"], comparisons())
        print_table(["`fit_logistic`", "ms", "peak extra memory ÷ size of X"], growth())
