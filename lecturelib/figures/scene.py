"""Calling a student's scene function, and keeping whatever came of it."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..geometry.arrays import Array, Degenerate
from ..gl import Canvas, Unavailable
from ..quoting import describe
from .marks import Mark, Picture
from .views import View


@dataclass
class Outcome:
    marks: list[Mark] = field(default_factory=list)
    notice: str = ""
    error: Exception | None = None

    def fail(self, error: Exception) -> None:
        """Widgets send exceptions to a log that nobody reads, so the figure shows them."""
        self.error, self.notice = error, describe(error)


class Scene:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self.extras = {"view", "canvas"} & set(inspect.signature(function).parameters)

    def run(self, points: Array, values: dict[str, Any], view: View | None) -> Outcome:
        """Marks that were yielded before an exception are still drawn."""
        outcome, extras = Outcome(), {}
        if view is not None and self.extras:
            width, height = (view.box[1] - view.box[0]).astype(int).tolist()
            offered = {"view": view.value, "canvas": Canvas(view.value, width, height, show=False)}
            extras = {name: offered[name] for name in self.extras}
        canvas: Any = extras.get("canvas")
        try:
            result = self._function(*([points.copy()] if points.size else []), **values, **extras)
            for mark in _each_mark([] if canvas and result is None else result):
                outcome.marks.append(mark)
        except (Degenerate, Unavailable) as reason:  # nobody's mistake, so no error
            outcome.notice = str(reason)
        except Exception as error:
            outcome.fail(error)
        if canvas and canvas.pixels is not None:
            outcome.marks.append(Picture(canvas.pixels))
            outcome.notice = outcome.notice or "\n".join(canvas.notes)
        return outcome


def _each_mark(marks: Any) -> Iterator[Mark]:
    if isinstance(marks, Mark):
        yield marks
    elif isinstance(marks, list | tuple | Iterator):
        for mark in marks:
            yield from _each_mark(mark)
    else:
        raise ValueError(
            f"a scene must return or yield marks, such as Line(...), not {type(marks).__name__}"
        )
