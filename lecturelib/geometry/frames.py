"""Unit tangents, also where the derivative they come from vanishes."""

from fractions import Fraction

import numpy as np

from . import arrays, curve
from .arrays import EPSILON, Array, Degenerate, Numbers



def tangent(points: Numbers, t: Numbers) -> Array:
    """The unit direction of travel, in the shape that `curve.evaluate` gives.

    Where q' vanishes this is the limit, which lies along the first derivative that does not.
    At a cusp it is the direction in which the curve leaves; at t = 1, in which it arrives.

    >>> tangent([[0, 0], [0, 0], [3, 4], [9, 0]], 0).tolist()
    [0.6, 0.8]
    """
    points, t = arrays.curve_and_parameters(points, t)
    degree = points.shape[-2] - 1
    direction = np.zeros_like(curve.evaluate(points, t))
    missing = np.ones(direction.shape[:-1], bool)
    for order in range(degree):
        points = np.diff(points, axis=-2)  # the next derivative, but for a positive factor
        value = curve.evaluate(points, t)
        found = missing & ~_vanishes(value, points, t)
        # Near a zero of this order, q'(t + h) goes as h**order, and at the end h is negative.
        sign = np.where(t == 1, (-1) ** order, 1)[..., None]
        direction = np.where(found[..., None], sign * value, direction)
        missing &= ~found
        if not missing.any():
            return unit(direction)
    raise Degenerate("points all coincide, so the curve has no tangent")


def unit(vectors: Array) -> Array:
    """Vectors scaled to length one. Zero vectors stay zero."""
    if vectors.dtype == object:
        squared = (vectors * vectors).sum(axis=-1, keepdims=True)
        return vectors / np.where(squared == 0, 1, squared ** Fraction(1, 2))
    largest = np.abs(vectors).max(axis=-1, keepdims=True)
    scaled = vectors / np.where(largest == 0, 1, largest)  # so that no square under- or overflows
    return scaled / np.maximum(np.linalg.norm(scaled, axis=-1, keepdims=True), 1)


def _vanishes(value: Array, points: Array, t: Array) -> Array:
    """Is the value of this curve zero, or no more than the rounding of its own terms?"""
    if value.dtype == object:
        expand = np.frompyfunc(lambda x: x.expand() if hasattr(x, "expand") else x, 1, 1)
        return np.asarray((expand(value) == 0).all(axis=-1))
    terms = np.abs(curve.blending(points.shape[-2] - 1, t)) @ np.abs(points)
    return np.abs(value).max(axis=-1) <= 8 * points.shape[-2] * EPSILON * terms.max(axis=-1)
