"""More than two classes: a score for each, and the softmax for the sigmoid."""

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import Array
from logitbook._inputs.formulas import as_class_scores, checked_softmax
from logitbook.equations.costs import penalty


def softmax(Z: ArrayLike) -> Array:
    """Turn each row of scores into probabilities that add up to 1."""
    Z = as_class_scores(Z)
    powers = np.exp(Z - Z.max(axis=-1, keepdims=True))  # at most 1, so no overflow
    return powers / powers.sum(axis=-1, keepdims=True)


def softmax_loss(
    X: ArrayLike, y: ArrayLike, W: ArrayLike, b: ArrayLike, lam: float = 0
) -> float:
    """The cost J of softmax regression: the mean cross-entropy, plus the penalty.

    Parameters
    ----------
    X : shape (m, n)
        The features. A flat list is m examples of one feature.
    y : shape (m,)
        The class of each example, numbered from 0 to K - 1.
    W, b : shapes (n, K) and (K,)
        A column of weights, and an intercept, for each class.
    lam : 0 or more
        The strength λ of the penalty, λ / 2m times the sum of the squared weights.
    """
    X, Y, W, b, lam = checked_softmax(X, y, W, b, lam)  # Y is y, one-hot
    Z = X @ W + b
    leads = Z - Z[Y][:, None]  # how far each score is above the true class's
    losses = np.logaddexp.reduce(leads, axis=1)  # the log of the sum of e^lead
    return float(np.mean(losses)) + penalty(W, lam, len(X))


def softmax_gradient(
    X: ArrayLike, y: ArrayLike, W: ArrayLike, b: ArrayLike, lam: float = 0
) -> tuple[Array, Array]:
    """The gradient (dW, db) of `softmax_loss`, with the shapes of W and b."""
    X, Y, W, b, lam = checked_softmax(X, y, W, b, lam)  # Y is y, one-hot
    m = len(X)
    errors = softmax(X @ W + b) - Y
    return X.T @ errors / m + lam / m * W, errors.mean(axis=0)
