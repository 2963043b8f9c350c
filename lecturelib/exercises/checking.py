"""Running a check, and telling the student how it went."""

import base64
import importlib
import importlib.util
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from ..figures import Figure
from ..figures.marks import Mark
from ..gl import Unavailable
from ..quoting import describe, verbatim

Judge = Callable[[Any], None]  # takes an answer, and raises Wrong unless it is right
Status = Literal["right", "not attempted", "wrong", "not checked"]

JUDGES: dict[str, Judge] = {}
SIGNS = {"right": "✓", "not attempted": "○", "wrong": "✗", "not checked": "○"}


class Wrong(Exception):
    """`advice` is Markdown. `evidence` is shown verbatim, so it may quote the student."""

    def __init__(self, advice: str, evidence: str = "", marks: list[Mark] | None = None) -> None:
        super().__init__(advice)
        self.advice, self.evidence, self.marks = advice, evidence, marks


class Undecided(Exception):
    """There is no proof either way, so no verdict is given."""


@dataclass(frozen=True, repr=False)
class Result:
    """True only when right."""

    status: Status
    advice: str = ""
    evidence: str = ""
    png: bytes = b""

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{self.status.capitalize()}. {self.advice}\n{self.evidence}".strip()

    def _repr_markdown_(self) -> str:
        parts = [f"{SIGNS[self.status]} **{self.status.capitalize()}.** {self.advice}"]
        if self.evidence:
            parts.append(verbatim(self.evidence))
        if self.png:
            source = f"data:image/png;base64,{base64.b64encode(self.png).decode()}"
            parts.append(f'<img width="720" alt="Your answer and the right one" src="{source}">')
        return "\n\n".join(parts)


def exercise(name: str) -> Callable[[Judge], Judge]:
    """Registers the decorated function as the judge of this exercise."""

    def register(judge: Judge) -> Judge:
        JUDGES[name] = judge
        return judge

    return register


def check(name: str, answer: Any) -> Result:
    """Judge an answer. Under nbgrader, which marks by exceptions, anything but right raises."""
    result = _judged(_judge(name), answer)
    if not result and "NBGRADER_EXECUTION" in os.environ:
        raise AssertionError(repr(result))
    return result


def _judge(name: str) -> Judge:
    lesson = f"{__package__}.lesson{name[:2]}"
    if name[:2].isdigit() and importlib.util.find_spec(lesson):
        importlib.import_module(lesson)
    if name not in JUDGES:
        raise ValueError(f"there is no exercise named {name!r}")
    return JUDGES[name]


def _judged(judge: Judge, answer: Any) -> Result:
    try:
        judge(answer)
    except NotImplementedError:
        return Result("not attempted", "Fill in the cell above, run it, then run this one again.")
    except Unavailable as reason:
        return Result("not checked", "This machine lacks the OpenGL for it.", str(reason))
    except Undecided as reason:
        return Result("not checked", "It could be neither proved nor refuted.", str(reason))
    except Wrong as wrong:
        picture = Figure(lambda marks=wrong.marks: marks, height=300) if wrong.marks else None
        return Result("wrong", wrong.advice, wrong.evidence, picture.png() if picture else b"")
    except Exception as error:
        return Result("wrong", "Your code raised an exception.", describe(error))
    return Result("right")
