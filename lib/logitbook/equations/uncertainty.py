"""How far a score that was measured on a few examples may be from the truth."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import Array
from logitbook._inputs.formulas import as_sample


class Estimate(NamedTuple):
    """A number, and how sure it is. `f"{estimate:.2f}"` gives "0.08 ± 0.03".

    Attributes
    ----------
    value : number
    standard_error : 0 or more
        How much the value would typically change on a fresh sample of the same size.
    """

    value: float
    standard_error: float

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ± {self.standard_error:{spec}}"


def estimate_mean(values: ArrayLike) -> Estimate:
    """The mean of independent values, such as losses, with its standard error.

    That is their standard deviation over √m. As is usual for a sample, the standard
    deviation divides by m - 1.

    With plenty of values, the truth is within two standard errors about 95% of the
    time. The rule is too hopeful when a handful of values make up most of the total.
    """
    values = as_sample(values)
    return Estimate(float(np.mean(values)), float(standard_error_of_mean(values)))


def standard_error_of_mean(values: Array) -> Array:
    """The standard deviation over √m, of one sample or of each row of several."""
    return np.std(values, axis=-1, ddof=1) / np.sqrt(values.shape[-1])
