"""Smooth curves through given points, made of cubic Bézier pieces."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from . import arrays, curve, rounding
from .arrays import EPSILON, Array, Degenerate, Numbers

EXPONENTS = {"uniform": Fraction(0), "centripetal": Fraction(1, 2), "chord": Fraction(1)}
FEWEST_POINTS = {"drop": 4, "reflect": 2, "closed": 3}


@dataclass(frozen=True, eq=False)
class Spline:
    """Piece i runs from knots[i] to knots[i+1]. Past its ends a spline wraps, or extrapolates."""

    pieces: Array  # (k, 4, d)
    knots: Array  # (k+1,)
    closed: bool = False

    def __post_init__(self) -> None:
        for name in ("pieces", "knots"):
            object.__setattr__(self, name, arrays.unpacked(getattr(self, name), name))

    def evaluate(self, u: Numbers, piece: int | None = None) -> Array:
        """q(u): shape (len(u), d), or (d,) for one u. Symbols need to be told their `piece`."""
        return self._sample(self.pieces, u, piece)

    def velocity(self, u: Numbers, piece: int | None = None) -> Array:
        """dq/du, in the same way."""
        return self._sample(
            curve.derivative(self.pieces) / np.diff(self.knots)[:, None, None], u, piece
        )

    def _sample(self, curves: Array, u: Numbers, piece: int | None) -> Array:
        u, knots = arrays.parameters(u, "u", exact=curves.dtype == object), self.knots
        if piece is not None:
            if not 0 <= piece < len(curves):
                raise ValueError(f"piece must be 0 to {len(curves) - 1}, not {piece}")
            index: Numbers = np.full(u.shape, piece)
        else:
            try:
                if self.closed:
                    u = u - (u - knots[0]) // (knots[-1] - knots[0]) * (knots[-1] - knots[0])
                index = np.searchsorted(knots[1:-1], u, side="right")
            except TypeError:
                raise ValueError("with symbols for u or the knots, say which piece=") from None
        weights = curve.blending(curves.shape[1] - 1, (u - knots[index]) / np.diff(knots)[index])
        return np.einsum("...i,...id->...d", weights, curves.take(index, axis=0))


def catmull_rom(points: Numbers, ends: str = "drop") -> Spline:
    """The spline with q(i) = points[i] and q'(i) = (points[i+1] - points[i-1]) / 2.

    >>> catmull_rom([[0, 0], [5, 0], [8, 3], [6, 1]]).evaluate(1.5).round(9).tolist()
    [6.9375, 1.625]
    """
    return bessel_overhauser(points, "uniform", ends)


def bessel_overhauser(points: Numbers, knots: Numbers = "chord", ends: str = "drop") -> Spline:
    """The spline whose velocity at each point is that of the parabola through its neighbours.

    knots  "chord", "centripetal", "uniform", or a number for each point (closed: one more).
           The first two merge a point into the one before it if they differ only by rounding.
    ends   "drop": the outer points only shape the ends. "reflect": each end gets a mirror
           image of its neighbour. "closed": the last point leads back to the first.
    """
    if ends not in FEWEST_POINTS:
        raise ValueError(f"ends must be one of {list(FEWEST_POINTS)}, not {ends!r}")
    named = isinstance(knots, str)
    exact = not named and arrays.checked(knots, "knots").dtype == object
    points = arrays.checked(points, "points", exact)
    if points.ndim != 2 or not points.size:
        raise ValueError(f"points must have shape (m+1, d) and not be empty, not {points.shape}")
    closed, given = ends == "closed", len(points)
    if closed:
        points = np.concatenate([points, points[:1]])
    if named:
        points, knots = _spaced(points, knots, closed)
    else:
        hint = ", one for each point" + " and one for the return to the first" * closed
        knots = rising(knots, len(points), "knots", points.dtype == object, hint)
    if len(points) - closed < FEWEST_POINTS[ends]:
        merged = (
            f", once repeats among the {given} are merged" if len(points) - closed < given else ""
        )
        raise Degenerate(
            f"too few points: ends={ends!r} needs at least {FEWEST_POINTS[ends]}, "
            f"but there are {max(len(points) - closed, 1)}{merged}"
        )

    h = np.diff(knots)[:, None]
    v = _velocities(np.diff(points, axis=0) / h, h, ends)
    if ends == "drop":
        points, knots, h = points[1:-1], knots[1:-1], h[1:-1]
    start, end = points[:-1], points[1:]
    pieces = np.stack([start, start + h * v[:-1] / 3, end - h * v[1:] / 3, end], axis=1)
    return Spline(pieces, knots, closed)


def _velocities(slopes: Array, h: Array, ends: str) -> Array:
    """At each point that has a slope on both sides. The *shorter* step has the greater weight."""
    steps = np.arange(len(h))
    if ends != "drop":
        steps = np.pad(steps, 1, "wrap" if ends == "closed" else "edge")
    slopes, h = slopes[steps], h[steps]
    return (h[:-1] * slopes[1:] + h[1:] * slopes[:-1]) / (h[:-1] + h[1:])


def _spaced(points: Array, rule: str, closed: bool) -> tuple[Array, Array]:
    if rule not in EXPONENTS:
        raise ValueError(f"knots must be numbers or one of {list(EXPONENTS)}, not {rule!r}")
    if rule != "uniform" and points.dtype != object:
        points = _without_repeats(points, closed)
    steps = np.diff(points, axis=0)
    if points.dtype == object:
        h = (steps * steps).sum(axis=1) ** (EXPONENTS[rule] / 2)
    else:
        h = np.hypot.reduce(np.abs(steps), axis=1) ** float(EXPONENTS[rule])
    knots = np.cumsum(np.insert(h, 0, 0))
    apart = np.insert(np.diff(knots) != 0, 0, True)
    return points[apart], arrays.checked(knots[apart], "knots")


def _without_repeats(points: Array, closed: bool) -> Array:
    """The far end of a long spline says nothing of a step's size, so go by the usual step."""
    steps = np.abs(np.diff(points, axis=0)).max(axis=1, initial=0)
    reach = 2 * rounding.evident(points, (0, 1))
    if not (real := steps[steps > 2 * rounding.STEPS * EPSILON * np.abs(points).max()]).size:
        return points[:1]
    usual = np.median(real)
    reach = np.clip(reach, 10 * rounding.HISTORY * usual, 10 * rounding.COARSEST * usual)
    kept = points[np.insert(steps > reach, 0, True)]
    kept[-1] = points[-1] if closed else kept[-1]
    return kept


def rising(knots: Numbers, count: int, name: str, exact: bool, hint: str = "") -> Array:
    """`count` numbers or symbols, none of them known to be out of order."""
    knots = arrays.checked(knots, name, exact)
    if knots.shape != (count,):
        raise ValueError(f"{name} must be {count} numbers{hint}, but has shape {knots.shape}")
    for i, step in enumerate(np.diff(knots).tolist()):
        with suppress(TypeError):  # symbols whose order is unknown
            if step <= 0:
                raise ValueError(
                    f"{name} must rise, but {name}[{i}] = {knots[i]} is followed by {knots[i + 1]}"
                )
    return knots.copy()
