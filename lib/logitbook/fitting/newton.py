"""Newton's method, with each step shortened until the cost falls."""

from collections.abc import Iterator

import numpy as np

from logitbook._inputs import Array
from logitbook.fitting.surface import H, P, Surface

SETTLED = 1e-9  # stop when the scores are about this close to the minimum's
ROUNDING = 1 + 1e-14  # a cost that rose by less than this factor did not rise


class ConvergenceError(ValueError):
    """Rounding hides where the minimum is. A larger penalty brings it back."""


def newton_steps(
    objective: Surface[P, H], theta: Array, reuse: float = 0
) -> Iterator[tuple[P, H]]:
    """Walk down from theta = (b, w) to the minimum, if there is one.

    After each step, yield the new point and the Hessian that led to it.
    To save time, a Hessian is kept until some score has moved by `reuse`.
    """
    here = objective.at(theta)
    drift = np.inf  # how far the scores have moved since the Hessian was computed
    while True:
        if drift >= reuse:
            hessian = objective.hessian(here.z)
            drift = hessian.error  # 0, unless it is a rough one
        step = -hessian.solve(here.gradient)  # to the bottom of the parabola
        there = objective.at(here.theta + step)

        # The parabola is a safe guide while no score moves by more than 1. A longer
        # step is halved if it passes the bottom and climbs higher than it began.
        while (
            (moved := float(abs(there.z - here.z).max())) > 1
            and np.vdot(there.gradient, step) > 0
            and there.cost > here.cost * ROUNDING
        ):
            step /= 2
            drift = np.inf  # this parabola is no longer to be trusted
            there = objective.at(here.theta + step)

        here, drift = there, drift + moved
        yield here, hessian
        if moved * drift < SETTLED:  # the step's length, times the parabola's error
            return
