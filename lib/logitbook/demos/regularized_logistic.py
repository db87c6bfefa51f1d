"""Chapter 11 and the welcome page: λ smooths a boundary, and then erases it."""

from typing import Any

from numpy.typing import ArrayLike

import logitbook as lb
from logitbook._inputs import Array
from logitbook.datasets import island
from logitbook.demos.machinery import Demo, Readout, Slider, demo
from logitbook.demos.parts.penalty import (
    LAMS,
    STOP_AFTER,
    Model,
    PenaltyPanels,
    PolynomialFits,
    judge,
)
from logitbook.demos.parts.samples import made_up, own_classification
from logitbook.demos.parts.verdicts import CLASSIFICATION
from logitbook.figures.fonts import text_width
from logitbook.figures.marks import plain_tick, plot_classes
from logitbook.figures.regions import Plane, add_boundary
from logitbook.figures.sheet import Sheet

DEGREES = range(1, 9)
NO_MINIMUM = "No minimum was found, so these depend on where the fit was stopped."


@demo
def regularized_logistic(
    X: ArrayLike | None = None, y: ArrayLike | None = None, *, positive: Any = None
) -> Demo:
    """Slide λ and the degree of a polynomial boundary.

    To use your own data, pass two features `X` and labels `y` with two values. A
    third of the rows are held out for validation, and the verdict compares each fit
    with predicting the base rate. `positive` is as for `fit_logistic`.
    """
    if X is None and y is None:
        sample = made_up(island, 100, 2, ["x₁", "x₂"])
    else:
        sample = own_classification(X, y, positive)
    fits = {d: PolynomialFits(sample, d, _fit_all, CLASSIFICATION) for d in DEGREES}
    states = judge(CLASSIFICATION, sample, fits)

    sheet = Sheet(
        "A decision boundary over two classes, with the log loss against λ and the "
        "weights. As λ grows the boundary goes from contorted, to smooth, to gone."
    )
    data, errors, weights = sheet.one_beside_two()
    data.set(xlabel=sample.axes[0], ylabel=sample.axes[1])
    plot_classes(data, *sample.shown(), sample.classes)
    data.locator_params(nbins=5)
    # Named outright, because matplotlib drops labels that start with an underscore.
    data.legend(
        data.lines,
        sample.classes,
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=2 if text_width("".join(sample.classes)) < 130 else 1,
        borderaxespad=0,
    )
    plane, boundary = Plane(data, size=80), add_boundary(data, animated=True)
    grids = {degree: fit.features(plane.points) for degree, fit in fits.items()}
    errors.set_yscale("symlog", linthresh=1, linscale=4)  # squeezed above 1
    errors.yaxis.set_major_formatter(plain_tick)
    errors.set(ylabel="log loss", ylim=(0, 100), yticks=[0, 0.5, 1, 100])
    panels = PenaltyPanels(errors, weights)

    def update(lam: float, degree: int) -> Readout:
        fit, stop = fits[degree], LAMS.index(lam)
        model = fit.models[stop]
        boundary.set_path(plane.region(lb.scores(grids[degree], model.w, model.b)))
        numbers = f"Log loss: {panels.show(fit, stop)}"
        if isinstance(model, lb.Descent):
            numbers += f" {NO_MINIMUM}"
        return Readout(states[degree, lam], numbers)

    controls = [Slider("λ", LAMS, start=0.0001), Slider("degree", DEGREES, start=8)]
    return Demo(sheet, controls, update)


def _fit_all(X: Array, y: Array) -> list[Model]:
    penalized = lb.logistic_path(X, y, LAMS[1:])
    try:
        return [lb.fit_logistic(X, y), *penalized]
    except (lb.SeparationError, lb.ConvergenceError):
        return [lb.newton_method(X, y, steps=STOP_AFTER), *penalized]
