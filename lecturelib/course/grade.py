"""`lecturelib grade`: a class's notebooks in, a spreadsheet and feedback pages out."""

import csv
import os
import re
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from . import lessons, marking, pages, submissions, tasks
from .marking import Mark
from .submissions import Submission
from .tasks import Lesson, Question

MAX_EXTRA_BYTES = 50_000_000  # of a student's other files, which their code may want


@dataclass
class Report:
    student: str
    file: str
    lesson: Lesson | None = None
    incidents: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    written: list[tuple[Question, str]] = field(default_factory=list)

    @property
    def notebook(self) -> str:
        return self.lesson.path.name if self.lesson else self.file

    @property
    def score(self) -> float:
        return sum(mark.task.points for mark in self.marks if mark.right)

    @property
    def status(self) -> str:
        distinct = list(dict.fromkeys(self.incidents))
        more = [f"and {len(distinct) - 6} more"] if len(distinct) > 6 else []
        return "; ".join(distinct[:6] + more) or "ok"


def grade(source: Path, handed_in: Path, out: Path, seconds: int) -> None:
    if seconds < 1:
        raise ValueError(f"the time limit must be at least 1 second, not {seconds}")
    if out.resolve().is_relative_to(handed_in.resolve()):
        raise ValueError(f"{out} is among the submissions, which are never written to")
    if (out / "grades.csv").exists() or (out / "feedback").exists():
        raise ValueError(
            f"{out} holds marks already, perhaps with yours added; choose another folder"
        )
    course = [tasks.load(path) for path in lessons.find(source)]
    work = submissions.find(handed_in, [lesson.path.stem for lesson in course])
    out.mkdir(parents=True, exist_ok=True)

    reports = []
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    try:
        for report in pool.map(lambda one: _report(one, course, seconds), work):
            reports.append(report)
            progress = f"{report.student!r}, {report.notebook!r}: {report.score:g}"
            print(f"[{len(reports)}/{len(work)}] {progress}", file=sys.stderr, flush=True)
    finally:
        pool.shutdown(cancel_futures=True)

    copies = Counter((report.student, report.notebook) for report in reports)
    for report in reports:
        if (count := copies[report.student, report.notebook]) > 1:
            report.incidents.insert(0, f"one of {count} files for this lesson ({report.file})")
    _write_grades(reports, out / "grades.csv")
    _write_feedback(reports, out / "feedback")
    troubled = sum(bool(report.incidents) for report in reports)
    print(f"Wrote grades.csv and feedback/ in {out}. Statuses to look at: {troubled}.")


def _report(submission: Submission, course: list[Lesson], seconds: int) -> Report:
    path = submission.notebook
    if path is None:
        return Report(submission.student, "", incidents=["no notebook was handed in"])
    report = Report(submission.student, path.name)
    try:
        notebook = lessons.read(path)
    except (ValueError, OSError) as error:
        report.lesson = next((lesson for lesson in course if lesson.path.stem in path.name), None)
        report.incidents.append(f"corrupt: {error}")
        return report
    report.lesson = lesson = tasks.recognise(notebook, course)
    if lesson is None:
        report.incidents.append("not recognised as a lesson of this course")
        return report

    for question in lesson.questions:
        found = [cell.source for cell in notebook.cells if tasks.identity(cell) & question.answer]
        report.written.append(
            (question, "\n\n".join(found) or "The cell is gone: see the notebook.")
        )
    beside = lessons.plain_files(path.parent) if submission.folder else []
    extras = [file for file in beside if file.suffix != ".ipynb"]
    if sum(file.stat().st_size for file in extras) > MAX_EXTRA_BYTES:
        extras = []
        report.incidents.append("its other files were too large to copy")
    try:
        run = marking.mark(notebook, lesson, extras, path.parent, seconds)
    except Exception as error:  # whatever one notebook does, the rest of the class is marked
        report.incidents.append(f"could not be run: {type(error).__name__}: {error}")
    else:
        report.marks = [run.marks[task] for task in lesson.tasks]
        report.incidents += run.incidents
    return report


def _write_grades(reports: list[Report], path: Path) -> None:
    def text(value: str) -> str:
        """A spreadsheet would run a cell that starts like a formula."""
        return f"'{value}" if re.match(r"\s*[=+\-@]|[\t\r]", value) else value

    # Without the byte-order mark, Excel garbles accents.
    with path.open("x", encoding="utf-8-sig", errors="replace", newline="") as file:
        table = csv.writer(file)
        table.writerow(["student", "notebook", "score", "max_score", "status"])
        for r in reports:
            most = f"{r.lesson.max_score:g}" if r.lesson else ""
            table.writerow(
                [text(r.student), text(r.notebook), f"{r.score:g}", most, text(r.status)]
            )


def _write_feedback(reports: list[Report], folder: Path) -> None:
    folder.mkdir()
    by_student = defaultdict(list)
    for report in reports:
        by_student[report.student].append(report)
    for student, theirs in by_student.items():
        name = re.sub(r"[^\w .()'-]", "_", student)[:60].strip(" .") or "student"
        while (path := folder / f"{name}.html").exists():
            name += "_"
        page = pages.render("feedback.html.j2", title=student, reports=theirs)
        path.write_text(page, "utf-8", errors="replace")
