"""What each of the solver's speed tricks gains, found by switching it off."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from typing import Any
from unittest.mock import patch

import numpy as np
from threadpoolctl import threadpool_limits

import logitbook as lb
from logitbook._inputs import Array, Indices
from logitbook.equations.curvature import example_curvatures
from logitbook.solver.design import exceeds, weighted_gram
from logitbook.solver.objective import FLAT, Objective, Point
from timing import best_times, examples, peak_memory, print_table

LAMS = np.logspace(3, -3, 40)
Switch = AbstractContextManager[Any]


class NoReuse(Objective):
    def hessian(self, point: Point) -> Array:
        self.reuse = -1
        return super().hessian(point)


class CourseFormulas(Objective):
    def loss(self, z: Array) -> float:
        return float(lb.example_losses(z, 1).mean())

    def loss_gradient(self, z: Array) -> Array:
        return -(self.signs * lb.sigmoid(-z)) @ self.design.A / len(z)

    def loss_hessian(self, z: Array, columns: Indices | slice = slice(None)) -> Array:
        return weighted_gram(self.design.A, example_curvatures(z) / len(z))


class AlwaysFactored(Objective):
    def is_valley(self, point: Point) -> bool:
        return exceeds(self.hessian(point), FLAT)


def swapped(name: str, replacement: object) -> Switch:
    return patch(f"logitbook.{name}", replacement)


def fit(m: int, n: int) -> tuple[str, Callable[[], object]]:
    return f"{m:,} × {n:,}", partial(lb.fit_logistic, *examples(m, n, 0.5), 1)


def path(m: int, n: int) -> tuple[str, Callable[[], object]]:
    return f"a path on {m:,} × {n}", partial(
        lb.logistic_path, *examples(m, n, 0.5), LAMS
    )


def switched_off(switch: Switch, call: Callable[[], object]) -> None:
    with switch:
        call()


def gains() -> Iterator[list[str]]:
    fits, paths = [fit(30_000, 50), fit(2000, 200)], [path(300, 8), path(30_000, 50)]
    objective = partial(swapped, "fitting.logistic.Objective")
    zeros = swapped("fitting.logistic.cold_start", lambda o: np.zeros(len(o.ridge)))
    last = swapped("fitting.logistic.warm_start", lambda _, earlier: earlier[-1][1])
    always = swapped("solver.rotation.DISTINCT", 1e9)
    unnarrowed = swapped("solver.rotation._narrowed", lambda design: design)
    for trick, switch, cases in [
        ("Starting from Fisher's discriminant", zeros, fits),
        ("Extrapolating along a path", last, paths),
        ("Keeping a Hessian", objective(NoReuse), [fits[0], paths[1]]),
        ("One exponential per formula", objective(CourseFormulas), paths),
        ("Trusting the penalty's curvature", objective(AlwaysFactored), paths[:1]),
        ("Rotating only when needed", always, fits),
        ("Narrowing a wide table", unnarrowed, [fit(300, 3000)]),
    ]:
        for case, call in cases:
            slow = partial(switched_off, switch, call)
            on, off = best_times({"on": call, "off": slow}).values()
            yield [trick, case, f"{off / on:.2f}x faster"]
    case, call = fit(200_000, 10)
    whole = partial(switched_off, swapped("solver.design.BLOCK", 2**40), call)
    saved = peak_memory(whole) / peak_memory(call)
    yield ["Working on blocks of rows", case, f"{saved:.2f}x less memory"]


if __name__ == "__main__":
    with threadpool_limits(1):
        print_table(["trick", "case", "gain"], gains())
