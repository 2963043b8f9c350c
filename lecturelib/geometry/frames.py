"""Unit tangents and normals, also where the derivatives they come from vanish."""

from fractions import Fraction
from math import factorial

import numpy as np

from . import arrays, curve, patch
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
        found = missing & ~_is_zero(value, _rounding(points, t))
        # Near a zero of this order, q'(t + h) goes as h**order, and at the end h is negative.
        sign = np.where(t == 1, (-1) ** order, 1)[..., None]
        direction = np.where(found[..., None], sign * value, direction)
        missing &= ~found
        if not missing.any():
            return unit(direction)
    raise Degenerate("points all coincide, so the curve has no tangent")


def normal(net: Numbers, u: Numbers, v: Numbers) -> Array:
    """The unit vector along q_u × q_v, in the shape that `patch.evaluate` gives.

    Where that vanishes, as on an edge that has collapsed to a pole, this is the limit from inside.
    """
    normals = normal_or_zero(net, u, v)
    if (normals == 0).all(axis=-1).any():
        raise Degenerate("net has collapsed to a curve or a point, so it has no normal")
    return normals


def normal_or_zero(net: Numbers, u: Numbers, v: Numbers) -> Array:
    """The same for drawing: a patch with no area gives zeros, and not an error."""
    nets, u, v = patch.aligned(net, u, v)
    if nets.shape[-1] != 3:
        raise ValueError(f"net must be 3D to have a normal, but has shape {np.shape(net)}")
    return normal_of_each(nets, u, v)


def normal_of_each(nets: Array, u: Array, v: Array) -> Array:
    """As `patch.point_of_each`: the nets' batch axes broadcast against u and v."""
    noise = np.zeros(nets.shape[:-3])
    if nets.dtype != object:
        largest = np.abs(nets).max(axis=(-3, -2, -1))
        nets = nets - nets[..., :1, :1, :]
        size = np.abs(nets).max(axis=(-3, -2, -1))
        size = np.where(size == 0, 1, size)
        nets, noise = nets / size[..., None, None, None], 256 * EPSILON * largest / size
    q_u, q_v = (patch.point_of_each(patch.derivative(nets, *k), u, v) for k in [(1, 0), (0, 1)])
    normals = np.cross(q_u, q_v)
    missing = _is_zero(normals, noise)
    if missing.any():
        nets = np.broadcast_to(nets, missing.shape + nets.shape[-3:])[missing]
        u, v, noise = (np.broadcast_to(x, missing.shape)[missing] for x in (u, v, noise))
        normals[missing] = _limit(nets, u, v, noise)
    return unit(normals)


def _limit(nets: Array, u: Array, v: Array, noise: Array) -> Array:
    """The first Taylor term of q_u × q_v that is not zero, on a line into the patch."""
    # Aim a little off the centre, or the line might run along a symmetric patch's fold.
    du, dv = ((50 - 100 * u) / 100)[:, None], ((51 - 100 * v) / 100)[:, None]

    def term(k: int, in_u: int, in_v: int) -> Numbers:
        return sum(
            patch.point_of_each(patch.derivative(nets, i + in_u, k - i + in_v), u, v)
            * (du**i * dv ** (k - i) / (factorial(i) * factorial(k - i)))
            for i in range(k + 1)
        )

    q_u, q_v = [term(0, 1, 0)], [term(0, 0, 1)]
    result, missing = np.zeros_like(q_u[0]), np.ones(len(nets), bool)
    for order in range(1, 2 * (nets.shape[1] + nets.shape[2] - 3) + 1):
        q_u.append(term(order, 1, 0))
        q_v.append(term(order, 0, 1))
        value = np.cross(q_u, q_v[::-1]).sum(axis=0)
        found = missing & ~_is_zero(value, noise * 4**order)
        result[found] = value[found]
        missing &= ~found
        if not missing.any():
            break
    return result


def unit(vectors: Array) -> Array:
    """Vectors scaled to length one. Zero vectors stay zero."""
    if vectors.dtype == object:
        squared = (vectors * vectors).sum(axis=-1, keepdims=True)
        return vectors / np.where(squared == 0, 1, squared ** Fraction(1, 2))
    largest = np.abs(vectors).max(axis=-1, keepdims=True)
    scaled = vectors / np.where(largest == 0, 1, largest)  # so that no square under- or overflows
    return scaled / np.maximum(np.linalg.norm(scaled, axis=-1, keepdims=True), 1)


def angle(a: Array, b: Array) -> Array:
    """Between 3D vectors, in degrees. Unlike the arccos of a dot product, accurate when small."""
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(a, b), axis=-1), (a * b).sum(axis=-1)))


def _rounding(points: Array, t: Array) -> Numbers:
    """How far from zero rounding can put this curve's value, judging by the size of its terms."""
    if points.dtype == object:
        return 0
    terms = np.abs(curve.blending(points.shape[-2] - 1, t)) @ np.abs(points)
    return 8 * points.shape[-2] * EPSILON * terms.max(axis=-1)


def _is_zero(vectors: Array, noise: Numbers) -> Array:
    if vectors.dtype == object:
        expand = np.frompyfunc(lambda x: x.expand() if hasattr(x, "expand") else x, 1, 1)
        return np.asarray((expand(vectors) == 0).all(axis=-1))
    return np.asarray(np.abs(vectors).max(axis=-1) <= noise)
