"""The code exercises of chapters 9 to 12, and their known mistakes."""

import numpy as np

from logitbook import (
    fit_linear,
    fit_logistic,
    fit_scaling,
    gradient_descent,
    log_loss,
    log_loss_gradient,
    penalty,
    polynomial_features,
    scores,
    sigmoid,
    squared_error,
)
from logitbook._inputs import Array
from logitbook.datasets import wave
from logitbook.exercises.exercise import MODELS, Case, Exercise, Function, cases
from logitbook.exercises.minimization import WRONG_GRADIENTS, Pair

PENALIZED_B = "The intercept b is being penalized. Only the weights are."
NO_M = "The penalty's 1/m is missing."
LAMS = [1.0, 0.5, 3.0]


def _validation_error(x: Array, y: Array, x_val: Array, y_val: Array, d: int) -> float:
    fit = fit_linear(polynomial_features(x, d), y)
    return squared_error(polynomial_features(x_val, d), y_val, fit.w, fit.b)


def _waves(m: int, degree: int) -> Case:
    arrays = np.round([*wave(m, seed=1), *wave(m, seed=2)], 2)
    return dict(zip(["x", "y", "x_val", "y_val"], arrays, strict=True), degree=degree)


def _pulled(pull: Function) -> Function:
    """The plain gradient, plus what `pull` makes of (w, b, lam, m)."""

    def gradient(X: Array, y: Array, w: Array, b: float, lam: float) -> Pair:
        (dw, db), (on_w, on_b) = log_loss_gradient(X, y, w, b), pull(w, b, lam, len(X))
        return dw + on_w, db + on_b

    return gradient


def _classify(X: Array, y: Array, X_new: Array, lam: float) -> Array:
    return fit_logistic(X, y, lam, standardize=True).probability(X_new)


def _scaled_apart(X: Array, y: Array, X_new: Array, lam: float) -> Array:
    X, X_new = (fit_scaling(rows).apply(rows) for rows in (X, X_new))
    return _classify(X, y, X_new, lam)


def _classify_by(pull: Function) -> Function:
    """The exercise's own recipe, with `pull` in place of the penalty's slope."""

    def classify(X: Array, y: Array, X_new: Array, lam: float) -> Array:
        scaling = fit_scaling(X)
        data = scaling.apply(X), y
        end = gradient_descent(
            log_loss, _pulled(pull), *data, alpha=1, steps=2000, lam=lam
        )
        return sigmoid(scores(scaling.apply(X_new), end.w, end.b))

    return classify


EXERCISES = {
    "my_validation_error": Exercise(
        _validation_error,
        [_waves(4, 1), _waves(8, 3), _waves(12, 5)],
        {
            "That is the training error. Measure on x_val and y_val.": (
                lambda x, y, x_val, y_val, d: _validation_error(x, y, x, y, d)
            ),
            "That fits to the validation set, which must stay out of the fit.": (
                lambda x, y, u, v, d: _validation_error(u, v, u, v, d)
            ),
            "That is twice too large: the factor 1/2 is missing.": (
                lambda x, y, u, v, d: 2 * _validation_error(x, y, u, v, d)
            ),
            "That fits a straight line, whatever the degree.": (
                lambda x, y, x_val, y_val, d: _validation_error(x, y, x_val, y_val, 1)
            ),
        },
    ),
    "my_penalty": Exercise(
        lambda w, b, lam, m: penalty(w, lam, m),
        cases("w b", lam=LAMS, m=[5, 10, 20]),
        {
            PENALIZED_B: lambda w, b, lam, m: penalty(np.append(w, b), lam, m),
            NO_M: lambda w, b, lam, m: penalty(w, lam, 1),
            "That is twice too large: divide by 2m, not m.": (
                lambda w, b, lam, m: penalty(w, 2 * lam, m)
            ),
            "lam / 2 * m multiplies by m. Put brackets round 2 * m.": (
                lambda w, b, lam, m: penalty(w, lam * m, 1)
            ),
            "That squares the sum. Square each weight, and then add.": (
                lambda w, b, lam, m: penalty(w.sum(), lam, m)
            ),
        },
    ),
    "my_penalized_gradient": Exercise(
        log_loss_gradient,
        cases("X y w b", lam=LAMS),
        WRONG_GRADIENTS
        | {
            PENALIZED_B: _pulled(lambda w, b, lam, m: (lam / m * w, lam / m * b)),
            NO_M: _pulled(lambda w, b, lam, m: (lam * w, 0)),
            "The penalty's slope is missing.": _pulled(lambda w, b, lam, m: (0, 0)),
            "The penalty's 2 cancels in its slope, which is lam / m * w.": (
                _pulled(lambda w, b, lam, m: (lam / (2 * m) * w, 0))
            ),
            "The penalty's sign is flipped, so it would push the weights out.": (
                _pulled(lambda w, b, lam, m: (-lam / m * w, 0))
            ),
        },
    ),
    "my_classifier": Exercise(
        _classify,
        cases("X y", X_new=[model["X"][:3] + 0.5 for model in MODELS], lam=LAMS),
        {
            "The features were not standardized, so the penalty depends on units.": (
                lambda X, y, X_new, lam: fit_logistic(X, y, lam).probability(X_new)
            ),
            "X_new was scaled by its own mean and spread. Use those of X.": (
                _scaled_apart
            ),
            "X_new was not scaled. It needs the same scaling as X.": (
                lambda X, y, X_new, lam: _classify(
                    fit_scaling(X).apply(X), y, X_new, lam
                )
            ),
            PENALIZED_B: _classify_by(lambda w, b, lam, m: (lam / m * w, lam / m * b)),
            "The penalty is missing.": _classify_by(lambda w, b, lam, m: (0, 0)),
            "Those are labels. Return the probabilities.": (
                lambda *given: _classify(*given) >= 0.5
            ),
            "Those are the probabilities of a 0, not of a 1.": (
                lambda *given: 1 - _classify(*given)
            ),
            "The spread is not that of np.std, which divides by m and not m - 1.": (
                lambda X, y, new, lam: _classify(X, y, new, lam * len(X) / (len(X) - 1))
            ),
        },
        tolerance=1e-4,
    ),
}
