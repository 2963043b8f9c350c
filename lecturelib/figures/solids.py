"""3D marks become coloured triangles, which pythreejs and Matplotlib both paint."""

from dataclasses import dataclass

import numpy as np
from matplotlib.colors import to_rgb

from ..geometry import frames
from ..geometry.arrays import Array
from ..geometry.mesh import Mesh
from . import shapes, theme
from .marks import Line, Mark, Surface
from .views import Space

AMBIENT, DIFFUSE = 0.36, 0.68
LIGHT = frames.unit(np.array([-0.4, 0.6, 0.7]))  # in the camera's axes: over the left shoulder
TINT = 0.35  # surfaces are paler than lines, so that lines show up on them
LIFT = 0.997  # lines are pulled this much toward the eye, out of the surface they lie in


@dataclass(frozen=True, eq=False)
class Solid:
    vertices: Array
    normals: Array
    colours: Array
    triangles: Array
    wired: Array  # for each triangle, whether to outline it


def surfaces(marks: list[Mark]) -> Solid:
    return _joined([_surface(mark) for mark in marks if isinstance(mark, Surface)])


def ribbons(marks: list[Mark], view: Space) -> Solid:
    """Lines as strips that face the camera: WebGL's own lines are one pixel wide."""
    lines = [m for m in marks if isinstance(m, Line) and shapes.is_solid(m, marks, view)]
    return _joined([_ribbon(line, view) for line in lines])


def _ribbon(line: Line, view: Space) -> Solid:
    points, style, eye = shapes.points_of(line, 3), theme.style(line.role), view.camera.eye
    ends = np.stack([points[..., :-1, :], points[..., 1:, :]], axis=-2).reshape(-1, 2, 3)
    ends = _in_front(ends, view)
    pixels = view.to_pixels(ends)
    along = frames.unit(pixels[:, 1] - pixels[:, 0]) * style.width / 2
    across = along[:, ::-1] * (1, -1)
    start, end = pixels[:, 0] - along / 3, pixels[:, 1] + along / 3  # so as to overlap at bends
    quads = np.stack([start + across, start - across, end - across, end + across], axis=1)
    lift = 1 - (1 - LIFT) * style.opacity  # a pale band goes behind the lines drawn over it
    vertices = (eye + lift * (view.to_scene(quads, ends[:, [0, 0, 1, 1]]) - eye)).reshape(-1, 3)
    triangles = (4 * np.arange(len(quads))[:, None] + [0, 1, 2, 0, 2, 3]).reshape(-1, 3)
    colours = np.broadcast_to(_colour(style, 1 - style.opacity), vertices.shape)
    return Solid(vertices, vertices * 0, colours, triangles, np.zeros(len(triangles), bool))


def _in_front(ends: Array, view: Space) -> Array:
    """Segments cut off where they pass behind the camera."""
    depth = view.camera.depth(ends) - view.camera.near
    seen = depth.max(axis=1) > 0
    ends, depth = ends[seen], depth[seen]
    behind = np.divide(depth, depth - depth[:, ::-1], out=np.zeros_like(depth), where=depth < 0)
    return ends + behind[..., None] * (ends[:, ::-1] - ends)


def _surface(mark: Surface) -> Solid:
    points = shapes.points_of(mark, 3)
    colours = _colour(theme.style(mark.role), TINT) if mark.colours is None else mark.colours
    colours = np.broadcast_to(shapes.coordinates(colours, 3, "colours"), points.shape)
    vertices, colours = points.reshape(-1, 3), colours.reshape(-1, 3)
    if isinstance(mark.points, Mesh):
        triangles, normals = mark.points.triangles, mark.points.normals
    elif mark.normals is None:
        triangles = _grid_triangles(points)
        a, b, c = vertices[triangles.T]
        normals = np.repeat(frames.unit(np.cross(b - a, c - a)), 3, axis=0)
    else:
        triangles, normals = _grid_triangles(points), shapes.coordinates(mark.normals, 3, "normals")
        if normals.size != points.size:
            raise ValueError(f"Surface has points {points.shape}, but normals {normals.shape}")
        wired = np.full(len(triangles), mark.wire)
        return Solid(vertices, normals.reshape(-1, 3), colours, triangles, wired)

    # WebGL has one normal to a vertex, so corners that differ from their vertex's get their own.
    corners, normals = triangles.flatten(), normals.reshape(-1, 3)
    shared = np.zeros_like(vertices)
    shared[corners] = normals
    own = np.abs(shared[corners] - normals).max(axis=1, initial=0) > 1e-3
    source = np.concatenate([np.arange(len(vertices)), corners[own]])
    corners[own] = np.arange(len(vertices), len(source))
    normals, wired = np.concatenate([shared, normals[own]]), np.full(len(triangles), mark.wire)
    return Solid(vertices[source], normals, colours[source], corners.reshape(-1, 3), wired)


def _grid_triangles(points: Array) -> Array:
    if not points.size:
        return np.empty((0, 3), int)
    if points.ndim < 3:
        raise ValueError("Surface needs a Mesh, or a grid of points (rows, columns, 3)")
    index = np.arange(points[..., 0].size).reshape(points.shape[:-1])
    a, b, c, d = index[..., :-1, :-1], index[..., 1:, :-1], index[..., 1:, 1:], index[..., :-1, 1:]
    return np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)


def _colour(style: theme.Style, white: float) -> Array:
    return (1 - white) * np.array(to_rgb(theme.light(style.colour))) + white


def _joined(parts: list[Solid]) -> Solid:
    none = np.empty((0, 3))
    parts = [Solid(none, none, none, none.astype(int), np.empty(0, bool)), *parts]
    starts = np.cumsum([0, *(len(part.vertices) for part in parts)])
    return Solid(
        np.concatenate([part.vertices for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.colours for part in parts]),
        np.concatenate([part.triangles + start for part, start in zip(parts, starts)]),
        np.concatenate([part.wired for part in parts]),
    )
