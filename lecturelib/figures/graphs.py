"""Charts: marks with axes round them."""

import numpy as np
from matplotlib.ticker import MaxNLocator

from ..geometry.arrays import Array
from . import shapes, theme
from .marks import Graph, Picture
from .shapes import Shape
from .views import Plane

INSET = np.array([[58, 34], [-22, -42]])  # room for the title and the numbers
GRID = theme.Style("pale", width=1)


def flatten(graph: Graph, box: Array) -> list[Shape]:
    marks = list(graph.marks)
    if len(marks) == 1 and isinstance(marks[0], Picture):
        return _titled_picture(marks[0], graph.title, box)
    points = shapes.extent(marks, 2)
    window = [given or _fitted(points[:, axis]) for axis, given in enumerate([graph.x, graph.y])]
    view = Plane.showing(box + INSET, window)
    (left, top), (right, bottom) = view.box
    xs, ys = (_ticks(*limits) for limits in view.window)

    result = [
        shapes.words([(left + right) / 2, top - 19], graph.title, size=theme.FONT_SIZE - 2),
        shapes.words([(left + right) / 2, bottom + 31], graph.x_label, "grey"),
    ]
    for x in xs:
        at = view.to_pixels(np.array([x, 0]))[0]
        result.append(shapes.path([[[at, top], [at, bottom]]], GRID))
        result.append(shapes.words([at, bottom + 14], f"{x:g}", "grey"))
    for y in ys:
        at = view.to_pixels(np.array([0, y]))[1]
        result.append(shapes.path([[[left, at], [right, at]]], GRID))
        result.append(shapes.words([left - 7, at], f"{y:g}", "grey", anchor="end"))
    clip = (view.box + [[-7], [7]]).tolist()
    return result + [s | {"clip": clip} for s in shapes.flatten(marks, view, np.empty((0, 2)), [])]


def _titled_picture(picture: Picture, title: str, box: Array) -> list[Shape]:
    room = box + [[6, 30], [-6, 0]]
    size = np.array(np.shape(picture.pixels)[1::-1])
    half = size * ((room[1] - room[0]) / size).min() / 2
    return [
        shapes.image(picture.pixels, room.mean(axis=0) + [-half, half]),
        shapes.words([box[:, 0].mean(), box[0, 1] + 15], title, size=theme.FONT_SIZE - 2),
    ]


def _fitted(values: Array) -> tuple[float, float]:
    """Round limits, which hold still through small changes of the data."""
    low, high = (values.min(), values.max()) if values.size else (0, 1)
    low = 0 if 0 < low < high / 4 or low == high > 0 else low
    ticks = MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(low, high if high > low else low + 1)
    return ticks[0], ticks[-1]


def _ticks(low: float, high: float) -> list[float]:
    ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high)
    slack = (high - low) * 1e-9
    return [tick + 0.0 for tick in ticks if low - slack <= tick <= high + slack]
