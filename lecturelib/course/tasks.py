"""What there is to mark in a lesson, and which lesson a submitted notebook is."""

import re
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from . import lessons, student

CHECK_CALL = re.compile(r"""(?m)^check\(\s*["']([^"']+)["']""")


@dataclass(frozen=True)
class Task:
    """A cell that earns its points by running without an error or a failed check."""

    name: str
    points: float
    source: str
    check: frozenset[str]  # the marks by which to know that cell in a submission
    answer: frozenset[str]  # and the cell before it


@dataclass(frozen=True)
class Question:
    prompt: str
    points: float
    answer: frozenset[str]


@dataclass(frozen=True)
class Lesson:
    path: Path
    tasks: list[Task]
    questions: list[Question]
    fingerprint: frozenset[str]

    @property
    def max_score(self) -> float:
        return sum(task.points for task in self.tasks)


def load(path: Path) -> Lesson:
    notebook = lessons.read(path)
    tasks, questions = list[Task](), list[Question]()
    cells = [cell for cell in notebook.cells if not student.is_note(cell)]
    for before, cell in zip([cells[0], *cells] if cells else [], cells):
        points = _nbgrader(cell).get("points", 1)
        if is_check(cell):
            name = ", ".join(CHECK_CALL.findall(cell.source)) or _nbgrader(cell).get(
                "grade_id", f"test {len(tasks) + 1}"
            )
            tasks.append(Task(name, points, cell.source, identity(cell), identity(before)))
        elif student.is_answer(cell) and (
            cell.cell_type == "markdown" or _nbgrader(cell).get("grade")
        ):
            prompt = "" if student.is_answer(before) else before.source
            questions.append(Question(prompt, points, identity(cell)))
    return Lesson(path, tasks, questions, fingerprint(student.version(notebook, path.name)))


def is_check(cell: NotebookNode) -> bool:
    tested = (
        CHECK_CALL.search(cell.source)
        or "H" in student.regions(cell)
        or _nbgrader(cell).get("grade")
    )
    return cell.cell_type == "code" and bool(tested) and not student.is_answer(cell)


def identity(cell: NotebookNode) -> frozenset[str]:
    """A copied cell gets a new id but keeps its nbgrader name; some editors drop one or both."""
    names = [cell.get("id"), _nbgrader(cell).get("grade_id")]
    return frozenset(name for name in names if isinstance(name, str))


def fingerprint(notebook: NotebookNode) -> frozenset[str]:
    texts = (" ".join(cell.source.split()) for cell in notebook.cells)
    checks = CHECK_CALL.findall("\n".join(cell.source for cell in notebook.cells))
    return frozenset(text for text in texts if len(text) > 20).union(
        checks, *map(identity, notebook.cells)
    )


def recognise(notebook: NotebookNode, course: list[Lesson]) -> Lesson | None:
    """The lesson that it has most in common with, if there is a clear winner."""
    theirs = fingerprint(notebook)
    shared = [len(theirs & lesson.fingerprint) for lesson in course]
    best = max(shared)
    return course[shared.index(best)] if best and shared.count(best) == 1 else None


def _nbgrader(cell: NotebookNode) -> dict:
    found = cell.metadata.get("nbgrader")
    return found if isinstance(found, dict) else {}
