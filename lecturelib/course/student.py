"""A notebook as students get it: with no solutions, hidden tests, speaker notes or outputs."""

import copy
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


def version(notebook: NotebookNode, name: str) -> NotebookNode:
    """Raises ValueError, with the place, if a marker has no partner."""
    result = copy.deepcopy(notebook)
    result.metadata.pop("widgets", None)  # saved widget state may hold a solution's picture
    for number, cell in enumerate(result.cells, 1):
        blanked = _blanked(cell, f"{name}, cell {number}")
        if is_answer(cell) and "S" not in regions(cell):
            # As in nbgrader, an answer cell without markers is all solution.
            blanked = "\n".join(PYTHON_STUB if cell.cell_type == "code" else TEXT_STUB)
        cell.source = blanked
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        elif "attachments" in cell:
            cell.attachments = {k: v for k, v in cell.attachments.items() if k in blanked}
    result.cells = [new for old, new in zip(notebook.cells, result.cells) if not is_note(old)]
    return result


def is_note(cell: NotebookNode) -> bool:
    kind = cell.metadata.get("slideshow", {}).get("slide_type")
    return kind == "notes" or bool(re.match(r"(?i)\W*speaker notes?\b", cell.source))


def is_answer(cell: NotebookNode) -> bool:
    return "S" in regions(cell) or bool(cell.metadata.get("nbgrader", {}).get("solution"))


def regions(cell: NotebookNode) -> set[str]:
    """The initials of its kinds of marker: Solution, Hidden tests, Mark scheme."""
    return {kind[0].upper() for _, kind in MARKER.findall(cell.source)}


def _blanked(cell: NotebookNode, place: str) -> str:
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
