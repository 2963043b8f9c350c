"""Distance along a curve, and the parameters that move along it at constant speed."""

import numpy as np
from numpy.polynomial import Legendre

from . import arrays, curve
from .arrays import Array, Numbers

ACCURACY = 1e-11  # of the whole length, for each interval of the table

# The Gauss-Lobatto rule on [0, 1]. Unlike plain Gauss it samples both ends of an interval, so
# the kink that a cusp puts in the speed cannot hide beyond the last sample.
_LEGENDRE = Legendre.basis(7, domain=[0, 1])
_NODES = np.concatenate([[0], _LEGENDRE.deriv().roots().real, [1]])
_WEIGHTS = 1 / (7 * 8 * _LEGENDRE(_NODES) ** 2)


def length(points: Numbers, t: Numbers = 1) -> Array:
    """The distance travelled from q(0) to q(t): shape (..., len(t)), or (...) for one t.

    >>> float(length([[0, 0], [0, 0], [3, 4]]).round(9))
    5.0
    """
    velocities, t = _checked(points, t, "t")
    result = np.empty(velocities.shape[:-2] + t.shape)
    for index in np.ndindex(velocities.shape[:-2]):
        cuts, distances = _table(velocities[index])
        k = np.searchsorted(cuts, t, side="right") - 1
        result[index] = distances[k] + _distance(velocities[index], cuts[k], t)
    return result[()]


def parameter(points: Numbers, fraction: Numbers) -> Array:
    """The t at which this fraction of the length is done. Even fractions give constant speed.

    >>> float(parameter([[0, 0], [0, 0], [3, 4]], 0.25).round(9))
    0.5
    """
    velocities, fraction = _checked(points, fraction, "fraction")
    result = np.empty(velocities.shape[:-2] + fraction.shape)
    for index in np.ndindex(velocities.shape[:-2]):
        result[index] = _invert(velocities[index], fraction)
    return result[()]


def _checked(points: Numbers, t: Numbers, name: str) -> tuple[Array, Array]:
    t = arrays.parameters(arrays.floats(t, name), name)
    if t.min() < 0 or t.max() > 1:
        raise ValueError(f"{name} must lie in [0, 1], but runs from {t.min()} to {t.max()}")
    return curve.derivative(arrays.floats(points, "points")), t


def _distance(velocity: Array, start: Array, end: Array) -> Array:
    """The integral of the speed over each interval, by one application of the rule."""
    t = curve.lerp(start[..., None], end[..., None], _NODES)
    speed = np.hypot.reduce(np.abs(curve.evaluate(velocity, t.ravel())), axis=-1)
    return (end - start) * (speed.reshape(t.shape) @ _WEIGHTS)


def _table(velocity: Array) -> tuple[Array, Array]:
    """Cuts of [0, 1] close enough for the rule to be accurate, and the distance to each."""
    cuts = np.linspace(0, 1, 9)
    while True:
        start, end = cuts[:-1], cuts[1:]
        middle = (start + end) / 2
        whole = _distance(velocity, start, end)
        halves = _distance(velocity, start, middle) + _distance(velocity, middle, end)
        rough = np.abs(whole - halves) > ACCURACY * halves.sum()
        if not rough.any():
            return cuts, np.concatenate([[0], np.cumsum(whole)])
        cuts = np.sort(np.concatenate([cuts, middle[rough]]))


def _invert(velocity: Array, fraction: Array) -> Array:
    """Bisection, because Newton's method divides by the speed, which may be zero."""
    cuts, distances = _table(velocity)
    if distances[-1] == 0:
        return fraction  # a curve that stands still does so at constant speed already
    goal = fraction * distances[-1]
    k = np.clip(np.searchsorted(distances, goal) - 1, 0, len(cuts) - 2)
    low, high = cuts[k], cuts[k + 1]
    for _ in range(36):
        middle = (low + high) / 2
        short = distances[k] + _distance(velocity, cuts[k], middle) < goal
        low, high = np.where(short, middle, low), np.where(short, high, middle)
    return np.where((fraction == 0) | (fraction == 1), fraction, (low + high) / 2)
