"""The bootstrap: imitate fresh data by drawing from the data that we have."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import Array
from logitbook._inputs.data import two_class_data
from logitbook._inputs.labels import Labels, as_groups
from logitbook._inputs.settings import as_count, as_lam
from logitbook._inputs.tables import Names
from logitbook.fitting.lasso import fits_for
from logitbook.fitting.results import classes_in_words
from logitbook.fitting.tables import Table, Tabulated, Terms, terms_of
from logitbook.solver.errors import SeparationError, warn_of

MOST_RESAMPLES = 100_000
PERCENTILES = {"2.5%": 2.5, "median": 50, "97.5%": 97.5}


@dataclass(repr=False, eq=False)
class Bootstrap(Tabulated):
    """The result of `bootstrap`. It prints as a table.

    Attributes
    ----------
    ws, bs : shapes (k, n) and (k,)
        The weights and the intercept of each of the k resamples with a finite fit.
    separated : whole number
        How many had none, because their classes were separated or one was absent.
    names, classes
        As in a `LogisticFit`.
    """

    ws: Array
    bs: Array
    separated: int
    names: Names
    classes: Labels

    @property
    def terms(self) -> Terms:
        """Each term's median over the resamples, and the ends of its middle 95%."""
        draws = np.column_stack([self.bs, self.ws])
        if not len(draws):
            draws = np.full((1, draws.shape[1]), np.nan)
        columns = {k: np.percentile(draws, q, axis=0) for k, q in PERCENTILES.items()}
        return terms_of(self.names, columns)

    def _table(self) -> Table:
        counts = f"Bootstrap of {len(self.bs) + self.separated:,} resamples"
        if self.separated:
            counts += f", less {self.separated:,} with no finite fit"
        caption = [counts, classes_in_words(self.classes)]
        return self.terms._table()._replace(caption=caption)


def bootstrap(
    X: ArrayLike,
    y: ArrayLike,
    *,
    resamples: int = 1000,
    seed: int = 0,
    lam: float = 0,
    standardize: bool = False,
    penalty: str = "ridge",
    positive: Any = None,
    groups: ArrayLike | None = None,
) -> Bootstrap:
    """Draw m of the m rows at random, allowing repeats, and refit. Do it many times.

    Parameters
    ----------
    X, y, lam, standardize, positive
        As for `fit_logistic`. Pass those of the fit that you are asking about. Each
        resample is standardized by its own spreads.
    resamples : from 1 to 100,000
        How many times to draw.
    seed : whole number
        The same seed gives the same draws.
    penalty, groups
        As for `cross_validate`. Whole groups are drawn, in place of rows.

    Returns
    -------
    Bootstrap

    Raises
    ------
    ConvergenceError
        If rounding hides the minimum of a resample.

    Warns
    -----
    DependentColumnsWarning
        Once, if lam is 0 and the weights of some resamples are not unique.
    """
    data, lam, fits = two_class_data(X, y, positive), as_lam(lam), fits_for(penalty)
    resamples = as_count(resamples, "resamples", least=1, most=MOST_RESAMPLES)
    rng = np.random.default_rng(as_count(seed, "seed", least=0))
    group_of = as_groups(groups, X, y)
    count = group_of.max() + 1
    thetas, repeats = [], []
    for _ in range(resamples):
        times = np.bincount(rng.integers(count, size=count), minlength=count)
        resample = data.rows(np.repeat(np.arange(len(group_of)), times[group_of]))
        if resample.y.any() and not resample.y.all():
            with suppress(SeparationError):
                (fit,) = fits(resample, [lam], standardize)
                thetas.append(np.append(fit.b, fit.w))
                if fit._dependence:
                    repeats.append(fit._dependence)
    if repeats:
        warn_of(
            f"In {len(repeats):,} of {resamples:,} resamples a column was constant or "
            f"repeated others, as a very rare one can be. The first: {repeats[0]}"
        )
    draws = np.reshape(thetas, (len(thetas), 1 + data.X.shape[1]))
    separated = resamples - len(draws)
    return Bootstrap(draws[:, 1:], draws[:, 0], separated, data.names, data.classes)
