"""Time fits, paths and cross-validation beside scikit-learn, statsmodels and glum.

Every solver minimizes the same cost. logitbook runs with its defaults. Each peer gets
the loosest tolerance that gets its weights right to 8 digits, found before the clock
starts. In a second race it need only come within 1e-8 of the minimum cost, which is
about 4 digits of the weights.
"""

import argparse
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, product

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from logitbook import (
    cross_validate,
    example_losses,
    fit_logistic,
    log_loss,
    logistic_path,
)
from logitbook._inputs import Array
from timing import best_times, examples, milliseconds, print_table

Weights = list[tuple[Array, float]]  # one (w, b) for each lam
Solver = Callable[[Array, Array, Sequence[float], float], Weights]
Table = tuple[Array, Array]  # X and y
Error = Callable[[Table, Sequence[float], Weights, Weights], float]

CLOSE = 1e-8
TOLERANCES = [10.0**-digits for digits in range(1, 12)]
BOOK_SIZE = 120, 27
SIZES = [BOOK_SIZE, (10_000, 20), (500_000, 30), (5_000, 500)]
VERDICTS = ["ratio", "target", "ratio at 4 digits"]
FEATURES = {"independent": 0.0, "correlated": 0.9}
LAMS = np.logspace(3, -3, 40).tolist()


def scikit_learn(
    solver: str, X: Array, y: Array, lams: Sequence[float], tolerance: float
) -> Weights:
    model = LogisticRegression(
        solver=solver, tol=tolerance, max_iter=5000, warm_start=True
    )
    weights = []
    for lam in lams:
        model.C = 1 / lam if lam else np.inf
        model.fit(X, y)
        weights.append((model.coef_[0].copy(), model.intercept_[0]))
    return weights


def statsmodels(X: Array, y: Array, lams: Sequence[float], tolerance: float) -> Weights:
    A = np.column_stack([np.ones(len(X)), X])
    weights, theta = [], np.zeros(A.shape[1])
    for lam in lams:
        if lam == 0:
            model = sm.Logit(y, A)
            theta = model.fit(disp=0, tol=tolerance, skip_hessian=True).params
        else:
            alpha = np.append(0, np.full(X.shape[1], lam / len(X)))
            model = sm.GLM(y, A, family=sm.families.Binomial())
            theta = model.fit_regularized(
                alpha=alpha, L1_wt=0, start_params=theta
            ).params
        weights.append((theta[1:], theta[0]))
    return weights


def glum(X: Array, y: Array, lams: Sequence[float], tolerance: float) -> Weights:
    path = len(lams) > 1
    alphas = [lam / len(X) for lam in lams]
    model = GeneralizedLinearRegressor(
        family="binomial",
        alpha=alphas if path else alphas[0],
        alpha_search=path,
        l1_ratio=0,
        gradient_tol=tolerance,
    ).fit(X, y)
    if path:
        return list(zip(model.coef_path_, model.intercept_path_, strict=True))
    return [(model.coef_, model.intercept_)]


PEERS: dict[str, Solver] = {
    "lbfgs": partial(scikit_learn, "lbfgs"),
    "newton-cholesky": partial(scikit_learn, "newton-cholesky"),
    "statsmodels": statsmodels,
    "glum": glum,
}


def cost_error(
    table: Table, lams: Sequence[float], theirs: Weights, ours: Weights
) -> float:
    """How far a peer's cost is above ours. If it is below, the benchmark stops."""
    excess = [
        log_loss(*table, *their, lam) - log_loss(*table, *our, lam)
        for their, our, lam in zip(theirs, ours, lams, strict=True)
    ]
    if min(excess) < -1e-12:
        raise SystemExit("A peer found a lower cost than logitbook.")
    return max(excess)


def weight_error(
    table: Table, lams: Sequence[float], theirs: Weights, ours: Weights
) -> float:
    """How far a peer's weights are from ours, beside the largest of them."""
    their, our = (np.array([[b, *w] for w, b in fits]) for fits in (theirs, ours))
    return float(np.max(abs(their - our).max(axis=1) / abs(our).max(axis=1)))


