"""Names for NumPy's array types. The engine itself does not import this."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
"""In a browser NumPy’s usual integer has 32 bits, so ask for 64 wherever products may need them."""
Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
