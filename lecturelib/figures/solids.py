"""3D marks become coloured triangles, which pythreejs and Matplotlib both paint."""

from dataclasses import dataclass

import numpy as np
from matplotlib.colors import to_rgb

from ..geometry import frames
from ..geometry.arrays import Array
from . import shapes, theme
from .marks import Arrow, Line, Mark, Surface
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
    """Lines and arrows as strips that face the camera: WebGL's own lines are one pixel wide."""
    parts = []
    for mark in marks:
        if isinstance(mark, Line | Arrow) and (lines := shapes.points_of(mark, 3)).size:
            style = theme.style(mark.role)
            ends = np.stack([lines[..., :-1, :], lines[..., 1:, :]], axis=-2).reshape(-1, 2, 3)
            ends = _in_front(ends, view)
            pixels = view.to_pixels(ends)
            if isinstance(mark, Arrow):
                pixels, heads = shapes.arrow_parts(pixels, style.width)
                parts.append(_facing(heads, ends[:, [1, 1, 1]], [[0, 1, 2]], style, view))
            along = frames.unit(pixels[:, 1] - pixels[:, 0]) * style.width / 2
            across = along[:, ::-1] * (1, -1)
            start, end = pixels[:, 0] - along / 3, pixels[:, 1] + along / 3  # overlap at bends
            quads = np.stack([start + across, start - across, end - across, end + across], axis=1)
            parts.append(_facing(quads, ends[:, [0, 0, 1, 1]], [[0, 1, 2], [0, 2, 3]], style, view))
    return _joined(parts)


def _in_front(ends: Array, view: Space) -> Array:
    """Segments cut off where they pass behind the camera."""
    depth = view.camera.depth(ends) - view.camera.near
    seen = depth.max(axis=1) > 0
    ends, depth = ends[seen], depth[seen]
    behind = np.divide(depth, depth - depth[:, ::-1], out=np.zeros_like(depth), where=depth < 0)
    return ends + behind[..., None] * (ends[:, ::-1] - ends)


def _facing(pixels: Array, near: Array, pattern: list, style: theme.Style, view: Space) -> Solid:
    eye = view.camera.eye
    lift = 1 - (1 - LIFT) * style.opacity  # a pale band goes behind the lines drawn over it
    vertices = (eye + lift * (view.to_scene(pixels, near) - eye)).reshape(-1, 3)
    first = pixels.shape[1] * np.arange(len(pixels))
    triangles = (first[:, None, None] + pattern).reshape(-1, 3)
    colours = np.broadcast_to(_colour(style, 1 - style.opacity), vertices.shape)
    return Solid(vertices, vertices * 0, colours, triangles, np.zeros(len(triangles), bool))


def _surface(mark: Surface) -> Solid:
    points = shapes.points_of(mark, 3)
    vertices = points.reshape(-1, 3)
    triangles = _triangles(mark, points)
    colours = _colour(theme.style(mark.role), TINT) if mark.colours is None else mark.colours
    colours = np.broadcast_to(shapes.coordinates(colours, 3, "colours"), points.shape).reshape(
        -1, 3
    )
    if mark.normals is None:
        corners = vertices[triangles]
        flat = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        vertices, colours = corners.reshape(-1, 3), colours[triangles].reshape(-1, 3)
        normals = np.repeat(frames.unit(flat), 3, axis=0)
        triangles = np.arange(len(vertices)).reshape(-1, 3)
    else:
        normals = shapes.coordinates(mark.normals, 3, "normals").reshape(-1, 3)
        if normals.shape != vertices.shape:
            raise ValueError(f"Surface has {len(vertices)} points, but {len(normals)} normals")
    return Solid(vertices, normals, colours, triangles, np.full(len(triangles), mark.wire))


def _triangles(mark: Surface, points: Array) -> Array:
    count = points[..., 0].size
    if mark.triangles is not None or not count:
        triangles = np.reshape(mark.triangles if count else [], (-1, 3)).astype(int)
        if ((triangles < 0) | (triangles >= count)).any():
            raise ValueError(f"Surface has {count} points, and its triangles refer to others")
        return triangles
    if points.ndim < 3:
        raise ValueError("Surface needs a grid of points (rows, columns, 3), or triangles")
    index = np.arange(count).reshape(points.shape[:-1])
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
