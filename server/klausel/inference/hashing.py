"""The one hasher. A word is a 64-bit key, and a model stores the upper half of its product with `MULTIPLIER`."""

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]

MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
HALF = np.uint64(32)


def scrambled(keys: Keys) -> Keys:
    """Breaks the hash's linearity, which would make "ab cd" and "ac bd" collide."""
    return (keys ^ keys >> HALF) * MULTIPLIER
