"""The caller's X and y, read once for every fit."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logitbook._inputs import Array, Flags, Indices
from logitbook._inputs.arrays import as_features, as_vector, without_extremes
from logitbook._inputs.labels import Labels, as_labels, labels_in_words, place_of
from logitbook._inputs.tables import Names, column_names


class Data(NamedTuple):
    """Examples that are ready to fit, and what the caller calls things.

    Attributes
    ----------
    X : shape (m, n)
        The features, as floats.
    y : shape (m,), or (m, K)
        True for each 1. Or the number to predict. Or a one-hot row for K classes.
    names : tuple, or None
        The names of the columns.
    classes : shape (2,), (0,) or (K,)
        The labels that y stands for.
    """

    X: Array
    y: NDArray[Any]
    names: Names
    classes: Labels

    def rows(self, chosen: Flags | Indices) -> "Data":
        """Some of the examples."""
        return self._replace(X=self.X[chosen], y=self.y[chosen])


def two_class_data(X: ArrayLike, y: ArrayLike, positive: Any) -> Data:
    """Features with any two labels."""
    features = without_extremes(as_features(X), X, "X")
    labels, classes = as_labels(y, "y", X)
    if len(classes) != 2:
        raise ValueError(
            f"y must hold exactly two labels, but has {len(classes):,}: "
            f"{labels_in_words(classes)}. Logistic regression needs examples of both "
            "of two classes."
        )
    if positive is not None and place_of(positive, classes) == 0:
        classes = classes[::-1]
    return Data(features, labels == classes[1], column_names(X), classes)


def many_class_data(X: ArrayLike, y: ArrayLike, most: int) -> Data:
    """Features with from two to `most` labels."""
    features = without_extremes(as_features(X), X, "X")
    labels, classes = as_labels(y, "y", X)
    if len(classes) == 1:
        raise ValueError(
            f"y must hold two or more labels, but has only {classes.tolist()[0]!r}."
        )
    if len(classes) > most:
        raise ValueError(
            f"y has {len(classes):,} different labels, past the limit of {most}. If "
            "they are measurements and not classes, use fit_linear."
        )
    return Data(features, labels[:, None] == classes, column_names(X), classes)


def numeric_data(X: ArrayLike, y: ArrayLike) -> Data:
    """Features with a number to predict."""
    features = without_extremes(as_features(X), X, "X")
    values = without_extremes(as_vector(y, "y", X), y, "y")
    return Data(features, values, column_names(X), np.empty(0))
