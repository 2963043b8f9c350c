"""A frame painted by Matplotlib, for wherever there is no kernel to drive a live figure."""

import base64
import io
import textwrap
from typing import Any

import matplotlib.figure
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.image import imread
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke

from ..geometry.arrays import Array
from . import shapes, text, theme
from .frame import WIDTH, Frame
from .painter import Painter
from .shapes import Shape
from .views import Space

SCALE = 1.5  # image pixels to one of the figure's
CAPTION_ROW = 23


def png(frame: Frame, notice: str = "") -> tuple[bytes, int]:
    """The image, and its height in the figure's pixels."""
    captions, height = _captions([*frame.captions, *([[x]] for x in notice.splitlines())], frame)
    # At 72 dots to the inch, Matplotlib's points are the figure's pixels.
    sheet = matplotlib.figure.Figure((WIDTH / 72, height / 72), dpi=72 * SCALE, facecolor="white")
    axes = sheet.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0))
    axes.set_axis_off()
    axes.set_autoscale_on(False)
    if isinstance(frame.view, Space):
        _clip(axes, axes.add_artist(Painter(frame, frame.view)), frame.view.box)
    for order, shape in enumerate([*frame.picture, *frame.margins, *captions]):
        artist = _paint(axes, shape)
        artist.set_zorder(order + 1)
        if "clip" in shape:
            _clip(axes, artist, np.array(shape["clip"]))
    if frame.handles:
        x, y = np.transpose([handle["at"] for handle in frame.handles])
        inside = "none" if frame.picture and frame.picture[0]["kind"] == "image" else "white"
        axes.scatter(x, y, 13**2, inside, edgecolors=theme.light("ink"), linewidths=2.5, zorder=1e9)
    file = io.BytesIO()
    FigureCanvasAgg(sheet).print_png(file)
    return file.getvalue(), height


def _paint(axes: Any, shape: Shape) -> Any:
    if shape["kind"] == "image":
        (left, top), (right, bottom) = shape["box"]
        pixels = imread(io.BytesIO(base64.b64decode(shape["png"])))
        return axes.imshow(pixels, extent=(left, right, bottom, top), aspect="auto")
    colour = theme.light(shape["colour"])
    if shape["kind"] == "text":
        return axes.text(
            *shape["at"],
            shape["text"],
            color=colour,
            fontsize=shape["size"] * 0.92,  # Matplotlib's font runs wider than a browser's
            ha={"start": "left", "middle": "center", "end": "right"}[shape["anchor"]],
            va="center",
            parse_math=False,
            path_effects=[withStroke(linewidth=3, foreground="white")] if "clip" in shape else [],
        )
    stroke = to_rgba(colour, shape["opacity"])
    if shape["kind"] == "dots":
        x, y = np.transpose(shape["centres"])
        return axes.scatter(x, y, (2 * shape["radius"]) ** 2, [stroke], linewidths=0)
    dashes = [length / shape["width"] for length in shape["dashes"]]
    style = {
        "linewidths": shape["width"],
        "linestyles": [(0, dashes or None)],
        "joinstyle": "round",
    }
    if shape["fill"]:
        inside = to_rgba(colour, shape["fill"])
        return axes.add_collection(
            PolyCollection(shape["lines"], facecolors=[inside], edgecolors=[stroke], **style)
        )
    cap = "butt" if dashes else "round"
    return axes.add_collection(
        LineCollection(shape["lines"], colors=[stroke], capstyle=cap, **style)
    )


def _clip(axes: Any, artist: Any, box: Array) -> None:
    artist.set_clip_on(True)
    artist.set_clip_path(Rectangle(box[0], *(box[1] - box[0]), transform=axes.transData))


def _captions(tables: list[list[list[str]]], frame: Frame) -> tuple[list[Shape], int]:
    result, y = [], frame.height + 16
    for rows in tables:
        if len(rows) == 1 == len(rows[0]):
            rows = [[line] for line in textwrap.wrap(rows[0][0], 100)]
        widths = [max(text.width(cell, 16) for cell in column) + 24 for column in zip(*rows)]
        for row in rows:
            for x, cell in zip(np.cumsum([10, *widths]), row):
                result.append(shapes.words([x, y], cell, size=16, anchor="start"))
            y += CAPTION_ROW
    return result, round(y - 8)
