"""New features from old: powers and products."""

from itertools import combinations_with_replacement
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from logitbook._inputs import Array
from logitbook._inputs.arrays import as_features
from logitbook._inputs.settings import as_degree


def polynomial_features(X: ArrayLike, degree: int) -> Array:
    """Every product of up to `degree` features, lowest degree first.

    Two features at degree 2 give x1, x2, x1², x1·x2, x2². There is no constant
    column, because b plays that part. A result of more than 10,000 columns or
    500 million values is refused.
    """
    X = as_features(X)
    features = X.T.copy()  # one row for each
    products = (
        prod(factors)
        for count in range(1, as_degree(degree, X) + 1)
        for factors in combinations_with_replacement(features, count)
    )
    return np.fromiter(products, dtype=(float, (len(X),))).T
