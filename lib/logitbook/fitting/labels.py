"""The caller's two labels, whatever they are, turned into signs."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logitbook._inputs import Array, as_array, flattened
from logitbook.fitting.names import listed

Labels = NDArray[Any]


def with_classes(y: ArrayLike, m: int) -> tuple[Labels, Labels]:
    """y as a flat array with nothing missing, and its distinct labels in order."""
    labels = flattened(as_array(y, "y"), "y", m, "row")
    entries = labels
    if labels.dtype.kind in "US" and not isinstance(y, np.ndarray):
        entries = as_array(y, "y", dtype=object).ravel()  # or a NaN would become "nan"
    _refuse_missing(entries)
    try:
        classes = _distinct(entries).astype(labels.dtype)
    except TypeError:
        kinds = sorted({type(label).__name__ for label in entries})
        raise ValueError(
            f"y mixes labels that cannot be put in order: {listed(kinds)}."
        ) from None
    return labels, classes


def encoded(y: ArrayLike, m: int) -> tuple[Array, Labels]:
    """Each row's sign 1 - 2y, and the two labels. The larger one is y = 1."""
    labels, classes = with_classes(y, m)
    if len(classes) != 2:
        values = listed([repr(label) for label in classes.tolist()])
        raise ValueError(
            f"y must hold exactly two labels, but has {len(classes):,}: {values}. "
            "Logistic regression needs examples of both of two classes."
        )
    return 1 - 2.0 * (labels == classes[1]), classes


def _distinct(labels: Labels) -> Labels:
    if labels.dtype == object:  # sorting a whole column of objects is slow
        labels = np.fromiter(set(labels), dtype=object)
    return np.unique(labels)


def _refuse_missing(labels: Labels) -> None:
    if labels.dtype.kind in "fcmM":
        missing = ~np.isfinite(labels)
    elif labels.dtype == object:
        missing = np.array([_is_missing(label) for label in labels])
    else:
        return
    if missing.any():
        row = missing.argmax()
        raise ValueError(
            f"y has {labels[row]} at row {row}, which is not a label. "
            "Drop the rows whose label is missing."
        )


def _is_missing(label: Any) -> bool:
    """None, or a marker such as NaN that is not plainly equal to itself."""
    same = label == label
    return label is None or not (isinstance(same, bool | np.bool_) and same)
