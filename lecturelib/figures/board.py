"""The widget that paints shapes and reports gestures. Its other half is board.js."""

import json
from importlib.resources import files

import anywidget
import traitlets

from . import theme
from .frame import WIDTH, Frame


def _shipped(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


class Board(anywidget.AnyWidget):
    _esm = _shipped("board.js")
    _css = theme.css() + _shipped("board.css") + _shipped("slides.css")

    # As JSON text, since ipywidgets would walk through every number of a dict in Python.
    drawing = traitlets.Unicode().tag(sync=True)

    def show(self, frame: Frame, notice: str, failed: bool, selected: int) -> None:
        drawing = {
            "size": [WIDTH, float(frame.height)],
            "box": frame.view.box[1].tolist(),
            "orbits": frame.view.dimension == 3,
            "selected": selected,
            "picture": frame.picture,
            "margins": frame.margins,
            "handles": frame.handles,
            "captions": frame.captions,
            "notice": notice,
            "failed": failed,
        }
        self.drawing = json.dumps(drawing, separators=(",", ":"))
