"""Marks become flat shapes in pixels, which the browser and Matplotlib both paint.

A shape is a dict, ready to send as JSON: a "path", "dots", "text" or "image".
"""

import base64
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from ..geometry import arrays, frames
from ..geometry.arrays import Array, Numbers
from ..geometry.mesh import Mesh
from ..gl.canvas import png
from . import text, theme
from .marks import Arrow, Dots, Label, Line, Mark, Picture, Polygon, Surface
from .views import View

Shape = dict[str, Any]

MAX_POINTS = 2_000_000  # in one mark


def coordinates(values: Numbers, dimension: int, name: str) -> Array:
    array = arrays.floats(values, name)
    if array.size == 0:
        return np.empty((0, dimension))
    if array.ndim == 0 or array.shape[-1] != dimension:
        raise ValueError(f"{name} must be {dimension}D in this figure, but has shape {array.shape}")
    if array.size > MAX_POINTS * dimension:
        raise ValueError(f"{name} has more than {MAX_POINTS:,} points")
    return array


def points_of(mark: Mark, dimension: int) -> Array:
    """A mark's points, checked. An arrow gives pairs, from its tail to its tip."""
    name = type(mark).__name__
    match mark:
        case Surface(points=Mesh() as mesh):
            return coordinates(mesh.vertices, dimension, name)
        case Line() | Polygon() | Dots() | Surface():
            return np.atleast_2d(coordinates(mark.points, dimension, name))
        case Label():
            return coordinates(mark.point, dimension, name).reshape(1, dimension)
        case Arrow():
            start, vector = (coordinates(x, dimension, name) for x in (mark.start, mark.vector))
            return np.stack(np.broadcast_arrays(start, start + vector), axis=-2)
    return np.empty((0, dimension))


def dimension(marks: list[Mark]) -> int:
    """Whether these marks lie in the plane or in space."""
    for mark in marks:
        with suppress(ValueError):
            if points_of(mark, 3).size:
                return 3
    return 2


def extent(marks: Iterable[Mark], dimension: int) -> Array:
    """All the points that a view of these marks should hold."""
    parts = [points_of(mark, dimension).reshape(-1, dimension) for mark in marks]
    return np.concatenate([np.empty((0, dimension)), *parts])


def flatten(marks: list[Mark], view: View, handles: Array, names: list[str]) -> list[Shape]:
    """Shapes for one panel, labels last. `handles` are in pixels, with a name for each."""
    shapes: list[Shape] = []
    ink, dots = [np.empty((0, 2))], [handles]
    labels = [(pixel, name, "ink") for pixel, name in zip(handles, names)]
    for mark in marks:
        if isinstance(mark, Picture):
            shapes.insert(0, image(mark.pixels, view.box))
        if isinstance(mark, Surface) and view.dimension == 2:
            raise ValueError("a Surface needs a 3D figure")
        if not isinstance(mark, Line | Polygon | Dots | Arrow | Label):
            continue
        style, pixels = theme.style(mark.role), view.to_pixels(points_of(mark, view.dimension))
        if not pixels.size:
            continue
        if isinstance(mark, Label):
            labels.append((pixels[0], mark.text, style.colour))
        elif isinstance(mark, Dots):
            dots.append(pixels.reshape(-1, 2))
            shapes.append(discs(dots[-1], style))
            if mark.label:
                texts = numbered(mark.label, pixels.shape[:-1])
                labels += [(pixel, name, style.colour) for pixel, name in zip(dots[-1], texts)]
        else:
            lines = pixels.reshape(-1, *pixels.shape[-2:])
            ink.append(_samples(lines))
            if isinstance(mark, Polygon):
                shapes.append(path(lines, style, fill=style.fill))
            elif isinstance(mark, Arrow):
                shapes += _arrows(lines, style)
            elif not is_solid(mark, marks, view):
                shapes.append(path(lines, style))
    return shapes + _labels(labels, np.concatenate(ink), np.concatenate(dots), view.box)


def is_solid(line: Line, marks: list[Mark], view: View) -> bool:
    """In space a surface can hide a line. Control nets stay on top, like their handles."""
    pictured = any(isinstance(mark, Picture) for mark in marks)
    return view.dimension == 3 and line.role != "control" and not pictured


def numbered(label: str, shape: tuple[int, ...]) -> list[str]:
    """p_0, p_1, ... for a row of points, p_00, p_01, ... for a net, and p for one alone."""
    if np.prod(shape) == 1:
        return [label]
    return [f"{label}_{''.join(map(str, index))}" for index in np.ndindex(shape)]


def path(lines: Numbers, style: theme.Style, fill: float = 0) -> Shape:
    rounded = np.round(lines, 2)
    return {"kind": "path", "lines": rounded.tolist(), **vars(style), "fill": fill}


def discs(centres: Numbers, style: theme.Style) -> Shape:
    return {"kind": "dots", "centres": np.round(centres, 2).tolist(), **vars(style)}


def words(
    at: Numbers,
    content: str,
    colour: str = "ink",
    size: float = theme.SMALL_FONT_SIZE,
    anchor: str = "middle",
) -> Shape:
    place = {"at": np.round(at, 1).tolist(), "anchor": anchor}
    return {"kind": "text", "text": text.typeset(content), "colour": colour, "size": size, **place}


def image(pixels: Numbers, box: Array) -> Shape:
    return {"kind": "image", "png": base64.b64encode(png(pixels)).decode(), "box": box.tolist()}


def _arrows(pairs: Array, style: theme.Style) -> list[Shape]:
    tail, tip = pairs[:, 0], pairs[:, 1]
    size = np.minimum(np.linalg.norm(tip - tail, axis=1, keepdims=True) / 2, 5 + 3.5 * style.width)
    along = frames.unit(tip - tail) * size
    neck, across = tip - along, 0.38 * along[:, ::-1] * (1, -1)
    heads = np.stack([tip, neck + across, neck - across], axis=1)
    return [
        path(np.stack([tail, neck], axis=1), style),
        path(heads, theme.Style(style.colour, width=1), fill=1),
    ]


def _samples(lines: Array) -> Array:
    """Enough points along some lines for labels to steer clear of them."""
    count = min(60, 1500 // lines[..., 0].size)
    if count < 2 or lines.shape[1] < 2:
        return lines.reshape(-1, 2)[:: 1 + lines[..., 0].size // 3000]
    return np.linspace(lines[:, :-1], lines[:, 1:], count).reshape(-1, 2)


def _labels(
    labels: list[tuple[Array, str, str]], ink: Array, dots: Array, box: Array
) -> list[Shape]:
    shown = [
        (pixel, text.typeset(content), "grey" if colour == "pale" else colour)
        for pixel, content, colour in labels
        if content and (box[0] - 1 <= pixel).all() and (pixel <= box[1] + 1).all()
    ]
    centres = text.place([label[:2] for label in shown], theme.FONT_SIZE, ink, dots, box)
    return [
        words(centre, content, colour, theme.FONT_SIZE)
        for centre, (_, content, colour) in zip(centres, shown)
    ]
