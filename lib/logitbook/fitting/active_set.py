"""The lasso's minimum, found by settling which weights are 0.

Once each weight is given a sign, |w| is sign × w, and the cost has no corner. So
Newton's method runs on the weights that are not 0. A weight that reaches 0 stops
there, and one at 0 is released when the data pull on it harder than the penalty does.
"""

from collections import Counter
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logitbook._inputs import Array
from logitbook.equations.model import sigmoid
from logitbook.fitting.hessian import Hessian
from logitbook.fitting.newton import newton_steps
from logitbook.fitting.objective import Objective
from logitbook.fitting.runs import MOST_STEPS, USUAL_STEPS
from logitbook.fitting.surface import Evaluated

BALANCED = 1e-12  # pulls that differ by this share of the rows' total pull are equal
ROUGHEST = 1e-8  # the most that rounding in the scores may add to that share


class Tilted(NamedTuple):
    """Log loss, plus a penalty that has the constant slope `tilt`."""

    loss: Objective
    tilt: Array

    def at(self, theta: Array) -> Evaluated:
        point = self.loss.at(theta)
        cost = point.cost + float(self.tilt @ theta)
        return Evaluated(theta, point.z, cost, point.gradient + self.tilt)

    def hessian(self, z: Array) -> Hessian:
        return self.loss.hessian(z)  # a straight line adds no curvature


def lasso_minimum(loss: Objective, prices: Array, theta: Array) -> Array | None:
    """Minimize loss + prices · |theta|, from theta. None if rounding prevents it.

    The first entry of theta is the intercept, whose price is 0.
    """
    m, k = loss.A.shape
    signs, sizes = np.sign(theta).astype(np.int8), np.abs(loss.A)
    visits: Counter[bytes] = Counter()  # to notice a search that goes in circles
    for _ in range(200 + 20 * min(m, k)):
        visits[signs.tobytes()] += 1
        if visits[signs.tobytes()] > MOST_STEPS // USUAL_STEPS:
            break
        theta, signs, settled = _walk(loss, prices, theta, signs)
        if not settled:
            continue
        point = loss.at(theta)
        slopes = point.gradient
        rounding = min(ROUGHEST, 1e-15 * (sizes @ np.abs(theta)).max())
        slack = (BALANCED + rounding) * (sigmoid(point.z) @ sizes) / m

        # At the minimum the two pulls on a weight balance, or it rests at 0.
        kept = signs != 0
        if not (np.abs(slopes + prices * signs) <= slack)[kept].all():
            continue
        excess = np.where(kept, 0, np.abs(slopes) - prices - slack)
        if excess.max() <= 0:
            return theta

        # Release those pulled hardest, but not so many that most must come back.
        room = max(1, min(kept.sum(), (m - kept.sum()) // 2))
        released = np.argsort(-excess)[: min(room, np.sum(excess > 0))]
        signs[released] = -np.sign(slopes[released])
    return None


def _walk(
    loss: Objective, prices: Array, theta: Array, signs: NDArray[np.int8]
) -> tuple[Array, NDArray[np.int8], bool]:
    """Take Newton steps with these signs, until they settle or a weight reaches 0."""
    theta, signs = theta.copy(), signs.copy()
    signs[0] = 1  # the intercept is always kept, and its sign costs nothing
    kept = np.flatnonzero(signs)
    on_kept = Objective(loss.A[:, kept], loss.charge[kept], lam=0)
    steps = newton_steps(Tilted(on_kept, prices[kept] * signs[kept]), theta[kept])
    for point, _ in islice(steps, USUAL_STEPS):
        old, new = theta[kept], point.theta
        crossing = (new * signs[kept] <= 0) & (kept > 0)
        if crossing.any():  # go only as far as the first weight to reach 0
            shares = np.where(crossing, 0.0, np.inf)
            np.divide(old, old - new, out=shares, where=crossing & (old != 0))
            theta[kept] = old + shares.min() * (new - old)
            stopped = kept[shares == shares.min()]
            theta[stopped] = signs[stopped] = 0
            return theta, signs, False
        theta[kept] = new
    return theta, signs, next(steps, None) is None
