"""Bézier curves of any degree and dimension. Parameters outside [0, 1] extrapolate."""

from collections.abc import Iterator
from math import comb

import numpy as np

from . import arrays
from .arrays import Array, Numbers

BLOCK = 65536  # parameters at a time: few enough for the cache, enough for BLAS to use threads


def lerp(a: Numbers, b: Numbers, t: Numbers) -> Numbers:
    """From a to b. Unlike a + t(b - a), this form hits both ends exactly in floating point."""
    a, b, t = arrays.unpacked(a, "a"), arrays.unpacked(b, "b"), arrays.unpacked(t, "t")
    return (1 - t) * a + t * b


def blending(degree: int, t: Numbers) -> Array:
    """The weights B_0(t) .. B_n(t): shape (len(t), n+1), or (n+1,) for one t.

    >>> blending(3, 0.5).tolist()
    [0.125, 0.375, 0.375, 0.125]
    """
    if not isinstance(degree, int | np.integer) or not 0 <= degree <= arrays.MAX_DEGREE:
        raise ValueError(f"degree must be a whole number, 0 to {arrays.MAX_DEGREE}, not {degree}")
    t = arrays.parameters(t)
    return _weights(degree, t.reshape(-1)).reshape(*t.shape, degree + 1)


def evaluate(points: Numbers, t: Numbers) -> Array:
    """q(t) = Σ B_i(t) p_i: shape (..., len(t), d), or (..., d) for one t.

    >>> evaluate([[0, 0], [0, 8], [8, 8], [8, 0]], 0.5).tolist()
    [4.0, 6.0]
    """
    points, t = arrays.curve_and_parameters(points, t)
    *batch, count, dimension = points.shape
    result = np.empty((*batch, t.size, dimension), points.dtype)
    for start in range(0, t.size, BLOCK):
        block = slice(start, start + BLOCK)
        np.matmul(_weights(count - 1, t.reshape(-1)[block]), points, out=result[..., block, :])
    return result.reshape(*batch, *t.shape, dimension)


def reductions(points: Numbers, t: Numbers) -> list[Array]:
    """Every row of de Casteljau's triangle; for a cubic, the p_i, r_i, s_i and t_0.

    Row k has shape (..., len(t), n+1-k, d), or (..., n+1-k, d) for one t.
    """
    return list(_rows(points, t))


def de_casteljau(points: Numbers, t: Numbers) -> Array:
    """The same point as `evaluate`, by repeated interpolation."""
    for row in _rows(points, t):
        tip = row[..., 0, :]
    return tip.copy()


def split(points: Numbers, t: Numbers) -> tuple[Array, Array]:
    """Control points of the parts before and after t: the two sides of the triangle."""
    rows = reductions(points, t)
    left = np.stack([row[..., 0, :] for row in rows], axis=-2)
    right = np.stack([row[..., -1, :] for row in reversed(rows)], axis=-2)
    return left, right


def pieces(points: Numbers, cuts: Numbers) -> Array:
    """Control points of the parts between neighbouring cuts: (..., len(cuts) - 1, n+1, d)."""
    points, cuts = arrays.curve_and_parameters(points, cuts)
    if cuts.size < 2:
        raise ValueError("cuts must hold at least two parameters")
    start = cuts[:-1, None, None]
    result = []
    # Point i of a part comes from i reductions at its end, and the rest at its start.
    for row in _rows(points, cuts[1:]):
        while row.shape[-2] > 1:
            row = lerp(row[..., :-1, :], row[..., 1:, :], start)
        result.append(row[..., 0, :])
    return np.stack(result, axis=-2)


def derivative(points: Numbers) -> Array:
    """Control points of q', a Bézier curve one degree lower. A single point gives zero.

    >>> derivative([[0, 0], [1, 2], [3, 2]]).tolist()
    [[2.0, 4.0], [4.0, 0.0]]
    """
    points = arrays.control_points(points)
    degree = points.shape[-2] - 1
    return degree * np.diff(points, axis=-2) if degree else points - points


def elevate(points: Numbers, degree: int) -> Array:
    """Control points of the same curve, written with a higher degree.

    >>> elevate([[0, 0], [3, 6]], 3).tolist()
    [[0.0, 0.0], [1.0, 2.0], [2.0, 4.0], [3.0, 6.0]]
    """
    points = arrays.control_points(points)
    if not points.shape[-2] - 1 <= degree <= arrays.MAX_DEGREE:
        raise ValueError(f"degree must be {points.shape[-2] - 1} to {arrays.MAX_DEGREE}: {degree}")
    for n in range(points.shape[-2], degree + 1):
        i = np.arange(1, n).astype(int if points.dtype == float else object)[:, None]
        inner = (i * points[..., :-1, :] + (n - i) * points[..., 1:, :]) / n
        points = np.concatenate([points[..., :1, :], inner, points[..., -1:, :]], axis=-2)
    return points


def _rows(points: Numbers, t: Numbers) -> Iterator[Array]:
    row, t = arrays.curve_and_parameters(points, t)
    if t.ndim:
        row = np.repeat(row[..., None, :, :], len(t), axis=-3)
    yield row
    while row.shape[-2] > 1:
        row = lerp(row[..., :-1, :], row[..., 1:, :], t[..., None, None])
        yield row


def _weights(degree: int, t: Array) -> Array:
    """C(n,i) t^i (1-t)^(n-i), with running products in place of the slower powers."""
    weights = np.empty((degree + 1, len(t)), t.dtype)
    if degree == 0:
        return np.ones_like(weights).T
    weights[1] = t
    for i in range(1, degree):
        np.multiply(weights[i], t, out=weights[i + 1])
    rest = weights[0] = 1 - t
    for i in range(degree - 1, 0, -1):
        weights[i] *= weights[0]  # which holds (1-t)^(n-i) for now
        weights[i] *= comb(degree, i)
        weights[0] *= rest
    return weights.T
