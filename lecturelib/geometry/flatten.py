"""Replacing a curve by a polyline that stays within a tolerance of it."""

from collections.abc import Callable
from functools import cache

import numpy as np

from . import arrays, curve
from .arrays import EPSILON, Array, Numbers

MAX_SEGMENTS = 100_000
MAX_DEGREE = 20
ROUNDS = 5  # of evening out the errors
MAX_DEPTH = 50  # halvings: after this, a float cannot tell a piece's parameters apart


def midpoint_error(points: Numbers) -> Array:
    """From the middle of the curve to the middle of its chord. Quick, but blind to an S."""
    points = arrays.control_points(arrays.floats(points, "points"))
    points = points - points[..., :1, :]
    return np.linalg.norm(curve.evaluate(points, 0.5) - points[..., -1, :] / 2, axis=-1)


def safe_error(points: Numbers) -> Array:
    """Never less than the curve's distance from its chord.

    The inner control points together weigh at most 1 - 2/2^n, which is 3/4 for a cubic.
    """
    points = arrays.control_points(arrays.floats(points, "points"))
    return max(1 - 2.0 ** (2 - points.shape[-2]), 0) * chord_distances(points).max(axis=-1)


def chord_distances(points: Numbers) -> Array:
    """How far each of some points (..., k, d) is from the *segment* from the first to the last."""
    points = arrays.unpacked(points, "points")
    points = points - points[..., :1, :]
    chord = points[..., -1:, :]
    squared = (chord * chord).sum(axis=-1)
    along = (points * chord).sum(axis=-1) / np.where(squared == 0, 1, squared)
    return np.linalg.norm(points - np.clip(along, 0, 1)[..., None] * chord, axis=-1)


def by_halving(
    points: Numbers, tolerance: float, error: Callable[[Array], Numbers] = safe_error
) -> Array:
    """The lesson's recursion: halve each piece until its `error` is below the tolerance."""
    points, tolerance = _checked(points, tolerance)
    cuts = [0.0]

    def visit(piece: Array, start: float, depth: int) -> None:
        if error(piece) < tolerance:
            cuts.append(start + 0.5**depth)
            return
        if depth == MAX_DEPTH:
            raise ValueError(f"the error is still above the tolerance after {depth} halvings")
        _check_count(len(cuts))
        left, right = curve.split(piece, 0.5)
        visit(left, start, depth + 1)
        visit(right, start + 0.5 ** (depth + 1), depth + 1)

    visit(points, 0, 0)
    return np.array(cuts)


def breakpoints(points: Numbers, tolerance: float) -> Array:
    """Rising parameters from 0 to 1 whose polyline is within the tolerance, with few to spare.

    >>> breakpoints([[0, 0], [1, 1], [2, 2], [3, 3]], 0.01).tolist()
    [0.0, 1.0]
    """
    points, tolerance = _checked(points, tolerance)
    points = (points - points[0]) / tolerance  # from here on, an error of 1 is the limit
    cuts = np.array([0.0, 1.0])
    if errors(points, cuts)[0] <= 1:
        return cuts

    # Start from an estimate, then try for one segment fewer than the best so far.
    best = _mended(points, _evened(points, np.linspace(0, 1, 17), None))
    for _ in range(3):
        trial = _mended(points, _evened(points, best, max(len(best) - 2, 2)))
        if len(trial) >= len(best):
            break
        best = trial
    return best


def _evened(points: Array, cuts: Array, count: int | None) -> Array:
    """Cuts that share the error out evenly, between `count` segments or as many as it takes.

    A piece's error goes as the square of its length, so it needs sqrt(error) segments.
    """
    error = errors(points, cuts)
    for _ in range(ROUNDS):
        need = np.concatenate([[0], np.cumsum(np.sqrt(error) + 1e-9)])
        segments = count or max(int(np.ceil(1.003 * need[-1])), 2)
        cuts = np.interp(np.linspace(0, need[-1], segments + 1), need, cuts)
        if (error := errors(points, cuts)).max() <= 1:
            break
    return cuts


def _mended(points: Array, cuts: Array) -> Array:
    """Evening is only a good guess. Halving whatever still fails is the guarantee."""
    while (failing := errors(points, cuts) > 1).any():
        cuts = np.union1d(cuts, (cuts[:-1] + cuts[1:])[failing] / 2)
    return cuts


def errors(points: Numbers, cuts: Numbers) -> Array:
    """For each segment between cuts, a close upper bound on the curve's distance from it.

    A piece lies in the hulls of its eighths, and the point of a hull furthest from a segment
    is one of its corners.
    """
    _check_count(len(cuts) - 1)
    pieces = curve.pieces(arrays.one_curve(points), cuts)
    return chord_distances(_eighths(pieces.shape[1]) @ pieces).max(axis=-1)


def true_error(points: Numbers, cuts: Numbers) -> float:
    """The curve's greatest distance from its segments, measured at 201 places on each."""
    pieces = curve.pieces(arrays.one_curve(points), cuts)
    return float(chord_distances(curve.evaluate(pieces, np.linspace(0, 1, 201))).max())


def usable_tolerance(points: Numbers, tolerance: float) -> float:
    """What is left of a tolerance after allowing for the rounding of these coordinates."""
    points, tolerance = arrays.floats(points, "points"), arrays.positive(tolerance, "tolerance")
    if tolerance < 1e-100 or np.abs(points).max() > 1e100:  # squares would leave a float's range
        raise ValueError("the tolerance must be above 1e-100, and coordinates within ±1e100")
    rounding = 4 * points.shape[-2] * EPSILON * np.abs(points).max()
    if tolerance < 4 * rounding:
        raise ValueError(
            f"tolerance {tolerance:g} is finer than coordinates of this size can resolve; "
            f"the least is {4 * rounding:.1e}"
        )
    return float(tolerance - rounding)


@cache
def _eighths(count: int) -> Array:
    """The matrix that takes a curve's control points to those of its eighths."""
    return np.concatenate(curve.pieces(np.eye(count), np.linspace(0, 1, 9)))


def _checked(points: Numbers, tolerance: float) -> tuple[Array, float]:
    points = arrays.one_curve(points)
    if len(points) > MAX_DEGREE + 1:
        raise ValueError(f"points has degree {len(points) - 1}; the limit here is {MAX_DEGREE}")
    tolerance = usable_tolerance(points, tolerance)
    _check_count(np.sqrt(errors((points - points[0]) / tolerance, np.linspace(0, 1, 9))).sum())
    return points, tolerance


def _check_count(segments: float) -> None:
    if segments > MAX_SEGMENTS:
        raise ValueError(f"this tolerance needs more than {MAX_SEGMENTS:,} segments, the limit")
