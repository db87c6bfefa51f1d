"""A Hessian, factored once so that each solve with it is cheap."""

from typing import NamedTuple

import numpy as np
import scipy

from logitbook._inputs import Array

FLAT = 1e-280  # a curvature this small is about to underflow


class Hessian(NamedTuple):
    """A matrix H, held as its diagonal and the upper triangle R with RᵀR = H.

    R is built from a diagonal raised by its own rounding error, so that it exists even
    where H is singular. `condition` then tells the caller not to trust it.
    """

    R: Array
    diagonal: Array
    error: float = 0  # the share by which a solve may be off, if H was computed roughly

    def solve(self, gradient: Array) -> Array:
        """The vector that H turns into `gradient`."""
        return scipy.linalg.lapack.dpotrs(self.R, gradient)[0]

    def condition(self) -> float:
        """About how much a solve magnifies rounding, whatever the columns' units."""
        if not self.diagonal.min() > FLAT * 1e10:
            return np.inf
        inverse = scipy.linalg.lapack.dpocon(self.R / np.sqrt(self.diagonal), 1)[0]
        return 1 / inverse if inverse > 0 else np.inf


def from_squares(squares: Array, ridge: Array) -> Hessian:
    """Factor squares + diag(ridge), by Cholesky's method. `squares` is overwritten."""
    n = len(squares)
    diagonal = squares.diagonal() + ridge
    squares.flat[:: n + 1] = diagonal * (1 + (n + 8) * 5e-16) + FLAT
    return Hessian(np.asarray(np.linalg.cholesky(squares).T), diagonal)


def from_triangle(R: Array, ridge: Array) -> Hessian:
    """Factor RᵀR + diag(ridge) without forming it, which keeps twice the digits."""
    diagonal = np.sum(R * R, axis=0) + ridge
    stacked = np.vstack([R, np.diag(np.sqrt(ridge + diagonal * 1e-30 + FLAT))])
    return Hessian(np.asarray(np.linalg.qr(stacked, mode="r")), diagonal)
