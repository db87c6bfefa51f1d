"""Newton's method with every step on record, to set beside gradient descent."""

from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import as_count, as_number
from logitbook.equations.costs import log_loss
from logitbook.equations.descent import Descent, checked_start
from logitbook.fitting.newton import newton_steps
from logitbook.fitting.objective import Objective
from logitbook.fitting.rotation import rotated_design
from logitbook.fitting.runs import HOPELESS
from logitbook.fitting.separation import splits


def newton_method(
    X: ArrayLike,
    y: ArrayLike,
    *,
    steps: int,
    lam: float = 0,
    start: tuple[ArrayLike, float] | None = None,
) -> Descent:
    """Take damped Newton steps on `log_loss`, and record each one.

    Unlike `fit_logistic`, this does not ask whether a minimum exists. On separated
    classes the weights grow with every step, and stay finite.

    Parameters
    ----------
    X, y, lam
        As for `log_loss`: each label is 0 or 1.
    steps : whole number
        The most steps to take.
    start : (w, b)
        Where to begin. The default is all zeros.

    Returns
    -------
    Descent
        Its status is "converged", "out of steps", or "unsettled" if rounding stalls it.
    """
    X, y, w, b, lam = checked_start(X, y, start, lam)
    steps = as_count(steps, "steps", least=0)
    path = [(w, b, as_number(log_loss(X, y, w, b, lam), "The cost at the start"))]

    signs = 1 - 2 * y
    design = rotated_design(X, signs, standardize=False, penalized=lam > 0)
    objective = Objective(design.A, design.charge, lam)
    z = signs * (X @ w + b)
    walk = newton_steps(objective, np.linalg.lstsq(design.A, z)[0].astype(float))
    for point, _ in islice(walk, steps):
        path.append((*design.original_units(point.theta), point.cost))
        z = point.z

    ws, bs, costs = map(np.array, zip(*path, strict=True))
    note = f"after {len(path) - 1} Newton steps."
    if lam == 0 and splits(z):
        note += " The classes are separated, so there is no minimum to reach."
    if next(walk, None) is not None:
        return Descent(ws, bs, costs, "out of steps", f"Out of steps {note}")
    if objective.hessian(z).condition() > HOPELESS:
        return Descent(ws, bs, costs, "unsettled", f"Stalled by rounding {note}")
    return Descent(ws, bs, costs, "converged", f"Converged {note}")
