"""What the benchmarks share: the timer, the table printer and the data."""

import tracemalloc
from collections.abc import Callable, Iterable, Mapping, Sequence
from time import perf_counter

import numpy as np

from logitbook import sigmoid
from logitbook._inputs import Array


def best_times(
    calls: Mapping[str, Callable[[], object]], rounds: int = 3, burst: float = 0.2
) -> dict[str, float]:
    """The fastest run of each call, in seconds.

    The calls take turns, so that a busy moment does not fall on one of them alone.
    A turn repeats its call for `burst` seconds, and at least once.
    """
    best = dict.fromkeys(calls, float("inf"))
    for _ in range(rounds):
        for name, call in calls.items():
            end = perf_counter() + burst
            while (start := perf_counter()) < end:
                call()
                best[name] = min(best[name], perf_counter() - start)
    return best


def peak_memory(call: Callable[[], object]) -> int:
    """The most bytes that the call holds at once."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def milliseconds(seconds: float) -> str:
    """A time in milliseconds, to three digits."""
    return f"{float(f'{seconds * 1000:.3g}'):,g}"


def print_table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a Markdown table, each row as soon as it is ready."""
    print(f"| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def examples(m: int, n: int, correlation: float = 0) -> tuple[Array, Array]:
    """Seeded normal features, each correlated with the next, and overlapping labels."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((m, n))
    for j in range(1, n):
        X[:, j] = correlation * X[:, j - 1] + np.sqrt(1 - correlation**2) * X[:, j]
    z = X @ rng.standard_normal(n)
    return X, (rng.random(m) < sigmoid(1.5 * z / z.std() + 0.3)).astype(float)
