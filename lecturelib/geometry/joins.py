"""How smoothly one patch's u = 1 edge meets another's u = 0 edge, and making it so."""

import numpy as np

from . import arrays, curve, frames, patch, roots, rounding
from .arrays import EPSILON, Array, Numbers


def continuity(left: Numbers, right: Numbers, tolerance: float | None = None) -> str:
    """One of "none", "C0", "G1" and "C1".

    This judges the surface. Any join with one tangent plane all along, and no fold, is G1. A
    crease is C0, even if the derivatives agree by both being zero. The tolerance is how far a
    control point may be off, as a fraction of the patches' size; by default, their rounding.
    """
    given = np.concatenate([arrays.model(x).reshape(-1, 3) for x in (left, right)])
    left, right = _pair(left, right)
    size = rounding.extent(given, (0, 1)) or 1.0
    # Points that were equal stay so when they are rounded alike, so a gap needs less allowance.
    gap, slack = (error(given, (0, 1)) / size for error in (rounding.evident, rounding.possible))
    if tolerance is not None:
        least = rounding.STEPS * EPSILON * np.abs(given).max() / size
        gap = slack = arrays.positive(tolerance, "tolerance") / 2 + least
    left, right = (left - left[-1, 0]) / size, (right - left[-1, 0]) / size

    if np.abs(left[-1] - right[0]).max() > 2 * gap:
        return "none"
    if not _share_tangent_planes(left, right, float(gap), float(slack)):
        return "C0"
    jump = patch.derivative(left, 1, 0)[-1] - patch.derivative(right, 1, 0)[0]
    # Each derivative is its degree times a leg. Twice their error, as no eye could see this one.
    return "C1" if np.abs(jump).max() <= 4 * (len(left) + len(right) - 2) * slack else "G1"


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


def _share_tangent_planes(left: Array, right: Array, gap: float, slack: float) -> bool:
    """The normals along the edge are polynomials in v, so a few samples settle this for all v."""

    def normal(net: Array, u: int, v: Array) -> tuple[Array, Array]:
        """q_u × q_v, and by how much rounding could turn it away from its neighbour's."""
        q_u, q_v = patch.partials(net, u, v)
        in_u, in_v = 2 * (len(net) - 1) * slack, 2 * (net.shape[1] - 1) * gap
        return np.cross(q_u, q_v), in_u * _length(q_v) + in_v * _length(q_u)

    # Enough places to pin down the normals' products, and then the places where their dot product
    # is least: a fold, however narrow, is there.
    degree = 4 * left.shape[1] - 6
    v = (1 - np.cos(np.pi * (np.arange(degree + 1) + 0.5) / (degree + 1))) / 2
    samples = (normal(left, 1, v)[0] * normal(right, 0, v)[0]).sum(axis=1)
    dot = np.linalg.lstsq(curve.blending(degree, v), samples)[0]
    everywhere = np.union1d(v, roots.monotone_cuts(dot.tolist()))
    (a, off_a), (b, off_b) = normal(left, 1, everywhere), normal(right, 0, everywhere)
    if (_length(a) <= off_a).all() or (_length(b) <= off_b).all():
        # A derivative is zero all along, so use the limits, which come from second differences.
        a, b = frames.normal_or_zero(left, 1, v), frames.normal_or_zero(right, 0, v)
        off_a = off_b = np.array(100 * slack)
    allowed = off_a * _length(b) + off_b * _length(a) + EPSILON**2
    in_line, no_fold = _length(np.cross(a, b)) <= allowed, (a * b).sum(axis=1) >= -allowed
    return bool((in_line & no_fold).all())


def _length(vectors: Array) -> Array:
    return np.asarray(np.linalg.norm(vectors, axis=-1))
