"""The lesson's tessellation, which cracks; its two fixes; and measuring all three."""

from dataclasses import dataclass, replace

import numpy as np

from . import cells, curve, frames, patch, seams, tessellate
from .arrays import Array, Numbers
from .cells import Cells
from .mesh import Mesh

FIXES = ("none", "straighten", "split")
MAX_CELLS = 100_000


@dataclass(frozen=True, eq=False)
class Quartering:
    mesh: Mesh
    gaps: Array  # (g, 2, 3): pairs of places where two cells draw what should be one point
    gap: float  # the widest
    normal_jump: float  # the largest angle, in degrees, between two cells' normals at one point


def quartered(nets: Numbers, tolerance: float, fix: str = "none") -> Quartering:
    """Quarter each patch until `flatness` is below the tolerance, and draw the pieces.

    "straighten" makes each nearly straight edge quite straight before splitting further.
    "split" cuts a piece into a fan that takes in its smaller neighbours' corners.
    """
    if fix not in FIXES:
        raise ValueError(f"fix must be one of {FIXES}, not {fix!r}")
    found, tolerance = tessellate.prepared(nets, tolerance)
    pieces = _flat_pieces(found.nets, tolerance, fix == "straighten")
    ring = cells.rings(pieces, found)
    owner, signs = pieces.patch[ring.cell], seams.facing(found)[pieces.patch]

    # What each piece draws at each point of its ring.
    if fix == "split":
        mesh = cells.stitch(pieces, found)
        points = cells.sampled(patch.point_of_each, found.nets, owner, ring.uv)
        normals = cells.sampled(frames.normal_of_each, found.nets, owner, ring.uv)
    else:
        u, v = np.array([[0, 1, 1, 0], [0, 0, 1, 1]])
        corners = patch.evaluate(pieces.nets, u, v)
        at_corners = frames.normal_or_zero(pieces.nets, u, v)
        triangles = cells.two_triangles(pieces, 4 * np.arange(len(pieces)))
        triangles = np.where(np.repeat(signs, 2)[:, None] > 0, triangles, triangles[:, ::-1])
        outward = (signs[:, None, None] * at_corners).reshape(-1, 3)
        mesh = Mesh(corners.reshape(-1, 3), triangles, outward[triangles])
        local = (ring.uv - pieces.low[ring.cell]) / pieces.size[ring.cell]
        points, normals = (
            patch.point_of_each(x[ring.cell][:, [[0, 3], [1, 2]]], *local.T)
            for x in (corners, at_corners)
        )
    return _measured(
        mesh, cells.names(owner, ring.uv, found), points, signs[ring.cell, None] * normals
    )


def flatness(nets: Array) -> Array:
    """A bound on the distance from a patch to the two triangles between its corners."""
    corners = nets[..., :: nets.shape[-3] - 1, :: nets.shape[-2] - 1, :]
    even = patch.grid(corners, *(np.linspace(0, 1, size) for size in nets.shape[-3:-1]))
    warp = np.linalg.norm(patch.twist(corners, 0, 0), axis=-1)
    return np.linalg.norm(nets - even, axis=-1).max(axis=(-2, -1)) + warp / 4


def _flat_pieces(nets: Array, tolerance: float, straighten: bool) -> Cells:
    active, done = Cells.whole(nets), list[Cells]()
    while len(active):
        if len(active) + sum(map(len, done)) > MAX_CELLS:
            raise ValueError(f"this tolerance needs more than {MAX_CELLS:,} pieces, the limit")
        if straighten:
            active = replace(active, nets=_straightened(active.nets, tolerance))
        flat = flatness(active.nets) < tolerance
        done.append(active[flat])
        active = active[~flat].halved(0).halved(1)
    return Cells.joined(done)


def _straightened(nets: Array, tolerance: float) -> Array:
    """This looks at the edge alone, so the pieces on its two sides decide alike."""
    nets = nets.copy()
    for edge in (nets[:, 0], nets[:, -1], nets[:, :, 0], nets[:, :, -1]):
        line = curve.evaluate(edge[:, [0, -1]], np.linspace(0, 1, edge.shape[1]))
        nearly = np.linalg.norm(edge - line, axis=-1).max(axis=1) < tolerance
        edge[nearly] = line[nearly]
    return nets


def _measured(mesh: Mesh, names: Array, points: Array, normals: Array) -> Quartering:
    """Compare the pieces that share a point; inside a patch there are at most four."""
    order = np.argsort(names, kind="stable")
    pairs = np.concatenate([np.column_stack([order[:-k], order[k:]]) for k in (1, 2, 3)])
    a, b = pairs[names[pairs[:, 0]] == names[pairs[:, 1]]].T
    widths = np.linalg.norm(points[a] - points[b], axis=1)
    gaps = np.stack([points[a], points[b]], axis=1)[widths > 1e-12 * np.abs(points).max()]
    jump = frames.angle(normals[a], normals[b]).max(initial=0)
    return Quartering(mesh, gaps, float(widths.max(initial=0)), float(jump))
