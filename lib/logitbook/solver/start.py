"""Where to start Newton's method. A good guess saves steps, and changes no result."""

from collections.abc import Sequence
from math import atanh, prod

import numpy as np

from logitbook._inputs import Array
from logitbook.solver.objective import Objective


def cold_start(objective: Objective) -> Array:
    """Fisher's discriminant, which is right if each class is a normal cloud.

    It is a straight line through labels of ±1, over the variance left unexplained.
    """
    design = objective.design
    pull = objective.signs @ design.A / len(design.A)
    mean = pull[0]  # of the labels
    variance = 1 - mean**2
    line = np.linalg.solve(design.gram + np.diag(4 / variance * objective.ridge), pull)
    left = 1 - pull @ line
    unexplained = max(left, variance / 4)
    theta = 2 / unexplained * line
    middle = mean * left / variance  # of the line, between the classes
    theta[0] += 2 * (atanh(mean) - middle / unexplained)
    return theta


def warm_start(lam: float, earlier: Sequence[tuple[float, Array]]) -> Array:
    """Extend the polynomial through the last few (lam, theta).

    theta is smooth in lam if the classes overlap, and in log lam if they do not. The
    fourth root of lam suits both.
    """
    places = [old**0.25 - lam**0.25 for old, _ in earlier[-8:]]
    while True:
        shares = [prod([b / (b - a) for b in places if b != a]) for a in places]
        if sum(map(abs, shares)) <= 4 * 2 ** len(places):
            return shares @ np.array([theta for _, theta in earlier[-len(places) :]])
        del places[0]  # they are too unevenly spaced to be trusted so far
