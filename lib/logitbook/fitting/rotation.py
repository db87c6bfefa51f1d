"""Turn nearly dependent columns into perpendicular ones, and drop what is repeated.

A rotation keeps lengths, so it changes neither the penalty nor the minimum. It only
changes how many digits are lost on the way there. The directions come from `spans`.
"""

import warnings

import numpy as np

from logitbook._inputs import Array
from logitbook.fitting.blocks import row_blocks, triangle
from logitbook.fitting.design import (
    Design,
    centred_design,
    middle,
    sample_of,
    typical_sizes,
)
from logitbook.fitting.far_rows import drawn_in, swamped
from logitbook.fitting.names import Names, columns_in_words
from logitbook.fitting.newton import ConvergenceError
from logitbook.fitting.spans import (
    DEPENDENT,
    column_lengths,
    dependent_columns,
    orthonormal,
    without_repeats,
)


class DependentColumnsWarning(UserWarning):
    """Some columns repeat others, so many weights give the same best fit."""


def report_dependence(
    design: Design, names: Names, lam: float, stacklevel: int
) -> None:
    """Speak up if the fit has left out a combination of the columns, and it matters.

    With a penalty it matters only if the combination was not an exact repeat, and is
    so large that the penalty would not have set its weight to 0 anyway.
    """
    if 0 < np.sqrt(lam / len(design.A)) <= 1e4 * design.blur:
        raise ConvergenceError(
            f"At lam={lam:g}, rounding hides the minimum: "
            f"{columns_in_words(design.dependent, names)} are huge and very nearly "
            "dependent. Use standardize=True, centre a feature before taking powers, "
            "or remove codes for missing data."
        )
    if design.dependent and lam == 0:
        warnings.warn(
            f"{dependence(design, names)} Up to rounding, other weights would give the "
            "same predictions. Remove what is repeated, or add a penalty.",
            DependentColumnsWarning,
            stacklevel=stacklevel + 1,
        )


def dependence(design: Design, names: Names) -> str:
    """A sentence that names the dependent columns."""
    columns = columns_in_words(design.dependent, names)
    if len(design.dependent) == 1:
        return f"In X, {columns} is constant, so it repeats the intercept."
    return f"In X, {columns} are linearly dependent, counting the intercept."


def rotated_design(
    X: Array, signs: Array, standardize: bool, penalized: bool
) -> Design:
    """A design with one column for each direction in which the rows of X vary."""
    centred = centred_design(X, signs, standardize)
    A, scaling, m = centred.A, centred.scaling, len(X)
    R = triangle(A, np.full(m, 1 / m))[1:, 1:]  # RᵀR is the features' covariance
    if not np.isfinite(R).all():
        raise ValueError("X has values too large to subtract. Rescale its columns.")

    # One far row would make all the columns look alike, so here it is drawn in.
    typical = typical_sizes(A)
    shrink = drawn_in(A, typical)
    level = R if shrink.min() == 1 else triangle(A, shrink**2 / m)[1:, 1:]

    # A column is rounded in proportion to its offset as well as to its spread.
    spread = column_lengths(level)
    size = np.where(spread > 0, spread + np.abs(scaling.mean / scaling.spread) / 100, 1)
    _, strengths, directions = np.linalg.svd(level / size, full_matrices=False)
    rank = int(np.count_nonzero(strengths > DEPENDENT))
    directions[:rank, spread == 0] = 0

    # With a penalty, the rotation has to be in the units that the penalty measures.
    units = np.ones(len(size)) if penalized else typical[1:]
    V = without_repeats(strengths, directions, rank, size / units) / units[:, None]
    V = V @ orthonormal((R @ V).T)
    lengths = column_lengths(R @ V)  # a far row can round some of these to 0
    charge = 1 / lengths.clip(min=1 if penalized else column_lengths(level @ V))
    V *= charge
    sample = sample_of(A)  # its first column holds the signs
    offset = middle(sample[:, 1:] * sample[:, :1] @ V)
    mix = np.block([[np.ones((1, 1)), -offset[None]], [np.zeros((len(V), 1)), V]])
    for rows in row_blocks(A):
        A[rows, : rank + 1] = A[rows] @ mix
    dependent = dependent_columns(strengths, directions, rank)
    # Exact repeats stand well apart from what is kept. High powers fade out gradually.
    fading = strengths[:rank].min(initial=1) < 1e3 * DEPENDENT
    if penalized and not fading:  # only a penalized fit asks about the blur
        fading = any(swamped(X[:, j], size[j] * scaling.spread[j]) for j in dependent)
    blur = fading * DEPENDENT * size[list(dependent)].max(initial=0)
    return Design(A[:, : rank + 1], np.append(0, charge), scaling, mix, dependent, blur)
