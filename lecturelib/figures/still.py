"""A frame painted by Matplotlib, for wherever there is no kernel to drive a live figure."""

import base64
import io
import textwrap
from typing import Any

import matplotlib.figure
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.image import imread
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke

from ..geometry import frames
from ..geometry.arrays import Array
from . import shapes, solids, text, theme
from .frame import WIDTH, Frame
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
        _clip(axes, axes.add_artist(_Triangles(frame, frame.view)), frame.view.box)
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


class _Triangles(Artist):
    """Solids by the painter's algorithm: far triangles first, shaded from their corners."""

    def __init__(self, frame: Frame, view: Space) -> None:
        super().__init__()
        camera, surfaces, ribbons = view.camera, frame.surfaces, frame.ribbons
        corners = surfaces.vertices[surfaces.triangles]
        normals = frames.unit(surfaces.normals)[surfaces.triangles]
        face = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        side = np.where((face * (camera.eye - corners[:, 0])).sum(axis=1) < 0, -1, 1)[:, None]
        facing = np.maximum(side * (normals @ (solids.LIGHT @ camera.axes)), 0)[..., None]
        lit = surfaces.colours[surfaces.triangles] * (solids.AMBIENT + solids.DIFFUSE * facing)
        depths = camera.depth(corners)

        edges, owners = _outlines(view.to_pixels(corners[surfaces.wired]))
        strips = ribbons.vertices[ribbons.triangles]
        # A line must follow the triangles it lies on, whose middles may be nearer than it is.
        lead = np.percentile(np.ptp(depths, axis=1), 90) if len(depths) else 0
        order_by = np.concatenate(
            [
                depths.mean(axis=1),
                depths[surfaces.wired].min(axis=1)[owners],
                camera.depth(strips).mean(axis=1) - lead,
            ]
        )
        nearest = np.concatenate(
            [
                depths.min(axis=1),
                order_by[len(depths) : len(depths) + len(edges)],
                np.full(len(strips), np.inf),
            ]
        )
        order = np.argsort(-order_by, kind="stable")
        order = order[nearest[order] > camera.near]
        colours = [lit, lit[surfaces.wired][owners] * 0.4, ribbons.colours[ribbons.triangles]]
        self.pixels = np.concatenate([view.to_pixels(corners), edges, view.to_pixels(strips)])[
            order
        ]
        self.colours = np.insert(np.concatenate(colours).clip(0, 1), 3, 1, axis=-1)[order]

    def draw(self, renderer: Any) -> None:
        context = renderer.new_gc()
        context.set_clip_rectangle(self.get_clip_box())
        renderer.draw_gouraud_triangles(context, self.pixels, self.colours, self.get_transform())


def _outlines(triangles: Array) -> tuple[Array, Array]:
    """Each edge as a triangle of no area, which Matplotlib widens to a hairline; and its owner."""
    edges = triangles[:, [[0, 1, 1], [1, 2, 2], [2, 0, 0]]].reshape(-1, 3, 2)
    across = frames.unit(edges[:, 1] - edges[:, 0])[:, ::-1] * (0.05, -0.05)
    edges[:, 2] += across
    return edges, np.arange(len(edges)) // 3
