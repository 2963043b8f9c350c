"""The regions that students do not get: S, a solution; H, hidden tests; M, a mark scheme."""

import re

from nbformat import NotebookNode

# nbgrader's markers. They are matched loosely: a near miss that went unseen would leak a solution.
MARKER = re.compile(
    r"(?:(?:#|//|===|<!--)\s*|(?-i:(?=BEGIN|END)))"  # in a comment, or else in capitals
    r"\b(BEGIN|END)[\s_-]*(SOLUTION|HIDDEN[\s_-]*TEST|MARK[\s_-]*SCHEME)S?\b",
    re.IGNORECASE,
)
PYTHON_STUB = ["# YOUR CODE HERE", "raise NotImplementedError()"]
GLSL_STUB = ["#error YOUR CODE HERE, in place of this line"]
TEXT_STUB = ["YOUR ANSWER HERE"]


def kinds_in(source: str) -> set[str]:
    return {kind[0].upper() for _, kind in MARKER.findall(source)}


def kind_of_each_line(source: str) -> list[str]:
    kinds, inside = [], ""
    for line in source.split("\n"):
        if marker := MARKER.search(line):
            inside = marker[2][0].upper() * (marker[1].upper() == "BEGIN")
        kinds.append(inside)
    return kinds


def without_markers(source: str) -> str:
    return "\n".join(line for line in source.split("\n") if not MARKER.search(line))


def spelt_exactly(source: str) -> str:
    """As nbgrader needs them, or it would hand the region out."""
    names = {"S": "SOLUTION", "H": "HIDDEN TESTS", "M": "MARK SCHEME"}
    return MARKER.sub(
        lambda m: f"{m[0][: m.start(1) - m.start()]}{m[1].upper()} {names[m[2][0].upper()]}", source
    )


def blanked(cell: NotebookNode, place: str) -> str:
    """Raises ValueError, with the place, if a marker has no partner."""
    kept: list[str] = []
    inside, opened = "", 0
    for number, line in enumerate(cell.source.split("\n"), 1):
        marker = MARKER.search(line)
        if marker is None:
            kept += [] if inside else [line]
            continue
        begins, kind = marker[1].upper() == "BEGIN", marker[2][0].upper()
        if begins and not inside:
            inside, opened = kind, number
            indent = line[: len(line) - len(line.lstrip())]
            kept += [indent + text for text in _stub(cell, line)] if kind == "S" else []
        elif not begins and kind == inside:
            inside = ""
        elif inside:
            break
        else:
            raise ValueError(f"{place}, line {number}: this END marker has no BEGIN")
    if inside:
        raise ValueError(f"{place}, line {opened}: this BEGIN marker is never closed by its END")
    return "\n".join(kept)


def _stub(cell: NotebookNode, marker_line: str) -> list[str]:
    if cell.cell_type != "code":
        return TEXT_STUB
    return GLSL_STUB if marker_line.lstrip().startswith("//") else PYTHON_STUB
