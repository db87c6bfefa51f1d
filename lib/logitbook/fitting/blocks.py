"""Work on a large table a block of rows at a time.

It is then never copied whole, and each block stays in the processor's cache.
"""

import numpy as np
from numpy.typing import DTypeLike

from logitbook._inputs import Array

SMALL, LARGE = 2**14, 2**18  # the fewest and the most values in a block
MANY = 6  # blocks to a table, so that a copy of one is little memory beside the whole


def blocks(count: int, size: int) -> list[slice]:
    """Cut `count` places into runs of `size`."""
    return [slice(first, first + size) for first in range(0, count, size)]


def row_blocks(A: Array, most: int = SMALL) -> list[slice]:
    """Cut the rows of A into blocks, each at least as tall as it is wide."""
    m, n = A.shape
    size = min(max(SMALL, m * n // MANY), most)
    return blocks(m, max(n, size // (n + 1)))


def sum_of_squares(A: Array, weights: Array, precision: DTypeLike = float) -> Array:
    """The matrix Aᵀ diag(weights) A."""
    roots = np.sqrt(weights).astype(precision, copy=False)[:, None]
    if A.size <= SMALL:
        return _squared(A * roots)
    total = np.zeros((A.shape[1],) * 2)
    for rows in row_blocks(A, LARGE):
        total += _squared(np.multiply(A[rows], roots[rows], dtype=precision))
    return total


def _squared(B: Array) -> Array:
    return B.T @ B


def triangle(A: Array, weights: Array) -> Array:
    """The upper triangle R for which RᵀR is `sum_of_squares`.

    Nothing is squared on the way, so this is slower and loses half as many digits.
    """
    roots = np.sqrt(weights)[:, None]
    R = np.empty((0, A.shape[1]))
    for rows in row_blocks(A):
        R = np.asarray(np.linalg.qr(np.vstack([R, A[rows] * roots[rows]]), mode="r"))
    return R
