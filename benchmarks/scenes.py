"""Python's time to answer a drag, turn or slide, for the slowest figures; and each lesson's run"""

import contextlib
import io
import tempfile
import time
from functools import partial
from statistics import median
from unittest.mock import patch

from lecturelib import COURSE
from lecturelib.course import kernel, lessons
from lecturelib.figures import Figure

from .measuring import milliseconds


def figures_of(path):
    """Yields each figure as soon as it is made, since later cells reuse names."""
    made, init, names = [], Figure.__init__, {}

    def recording(self, scene, *args, **kwargs):
        init(self, scene, *args, **kwargs)
        made.append((scene.__name__, self))

    for cell in lessons.read(path).cells:
        if cell.cell_type == "code":
            with (
                patch.object(Figure, "__init__", recording),
                contextlib.redirect_stdout(io.StringIO()),
            ):
                exec(cell.source, names)
            while made:
                yield made.pop()


def gestures(figure):
    if figure.frame.handles:
        yield "drag", partial(figure.act, {"type": "nudge", "index": 0, "by": [2, 0]})
    if figure.frame.view.dimension == 3:
        yield "turn", partial(figure.act, {"type": "orbit", "by": [5, 0, 0]})
    for name, widget in figure.controls.items():
        if hasattr(widget, "step"):
            yield (
                name,
                partial(slide, widget, -1 if widget.value >= widget.max - 3 * widget.step else 1),
            )


def slide(widget, way):
    step = way * widget.step
    widget.value = widget.value * 10**step if hasattr(widget, "base") else widget.value + step


def main():
    paths, rows = lessons.find(COURSE), []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for path in paths:
            for scene, figure in figures_of(path):
                for name, gesture in gestures(figure):
                    took = median(milliseconds(gesture, rounds=1)[0] for _ in range(3))
                    rows.append((took, f"{path.stem}, {scene}, {name}"))
                    figure.reset()
    print(f"{len(rows)} gestures, median {median(took for took, _ in rows):.1f} ms")
    for took, name in sorted(rows, reverse=True)[:12]:
        print(f"{took:6.0f} ms  {name}")

    for path in paths:
        notebook, started = lessons.read(path), time.perf_counter()
        with kernel.started(notebook) as (client, _):
            for index, cell in enumerate(notebook.cells):
                client.execute_cell(cell, index)
        print(f"{time.perf_counter() - started:6.1f} s   {path.stem}")
