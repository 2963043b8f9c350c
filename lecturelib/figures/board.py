"""The widget that paints shapes and reports gestures. Its other half is board.js."""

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

    drawing = traitlets.Dict().tag(sync=True)

    def show(self, frame: Frame, notice: str, failed: bool, selected: int) -> None:
        self.drawing = {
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
