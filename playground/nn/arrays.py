"""The one array type of the engine, and constants that are quick to calculate with."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]

# On arrays as small as ours, converting a Python number takes NumPy as long as the sum itself.
ZERO, HALF, ONE = np.array(0.0), np.array(0.5), np.array(1.0)


@lru_cache(maxsize=64)
def ones_for(examples: int) -> Array:
    """Return a bias's input, for each example. Shared: never write to it."""
    return np.ones(examples)
