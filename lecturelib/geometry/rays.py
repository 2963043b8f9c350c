"""Where the ray origin + s * direction, for s >= 0, meets a curve in the plane."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, groupby, pairwise

import numpy as np

from . import arrays, curve, flatten, roots, rounding
from .arrays import EPSILON, Array, Degenerate, Numbers
from .frames import unit

MAX_STEPS = 20_000


@dataclass(frozen=True, eq=False)
class Hits:
    """Nearest first. On a chain, t = 2.5 is the middle of piece 2.

    Where the curve lies along the ray, `overlaps` has that stretch as (first s, last s), and its
    nearest point counts as one hit.
    """

    t: Array
    s: Array
    points: Array
    overlaps: Array

    def __len__(self) -> int:
        return len(self.t)


@dataclass(frozen=True, eq=False)
class Step:
    """One call of the lesson's recursion: "pruned", "split", or at a flat piece "hit" or "miss"."""

    points: Array
    depth: int
    outcome: str
    hit: Array | None = None


def hit_curve(points: Numbers, origin: Numbers, direction: Numbers) -> Hits:
    """Every hit on a curve (n+1, 2) or a chain (k, n+1, 2), once, touching ones included.

    A ray touches if it passes within the rounding that the coordinates show.

    >>> hit_curve([[0, 0], [1, 2], [2, 0]], origin=[-1, 1], direction=[1, 0]).t.tolist()
    [0.5]
    """
    points = arrays.control_points(arrays.floats(points, "points"))
    if points.ndim > 3 or points.shape[-2] > flatten.MAX_DEGREE + 1:
        raise ValueError(
            f"points must be a curve or a chain of degree at most {flatten.MAX_DEGREE}, "
            f"but has shape {points.shape}"
        )
    chain = points.reshape(-1, *points.shape[-2:])
    local = in_ray_frame(chain, origin, direction)
    noise = 4 * chain.shape[1] * EPSILON * max(np.abs(chain).max(), np.abs(origin).max())
    scale, digits = (
        np.hypot(*np.asarray(direction, float)),
        float(rounding.evident(chain, (0, 1, 2))),
    )
    if digits > rounding.STEPS * EPSILON * np.abs(chain).max():  # then the ray may be rounded too
        swing = rounding.evident(np.array([[0, 0], direction], float), (0, 1)) / scale
        digits += float(swing * np.abs(local).max())
    noise = max(noise, 2 * digits)

    spans = []  # (distance, last distance, piece, t): a plain hit is a span of no length
    low, high = local.min(axis=1), local.max(axis=1)
    for k in np.flatnonzero((low[:, 1] <= noise) & (high >= -noise).all(axis=1)).tolist():
        along, across = local[k].T.tolist()
        spans += [(near, far, k, t) for near, far, t in _spans(along, across, noise)]
    kept = _distinct(sorted(spans), noise)

    return Hits(
        t=np.array([k + t for _, _, k, t in kept]),
        s=np.array([max(near, 0) for near, *_ in kept]) / scale,
        points=np.reshape([curve.evaluate(chain[k], t) for _, _, k, t in kept], (-1, 2)),
        overlaps=np.reshape([s[:2] for s in kept if s[1] - s[0] > noise], (-1, 2)).clip(0) / scale,
    )


def in_ray_frame(points: Numbers, origin: Numbers, direction: Numbers) -> Array:
    """Each point as (distance along the ray, distance to its left)."""
    points = arrays.floats(points, "points")
    if points.shape[-1] != 2:
        raise ValueError(f"points must be 2D, but has shape {points.shape}")
    x, y = unit(arrays.vector(direction, "direction", 2))
    if x == y == 0:
        raise Degenerate("direction is zero, so there is no ray")
    return (points - arrays.vector(origin, "origin", 2)) @ np.array([[x, -y], [y, x]])


def hull_steps(
    points: Numbers, origin: Numbers, direction: Numbers, tolerance: float
) -> list[Step]:
    """The lesson's recursion, call by call. It is right only to within the tolerance."""
    points, tolerance = arrays.one_curve(points), flatten.usable_tolerance(points, tolerance)
    steps: list[Step] = []

    def visit(piece: Array, depth: int) -> None:
        if len(steps) >= MAX_STEPS:
            raise ValueError(f"this tolerance needs more than {MAX_STEPS:,} steps, the limit")
        local = in_ray_frame(piece, origin, direction)
        # The hull's edges are among the segments between its points.
        if all(_crossing(a, b) is None for a, b in combinations(local, 2)):
            steps.append(Step(piece, depth, "pruned"))
        elif flatten.safe_error(piece) >= tolerance:
            steps.append(Step(piece, depth, "split"))
            for half in curve.split(piece, 0.5):
                visit(half, depth + 1)
        elif (t := _crossing(local[0], local[-1])) is None:
            steps.append(Step(piece, depth, "miss"))
        else:
            steps.append(Step(piece, depth, "hit", curve.lerp(piece[0], piece[-1], t)))

    visit(points, 0)
    return steps


def _crossing(a: Array, b: Array) -> float | None:
    """How far from a to b, both in the ray's frame, the ray meets that segment."""
    if a[1] == b[1] == 0:
        t = float(b[0] > a[0])
    elif min(a[1], b[1]) <= 0 <= max(a[1], b[1]):
        t = a[1] / (a[1] - b[1])
    else:
        return None
    return t if curve.lerp(a[0], b[0], t) >= 0 else None


def _spans(along: list[float], across: list[float], noise: float) -> Iterator[tuple[float, ...]]:
    """(distance, last distance, t) wherever one piece is on the ray."""
    # With cuts also where the curve passes the origin, no stretch is half ahead and half behind.
    cuts = sorted({*roots.monotone_cuts(across), *roots.landmarks(along)})
    distance = {t: roots.value(along, t) for t in cuts}
    if max(map(abs, across)) <= noise:
        if ahead := [(distance[t], t) for t in cuts if distance[t] >= -noise]:
            yield min(ahead)[0], max(ahead)[0], min(ahead)[1]
        return

    height = {t: roots.value(across, t) for t in cuts}
    side = {t: 0 if abs(height[t]) <= noise else np.sign(height[t]) for t in cuts}
    found = [roots.bisect(across, a, b) for a, b in pairwise(cuts) if side[a] * side[b] < 0]
    # Neighbouring cuts that are all on the line, but for rounding, are one touch.
    for sign, run in groupby(cuts, side.get):
        if sign == 0 and (touch := [t for t in run if distance[t] >= -noise]):
            found.append(min(touch, key=lambda t: (0 < t < 1, abs(height[t]))))
    for t in found:
        if (s := roots.value(along, t)) >= -noise:
            yield s, s, t


def _distinct(spans: list[tuple], noise: float) -> list[list]:
    """Merge the two sides of a joint, and whatever lies in an overlap. A self-crossing is two."""
    kept, level = list[list](), list[list]()  # `level` has those that reach as far as this span
    for near, far, piece, t in spans:
        level = [last for last in level if near <= last[1] + 2 * noise]
        for last in level:
            at_joint = t in (0, 1) and last[3] in (0, 1)
            if at_joint or far - near > noise or last[1] - last[0] > noise:
                last[1] = max(last[1], far)
                break
        else:
            kept.append([near, far, piece, t])
            level.append(kept[-1])
    return kept
