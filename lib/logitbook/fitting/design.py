"""The table that a solver works on: a column of ones, then the centred features."""

from dataclasses import dataclass

import numpy as np

from logitbook._inputs import Array
from logitbook.equations.features import MOST_FEATURES, Scaling, fit_scaling
from logitbook.fitting.blocks import LARGE, blocks, column_blocks

WIDE = 100  # columns, from which a Hessian costs as much as a dozen gradients


@dataclass(frozen=True, eq=False)
class Design:
    """A private copy of the features, and the way back to the caller's units.

    Attributes
    ----------
    A : shape (m, k)
        One row per example, multiplied by that example's sign. The solver's
        parameters are one vector theta, intercept first, and its scores are A @ theta.
    charge : shape (k,)
        The weights that the penalty sees are charge * theta. The intercept's is 0.
    scaling : Scaling
        What each feature was shifted and divided by.
    mix : shape (n + 1, k), or None
        If the columns were then rotated, the matrix that did it.
    dependent : column numbers
        The features that the rotation found to be combinations of the others.
    blur : number
        How far a unit weight on such a combination could still move the scores. It is
        0 for exact repeats.
    """

    A: Array
    charge: Array
    scaling: Scaling
    mix: Array | None = None
    dependent: tuple[int, ...] = ()
    blur: float = 0

    def original_units(self, theta: Array) -> tuple[Array, float]:
        """The (w, b) that gives theta's scores on the caller's features."""
        if self.mix is not None:
            theta = self.mix @ theta
        return self.scaling.original_units(theta[1:], theta[0])


def centred_design(X: Array, signs: Array, standardize: bool) -> Design:
    """Centre X, so that a large offset such as a timestamp's costs no digits."""
    m, n = X.shape
    if min(m, n) > MOST_FEATURES:
        raise ValueError(
            f"X has {m:,} rows and {n:,} columns, and a fit needs one of the two to "
            f"be at most {MOST_FEATURES:,}. Use fewer columns."
        )
    centre, spread = middle(sample_of(X)), np.ones(n)
    A = np.empty((m, n + 1), order="C" if n >= WIDE else "F")
    features = A[:, 1:]
    for rows in blocks(m, 1 + LARGE // (n + 1)):  # in place, so they can be large
        block = A[rows]
        block[:, 0], block[:, 1:] = 1, X[rows]
        block[:, 1:] -= centre
        block *= signs[rows, None]
    if standardize:
        for columns in column_blocks(features):
            unsigned = np.multiply(features[:, columns], A[:, :1], order="F")
            spread[columns] = fit_scaling(unsigned).spread
        features /= spread
    charge = np.ones(n + 1)
    charge[0] = 0
    return Design(A, charge, Scaling(centre, spread))


def sample_of(X: Array) -> Array:
    """Evenly spaced rows: about 64, or about one per column if that is more."""
    m, n = X.shape
    return X[:: 1 + m // max(64, n)]


def middle(X: Array) -> Array:
    """A median of each column. Unlike the mean, one far point cannot drag it away."""
    return np.sort(X, axis=0)[len(X) // 2]


def typical_sizes(A: Array) -> Array:
    """The median size of each column's entries, zeros apart. 1 if all are zero."""
    m, sizes = len(A), []
    for columns in column_blocks(A):
        ordered = np.sort(abs(A[:, columns].T))
        halfway = (np.sum(ordered == 0, axis=1) + m) // 2
        sizes.extend(ordered[np.arange(len(ordered)), halfway.clip(max=m - 1)])
    return np.where(np.equal(sizes, 0), 1.0, sizes)
