"""The reference scenes that recur through the course."""

import numpy as np

from ..geometry.arrays import Array


def classroom_curve() -> Array:
    """An S-shaped cubic in the plane z = 0, shape (4, 3)."""
    return np.array([[-40, -40, 0], [-10, 200, 0], [10, -200, 0], [40, 40, 0]], float)
