"""How much of a difference between coordinates may be nothing but rounding.

A handle of no length, split in two, comes out 1e-16 long and pointing anywhere. Taken at its word
it would give a wrong tangent, so differences below these sizes count as zero.
"""

import numpy as np

from .arrays import EPSILON, Array

STEPS = 32  # roundings that a coordinate may have been through
DIGITS = 6  # of a text file, which has that many decimals or significant digits
COARSEST = 1e-3  # of the size. Numbers rounded more coarsely than that are taken to be meant
HISTORY = 2e-6  # of the size: the trace of a six-digit file, after turning or scaling


def evident(points: Array, axes: tuple[int, ...]) -> Array:
    """The error that a coordinate shows by its own digits. `axes` are those of one object."""
    size, largest = np.abs(points), np.abs(points).max(axis=axes)
    with np.errstate(all="ignore"):  # zeros and giants, which do not matter
        leading = 10 ** np.floor(np.log10(np.where(size == 0, 1, size)))
        binary = 2.0 ** np.frexp(size)[1]
        error = 0 * largest
        for step, shorter in [
            (10.0**-DIGITS + 0 * size, 10),
            (leading * 10.0 ** (1 - DIGITS), 10),
            (binary * 2.0**-24, 256),  # float32
        ]:
            # All fit the format, and some need all of it, as 3 and 1000.25 do not.
            fits = _multiples(size, step).all(axis=axes)
            needed = ~(_multiples(size, shorter * step) | _multiples(size, 1 / 4)).all(axis=axes)
            widest = np.where(size == 0, 0, step).max(axis=axes)
            error = np.maximum(error, np.where(fits & needed, widest / 2, 0))
    return np.maximum(STEPS * EPSILON * largest, np.minimum(error, COARSEST * extent(points, axes)))


def possible(points: Array, axes: tuple[int, ...]) -> Array:
    """The same, allowing for rounding whose digits a later move has covered."""
    return np.maximum(evident(points, axes), HISTORY * extent(points, axes))


def extent(points: Array, axes: tuple[int, ...]) -> Array:
    """The longest side of each object's box. The last axis is the coordinates'."""
    return np.asarray(np.ptp(points, axis=axes[:-1]).max(axis=-1))


def _multiples(x: Array, step: Array | float) -> Array:
    steps = x / step
    return np.asarray((np.abs(steps - np.rint(steps)) <= 4 * EPSILON * steps) & (steps < 1e10))
