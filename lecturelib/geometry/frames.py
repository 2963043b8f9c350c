"""Unit tangents and normals, also where the derivatives they come from vanish."""

from fractions import Fraction
from math import factorial

import numpy as np

from . import arrays, curve, patch, rounding
from .arrays import EPSILON, Array, Degenerate, Numbers

NET = (-3, -2, -1)  # the axes of one patch


def tangent(points: Numbers, t: Numbers) -> Array:
    """The unit direction of travel, in the shape that `curve.evaluate` gives.

    Where q' vanishes this is the limit, which lies along the first derivative that does not.
    At a cusp it is the direction in which the curve leaves; at t = 1, in which it arrives.

    >>> tangent([[0, 0], [0, 0], [3, 4], [9, 0]], 0).tolist()
    [0.6, 0.8]
    """
    points, t = arrays.curve_and_parameters(points, t)
    noise = 0 if points.dtype == object else rounding.possible(points, (-2, -1))[..., None, None]
    direction = np.zeros_like(curve.evaluate(points, t))
    missing = np.ones(direction.shape[:-1], bool)
    doubt = noise + np.zeros((*points.shape[:-1], 1))
    hidden: Numbers = 0  # how large the last derivative could have been, and passed for zero
    for order in range(points.shape[-2] - 1):
        points, doubt = _legs(points, doubt, axis=-2)  # the next derivative, but for a factor
        value = curve.evaluate(points, t)
        allowed = spread = _spread(doubt, t)
        if order and points.shape[-2] > 1 and value.dtype != object:
            # Just short of a double zero this one points backwards, but the next overtakes it.
            bend = _size(curve.evaluate(np.diff(points, axis=-2), t))
            allowed = np.maximum(spread, np.sqrt(8 * bend) * np.sqrt(hidden))
        found, hidden = missing & ~_is_zero(value, allowed), spread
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
    if nets.dtype == object:
        return _careful_normal(nets, u, v, np.zeros(nets.shape[:-3]))
    size = np.where((size := rounding.extent(nets, NET)) == 0, 1, size)
    local = (nets - nets[..., :1, :1, :]) / size[..., None, None, None]
    q_u, q_v = (patch.point_of_each(patch.derivative(local, *k), u, v) for k in [(1, 0), (0, 1)])
    normals = np.cross(q_u, q_v)
    # Only where it is small can rounding matter, and the rest is spared the work of finding out.
    worst = np.maximum(rounding.COARSEST, rounding.STEPS * EPSILON * np.abs(nets).max(NET) / size)
    small = _is_zero(normals, 4 * max(nets.shape[-3:-1]) * worst * (_size(q_u) + _size(q_v)))
    if small.any():
        given, local = (
            np.broadcast_to(x, small.shape + x.shape[-3:])[small] for x in (nets, local)
        )
        u, v, size = (np.broadcast_to(x, small.shape)[small] for x in (u, v, size))
        found = _careful_normal(local, u, v, rounding.possible(given, NET) / size)
        if (thin := ~found.any(axis=-1)).any():  # a sliver has a normal, if its digits show one
            noise = rounding.evident(given[thin], NET) / size[thin]
            found[thin] = _careful_normal(local[thin], u[thin], v[thin], noise)
        normals[small] = found
    return unit(normals)


def _careful_normal(nets: Array, u: Array, v: Array, noise: Array) -> Array:
    doubt = noise[..., None, None, None] + np.zeros((*nets.shape[:-1], 1))
    partials = [_legs(nets, doubt, axis) for axis in (-3, -2)]
    q_u, q_v = (patch.point_of_each(legs, u, v) for legs, _ in partials)
    normals, allowed = np.cross(q_u, q_v), 0
    if nets.dtype != object:
        in_u, in_v = (np.abs(patch.point_of_each(doubt, u, v)[..., 0]) for _, doubt in partials)
        allowed = 2 * (in_u * _size(q_v) + in_v * _size(q_u))
    if (missing := _is_zero(normals, allowed)).any():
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
        found = missing & ~_is_zero(value, noise * 8 * 4**order)
        result[found] = value[found]
        missing &= ~found
        if not missing.any():
            break
    return result


def unit(vectors: Numbers) -> Array:
    """Vectors scaled to length one. Zero vectors stay zero."""
    vectors = arrays.unpacked(vectors, "vectors")
    if vectors.dtype == object:
        squared = (vectors * vectors).sum(axis=-1, keepdims=True)
        return vectors / np.where(squared == 0, 1, squared ** Fraction(1, 2))
    largest = np.abs(vectors).max(axis=-1, keepdims=True)
    scaled = vectors / np.where(largest == 0, 1, largest)  # so that no square under- or overflows
    return scaled / np.maximum(np.linalg.norm(scaled, axis=-1, keepdims=True), 1)


def angle(a: Numbers, b: Numbers) -> Array:
    """Between 3D vectors, in degrees. Unlike the arccos of a dot product, accurate when small."""
    a, b = arrays.floats(a, "a"), arrays.floats(b, "b")
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(a, b), axis=-1), (a * b).sum(axis=-1)))


def _legs(points: Array, doubt: Array, axis: int) -> tuple[Array, Array]:
    """Differences along an axis, and how far off each may be. One within that is exactly zero."""
    if points.shape[axis] == 1:
        return points - points, 0 * doubt
    legs, last = np.diff(points, axis=axis), points.shape[axis] - 1
    doubt = doubt.take(range(last), axis) + doubt.take(range(1, last + 1), axis)
    if points.dtype == object:
        return legs, doubt
    real = _size(legs)[..., None] > doubt
    return legs * real, doubt * real


def _spread(doubt: Array, t: Array) -> Numbers:
    """How far off a curve's value may be, if each control point may be off by so much."""
    if t.dtype == object:
        return 0
    return (np.abs(curve.blending(doubt.shape[-2] - 1, t)) @ doubt)[..., 0]


def _size(vectors: Array) -> Array:
    return np.asarray(np.abs(vectors).max(axis=-1))


def _is_zero(vectors: Array, noise: Numbers) -> Array:
    if vectors.dtype == object:
        expand = np.frompyfunc(lambda x: x.expand() if hasattr(x, "expand") else x, 1, 1)
        return np.asarray((expand(vectors) == 0).all(axis=-1))
    return np.asarray(_size(vectors) <= noise)
