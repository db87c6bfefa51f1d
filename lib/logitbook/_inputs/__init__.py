"""What a caller passes in is read and checked here, once for every public call.

tables: the names, index and column types of a DataFrame or the like
arrays: features and other numbers
labels: classes of any kind, and which of two is the 1
settings: single numbers, such as lam
data: the X and y of a fit
formulas: the whole argument list of each kind of formula
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
