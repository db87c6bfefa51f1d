"""The cost of logistic regression, as a function of one vector theta."""

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np

from logitbook._inputs import Array
from logitbook.equations.costs import example_losses, penalty
from logitbook.equations.curvature import example_curvatures
from logitbook.equations.gradients import chain_rule
from logitbook.equations.model import sigmoid
from logitbook.fitting.blocks import LARGE, MANY, row_blocks, sum_of_squares, triangle
from logitbook.fitting.hessian import Hessian, from_squares, from_triangle

CERTAIN = -750.0  # below this score, loss, slope and curvature all round to 0
ROUGHNESS = 1e-5  # what rounding can do to a long sum in single precision


class Objective(NamedTuple):
    """What defines `log_loss`: lam, and the `A` and `charge` of a `Design`.

    A 1 with score z has the same loss as a 0 with score -z. So the rows labelled 1
    are negated in A, every label becomes 0, and y drops out of the formulas. A
    negative score then means that the example is on its own side of the boundary.
    """

    A: Array
    charge: Array
    lam: float

    def at(self, theta: Array) -> "Point":
        """The scores, the cost and the gradient at theta."""
        kind = SweptPoint if self.A.size > MANY * LARGE else Point
        return kind(self, theta)

    def hessian(self, z: Array) -> Hessian:
        """The second derivatives of J, where the scores are z."""
        return self.factored(*self.bends(z))

    def bends(self, z: Array) -> tuple[Array, Array]:
        """The curvature of J along each score, and of the penalty along each weight."""
        return example_curvatures(z) / len(z), self.lam / len(z) * self.charge**2

    def factored(self, curvatures: Array, ridge: Array) -> Hessian:
        """The matrix Aᵀ diag(curvatures) A + diag(ridge)."""
        return from_squares(sum_of_squares(self.A, curvatures), ridge)


class QuickObjective(Objective):
    """The same cost. While `rough` is set, its Hessian has 7 digits and not 16.

    That is up to twice as fast. The gradient keeps all its digits, and it alone
    decides where the minimum is. `rough` is unset for good when 7 are too few.
    """

    rough = False

    def factored(self, curvatures: Array, ridge: Array) -> Hessian:
        if self.rough:
            with suppress(np.linalg.LinAlgError):
                squares = sum_of_squares(self.A, curvatures, np.float32)
                hessian = from_squares(squares, ridge)
                error = ROUGHNESS * hessian.condition()
                if error < 0.03 and hessian.diagonal.min() > 1e-25:  # no underflow
                    return hessian._replace(error=error)
            self.rough = False
        return super().factored(curvatures, ridge)


class CarefulObjective(Objective):
    """The same cost, with a Hessian that is slower to compute and more accurate."""

    def factored(self, curvatures: Array, ridge: Array) -> Hessian:
        return from_triangle(triangle(self.A, curvatures), ridge)


class Point:
    """One theta and its scores z. The rest is worked out only when it is needed."""

    def __init__(self, objective: Objective, theta: Array) -> None:
        self.objective, self.theta = objective, theta
        self.z: Array = np.maximum(objective.A @ theta, CERTAIN)

    @cached_property
    def cost(self) -> float:
        """J at theta."""
        A, charge, lam = self.objective
        loss = float(example_losses(self.z, 0).sum()) / len(A)
        return loss + penalty(charge * self.theta, lam, len(A))

    @cached_property
    def gradient(self) -> Array:
        """The slope of J along each entry of theta."""
        A, charge, lam = self.objective
        return chain_rule(A, sigmoid(self.z), charge * charge * self.theta, lam)[0]


class SweptPoint(Point):
    """A `Point` that reads a large A only once, for both its scores and its gradient.

    J is an average of the costs of the blocks of rows, each with its share of lam.
    """

    def __init__(self, objective: Objective, theta: Array) -> None:
        A, charge, lam = objective
        self.objective, self.theta = objective, theta
        self.z, self.gradient = np.empty(len(A)), np.zeros(len(theta))
        for rows in row_blocks(A, LARGE):
            share = len(A[rows]) / len(A)
            part = Point(Objective(A[rows], charge, lam * share), theta)
            self.z[rows] = part.z
            self.gradient += share * part.gradient