def tuned_peers(
    tables: Sequence[Table], lams: Sequence[float], error: Error
) -> dict[str, float]:
    """The loosest tolerance at which each peer is close enough on every table.

    A peer that is not, even at the tightest, is left out.
    """
    ours = [[(fit.w, fit.b) for fit in logistic_path(*t, lams)] for t in tables]

    def close(solver: Solver, tolerance: float) -> bool:
        return all(
            error(table, lams, solver(*table, lams, tolerance), our) <= CLOSE
            for table, our in zip(tables, ours, strict=True)
        )

    return {
        name: next(filter(partial(close, solver), TOLERANCES))
        for name, solver in PEERS.items()
        if close(solver, TOLERANCES[-1])
    }


def race(
    tables: Sequence[Table],
    lams: Sequence[float],
    ours: Callable[[], object],
    theirs: Callable[[Solver, float], object],
    target: int,
) -> list[str]:
    """The cells of one row: the times, and the ratio at each of the two accuracies."""
    loose, tight = (tuned_peers(tables, lams, e) for e in (cost_error, weight_error))
    times = best_times(
        {"logitbook": ours}
        | {name: partial(theirs, PEERS[name], tight[name]) for name in tight}
        | {
            f"{name}, loose": partial(theirs, PEERS[name], loose[name])
            for name in loose
        }
    )
    cells = [
        milliseconds(times[name]) if name in times else "stops short"
        for name in ["logitbook", *PEERS]
    ]
    ratio = min(times[name] for name in tight) / times["logitbook"]
    verdict = f"{target}x" if ratio >= target else f"{target}x, missed"
    best, name = min((times[f"{name}, loose"], name) for name in loose)
    rough = f"{best / times['logitbook']:.2f}x {name}"
    return [*cells, f"{ratio:.2f}x", verdict, rough]


def peer_fits(
    X: Array, y: Array, lams: Sequence[float], solver: Solver, tolerance: float
) -> Weights:
    return solver(X, y, lams, tolerance)


def single_fits(most_rows: int) -> Iterator[list[str]]:
    for m, n in SIZES:
        for features, correlation in FEATURES.items() if m <= most_rows else ():
            X, y = examples(m, n, correlation)
            for lam in (1, 0):
                calls = (
                    partial(fit_logistic, X, y, lam),
                    partial(peer_fits, X, y, [lam]),
                )
                target = 3 if lam and (m, n) == BOOK_SIZE else 2
                cells = race([(X, y)], [lam], *calls, target)
                yield [f"{m:,} × {n}", features, str(lam), *cells]


def paths() -> Iterator[list[str]]:
    for (m, n), features in product(SIZES[:2], FEATURES):
        X, y = examples(m, n, FEATURES[features])
        calls = partial(logistic_path, X, y, LAMS), partial(peer_fits, X, y, LAMS)
        cells = race([(X, y)], LAMS, *calls, 5)
        yield [f"a path on {m:,} × {n}", features, "40 values", *cells]


def peer_validation(
    X: Array, y: Array, fold_of: Array, solver: Solver, tolerance: float
) -> Weights:
    """The work of cross_validate, on the same folds, along a peer's warm path."""
    losses = np.zeros(len(LAMS))
    for fold in range(5):
        held = fold_of == fold
        ws, bs = zip(*solver(X[~held], y[~held], LAMS, tolerance), strict=True)
        z = X[held] @ np.transpose(ws) + bs
        losses += example_losses((1 - 2 * y[held, None]) * z, 0).mean(axis=0)
    return solver(X, y, [LAMS[losses.argmin()]], tolerance)


def validations() -> Iterator[list[str]]:
    for features, correlation in FEATURES.items():
        X, y = examples(*BOOK_SIZE, correlation)
        fold_of = cross_validate(X, y, LAMS).fold_of.astype(float)
        tables = [(X[fold_of != fold], y[fold_of != fold]) for fold in range(5)]
        ours = partial(cross_validate, X, y, LAMS)
        cells = race(tables, LAMS, ours, partial(peer_validation, X, y, fold_of), 5)
        yield ["5 folds of 120 × 27", features, "40 values", *cells]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=1, help="for every solver")
    parser.add_argument("--most-rows", type=int, default=500_000, help="skip larger")
    options = parser.parse_args()
    # The search for a tolerance stops the peers early on purpose, and they say so.
    warnings.filterwarnings("ignore", module="sklearn|statsmodels|glum")
    print(f"Milliseconds, on {options.threads} thread(s).\n")
    with threadpool_limits(options.threads):
        print_table(
            ["case", "features", "λ", "logitbook", *PEERS, *VERDICTS],
            chain(single_fits(options.most_rows), paths(), validations()),
        )


if __name__ == "__main__":
    main()
