"""Chapter 15: the risk of O-ring damage at any temperature, and how sure we are."""

import numpy as np

from logitbook import fit_logistic, probability_band, profile_intervals, sigmoid
from logitbook.datasets import challenger
from logitbook.demos.machinery import Demo, Readout, Slider, demo
from logitbook.figures.marks import GUIDE, HERE, plot_classes
from logitbook.figures.sheet import Sheet
from logitbook.figures.style import FAINT, GREEN, INK, PURPLE


@demo
def launch_temperature() -> Demo:
    """Slide the temperature, and read the probability and its 95% intervals."""
    x, y = challenger()
    fit = fit_logistic(x, y)
    sheet = Sheet(
        "The probability of O-ring damage against temperature, in a band of "
        "uncertainty. At 31°F the curve is near 1, and the band starts at 0.8. The "
        "dashed Wald band reaches down to a half."
    )
    (ax,) = sheet.row(1, 3.1)
    grid = np.arange(28, 86)
    ax.set(xlabel="launch temperature (°F)", ylabel="probability of damage")
    ax.set(xlim=grid[[0, -1]], ylim=(-0.06, 1.06), xticks=[31, 40, 53, 60, 70, 80])
    # Measured from any temperature, the intercept is the score there.
    profile = sigmoid([profile_intervals(x - degrees, y)[0] for degrees in grid])
    wald = np.column_stack(probability_band(fit, grid))
    ax.fill_between(grid, *profile.T, color=FAINT, alpha=0.7, lw=0, label="profile")
    ax.plot(grid, wald, "--", color=PURPLE, lw=1)[0].set_label("Wald")
    ax.plot(grid, fit.probability(grid), color=INK)
    ax.axvline(x.min(), **GUIDE, label="coldest flight")
    plot_classes(ax, x, y, ("no damage", "damage"))
    ax.legend(loc="lower left")
    (bar,) = ax.plot([], [], "_-", color=GREEN, ms=9, mew=1.8, zorder=4, animated=True)
    (here,) = ax.plot([], [], **HERE, animated=True)

    def update(degrees: float) -> Readout:
        (p,), stop = fit.probability([degrees]), np.searchsorted(grid, degrees)
        low, high = profile[stop]
        bar.set_data([degrees, degrees], [low, high])
        here.set_data([degrees], [p])
        gap = max(x.min() - degrees, degrees - x.max())
        return Readout(
            f"Extrapolating: {gap:.0f}°F beyond any flight."
            if gap > 0
            else "Within the range of the flights.",
            f"p = {p:.4f}, with a 95% profile interval from {low:.2f} to {high:.2f}. "
            f"Wald's is from {wald[stop, 0]:.2f} to {wald[stop, 1]:.2f}.",
        )

    launch = Slider("launch", range(30, 85), 70, lambda degrees: f"{degrees}°F")
    return Demo(sheet, [launch], update)
