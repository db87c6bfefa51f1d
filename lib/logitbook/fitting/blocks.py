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


def column_blocks(A: Array) -> list[slice]:
    """Cut the columns of A into small blocks, for work that needs a whole column."""
    m, n = A.shape
    return blocks(n, 1 + SMALL // m)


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
    A tall A is halved, again and again. Adding its blocks to one growing R would pile
    up rounding errors, until columns that repeat no longer seemed to.
    """
    m, n = A.shape
    if m <= max(3 * n, min(SMALL // n, 500)):
        rows = A * np.sqrt(weights)[:, None]
    else:
        halves = blocks(m, (m + 1) // 2)
        rows = np.vstack([triangle(A[half], weights[half]) for half in halves])
    return np.asarray(np.linalg.qr(rows, mode="r"))
