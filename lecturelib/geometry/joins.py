"""How smoothly one patch's u = 1 edge meets another's u = 0 edge, and making it so."""

import numpy as np

from . import arrays, curve, frames, patch, roots
from .arrays import EPSILON, Array, Numbers


def continuity(left: Numbers, right: Numbers, tolerance: float = 1e-9) -> str:
    """One of "none", "C0", "G1" and "C1". The tolerance is a fraction of the patches' size.

    This judges the surface. Any join with one tangent plane all along, and no fold, is G1. A
    crease is C0, even if the derivatives agree by both being zero.
    """
    left, right = _pair(left, right)
    both = np.concatenate([left, right])
    size = np.ptp(both, axis=(0, 1)).max() or 1.0
    tolerance = arrays.positive(tolerance, "tolerance") + 64 * EPSILON * np.abs(both).max() / size
    left, right = (left - left[-1, 0]) / size, (right - left[-1, 0]) / size

    if np.abs(left[-1] - right[0]).max() > tolerance:
        return "none"
    if not _share_tangent_planes(left, right, tolerance):
        return "C0"
    jump = patch.derivative(left, 1, 0)[-1] - patch.derivative(right, 1, 0)[0]
    return "C1" if np.abs(jump).max() <= 4 * tolerance else "G1"


def crease(left: Numbers, right: Numbers, v: Numbers) -> Array:
    """The angle in degrees between the two normals, at these places along the edge."""
    return frames.angle(frames.normal(left, 1, v), frames.normal(right, 0, v))


def make_c0(left: Numbers, right: Numbers) -> Array:
    """`right`, with its first row moved onto left's last."""
    left, right = _matching(left, right)
    return np.concatenate([left[-1:], right[1:]])


def make_g1(left: Numbers, right: Numbers, factor: Numbers) -> Array:
    """Also its second row, so that its first legs are `factor` times left's last legs."""
    left, right = _matching(left, right)
    if not hasattr(factor, "free_symbols"):
        arrays.positive(factor, "factor")
    return np.concatenate([left[-1:], left[-1:] + factor * (left[-1] - left[-2]), right[2:]])


def make_c1(left: Numbers, right: Numbers) -> Array:
    """The same, with the factor that makes q_u agree: 1, if the degrees are equal."""
    left, right = _matching(left, right)
    legs = (len(left) - 1) * (left[-1] - left[-2]) / (len(right) - 1)
    return np.concatenate([left[-1:], left[-1:] + legs, right[2:]])


def _matching(left: Numbers, right: Numbers) -> tuple[Array, Array]:
    exact = object in (arrays.net(left, "left").dtype, arrays.net(right, "right").dtype)
    left, right = arrays.net(left, "left", exact), arrays.net(right, "right", exact)
    if left.ndim != 3 or left.shape[1:] != right.shape[1:] or min(len(left), len(right)) < 2:
        raise ValueError(
            f"left and right must be nets with rows alike, not {left.shape} and {right.shape}"
        )
    return left, right


def _pair(left: Numbers, right: Numbers) -> tuple[Array, Array]:
    """Two single nets in space, raised to one degree along their common edge."""
    lefts, rights = arrays.model(left, "left"), arrays.model(right, "right")
    if len(lefts) + len(rights) > 2:
        raise ValueError("left and right must each be one net, not a batch")
    degree = max(lefts.shape[2], rights.shape[2]) - 1
    return curve.elevate(lefts[0], degree), curve.elevate(rights[0], degree)


def _share_tangent_planes(left: Array, right: Array, tolerance: float) -> bool:
    """The normals along the edge are polynomials in v, so a few samples settle this for all v."""

    def normals(v: Array) -> list[Array]:
        return [np.cross(*patch.partials(net, u, v)) for net, u in [(left, 1), (right, 0)]]

    # Enough places to pin down the normals' products, and then the places where their dot product
    # is least: a fold, however narrow, is there.
    degree = 4 * left.shape[1] - 6
    v = (1 - np.cos(np.pi * (np.arange(degree + 1) + 0.5) / (degree + 1))) / 2
    dot = np.linalg.lstsq(curve.blending(degree, v), np.multiply(*normals(v)).sum(axis=1))[0]
    a, b = normals(np.union1d(v, roots.monotone_cuts(dot.tolist())))
    sizes = [np.linalg.norm(x, axis=1).max() for x in (a, b)]
    if min(sizes) <= 16 * EPSILON + tolerance**2:  # a derivative is zero all along: use the limits
        a, b, sizes = frames.normal_or_zero(left, 1, v), frames.normal_or_zero(right, 0, v), [1, 1]
    allowed = 100 * tolerance * sizes[0] * sizes[1] + 256 * EPSILON * sum(sizes)
    return bool(np.abs(np.cross(a, b)).max() <= allowed and (a * b).sum(axis=1).min() >= -allowed)
