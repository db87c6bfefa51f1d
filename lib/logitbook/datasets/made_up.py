"""Made-up data: tiny tables, and seeded generators whose truth is known."""

import numpy as np

from logitbook._inputs import Array
from logitbook.equations.model import sigmoid

WAVE_NOISE = 0.25


def five_students() -> tuple[Array, Array]:
    """Hours of study above or below the class average, and 1 for a pass."""
    return np.array([-2.0, -1, 1, 2, 3]), np.array([0.0, 1, 0, 1, 1])


def keen_student(hours: float) -> tuple[Array, Array]:
    """Ten students who studied 1 to 10 hours, and one more who passed with `hours`."""
    x = np.append(np.arange(1.0, 11), hours)
    return x, np.array([0.0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1])


def coin_flips(m: int, seed: int = 1) -> Array:
    """m flips of a bent coin, which lands heads (1) with probability 0.7."""
    return (np.random.default_rng(seed).random(m) < 0.7).astype(float)


def clean_split() -> tuple[Array, Array]:
    """Six points that a threshold separates: 0s below x = 4, and 1s above it."""
    return np.array([1.0, 2, 3, 5, 6, 7]), np.array([0.0, 0, 0, 1, 1, 1])


def two_valleys() -> tuple[Array, Array]:
    """Twelve points on which squared error behind a sigmoid has two minima."""
    x = np.array([-20.0, -18, -16, -2, -1, -1, 1, 1, 2, 16, 18, 20])
    return x, np.array([0.0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 1])


def wave_truth(x: Array) -> Array:
    """The curve that `wave` adds its noise to."""
    return np.sin(np.pi * x)


def wave(m: int, seed: int = 0) -> tuple[Array, Array]:
    """m noisy points on a sine wave, one in each of m equal slices of -1 < x < 1."""
    rng = np.random.default_rng(seed)
    x = (np.arange(m) + rng.random(m)) / m * 2 - 1
    return x, wave_truth(x) + WAVE_NOISE * rng.standard_normal(m)


def island_truth(X: Array) -> Array:
    """The probability of a 1 at each row of X: above a half inside a circle."""
    return sigmoid(6 * (0.55 - np.sum(X**2, axis=1)))


def island(m: int, seed: int = 0) -> tuple[Array, Array]:
    """m points in a square: mostly 1s in a round island, and 0s around it."""
    draws = np.random.default_rng(seed).random((m, 3))
    X = draws[:, :2] * 2 - 1
    return X, (draws[:, 2] < island_truth(X)).astype(float)
