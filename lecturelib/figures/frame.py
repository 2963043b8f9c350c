"""One moment of a figure, laid out: the picture, graphs beside it, a legend and captions."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..geometry.arrays import Array
from . import graphs, shapes, solids, text, theme
from .marks import Arrow, Dots, Graph, Line, Mark, Polygon, Readout, Surface, Table
from .shapes import Shape
from .solids import Solid
from .views import Space, View

WIDTH = 860
GRAPH_WIDTH = 330
LEGEND_ROW = 26


@dataclass(frozen=True, eq=False)
class Frame:
    view: View
    height: float
    picture: list[Shape] = field(default_factory=list)
    margins: list[Shape] = field(default_factory=list)  # graphs and legend
    handles: list[dict[str, Any]] = field(default_factory=list)
    captions: list[list[list[str]]] = field(default_factory=list)  # a read-out is a 1×1 table
    surfaces: Solid = solids.surfaces([])
    ribbons: Solid = solids.surfaces([])


def picture_box(marks: list[Mark], has_handles: bool, height: float) -> Array:
    """The picture gives up some width to graphs, or all of it if there is nothing else."""
    width = WIDTH
    if any(isinstance(mark, Graph) for mark in marks):
        drawn = has_handles or not all(isinstance(m, Graph | Readout | Table) for m in marks)
        width = WIDTH - GRAPH_WIDTH if drawn else 0
    return np.array([[0, 0], [width, height]], float)


def compose(marks: list[Mark], view: View, points: Array, names: list[str]) -> Frame:
    left, height = view.box[1]
    charts = [mark for mark in marks if isinstance(mark, Graph)]
    margins = []
    for k, chart in enumerate(charts):
        start, end = k / len(charts), (k + 1) / len(charts)
        stacked = [[left, start * height], [WIDTH, end * height]]
        abreast = [[start * WIDTH, 0], [end * WIDTH, height]]
        margins += graphs.flatten(chart, np.array(stacked if left else abreast))
    legend, rows = _legend([*marks, *(mark for chart in charts for mark in chart.marks)], height)

    pixels = view.to_pixels(points)
    clip = {"clip": view.box.tolist()}
    return Frame(
        view,
        height + rows * LEGEND_ROW,
        picture=[shape | clip for shape in shapes.flatten(marks, view, pixels, names)],
        margins=margins + legend,
        handles=[
            {"at": pixel, "name": text.typeset(name), "value": ", ".join(f"{x:g}" for x in point)}
            for pixel, name, point in zip(pixels.round(2).tolist(), names, points)
        ],
        captions=[_caption(mark) for mark in marks if isinstance(mark, Readout | Table)],
        surfaces=solids.surfaces(marks),
        ribbons=solids.ribbons(marks, view) if isinstance(view, Space) else Frame.ribbons,
    )


def _caption(mark: Readout | Table) -> list[list[str]]:
    rows = mark.rows if isinstance(mark, Table) else [[mark.text]]
    return [[text.typeset(cell) for cell in row] for row in rows]


def _legend(marks: list[Mark], top: float) -> tuple[list[Shape], int]:
    kinds = Line | Polygon | Dots | Arrow | Surface
    named = {mark.name: mark for mark in marks if isinstance(mark, kinds) and mark.name}
    result, x, row = [], 10.0, 0
    for name, mark in named.items():
        width = 52 + text.width(text.typeset(name), theme.SMALL_FONT_SIZE)
        if x + width > WIDTH:
            x, row = 10, row + 1
        style, y = theme.style(mark.role), top + (row + 0.55) * LEGEND_ROW
        if isinstance(mark, Dots):
            result.append(shapes.discs([[x + 16, y]], style))
        elif isinstance(mark, Polygon | Surface):
            swatch = np.array([[[4, -7], [26, -7], [26, 7], [4, 7]]]) + (x, y)
            fill = style.fill if isinstance(mark, Polygon) else 1 - solids.TINT
            result.append(shapes.path(swatch, theme.Style(style.colour, width=1), fill))
        else:
            result.append(shapes.path([[[x + 2, y], [x + 26, y]]], style))
        result.append(shapes.words([x + 35, y], name, anchor="start"))
        x += width
    return result, row + 1 if named else 0
