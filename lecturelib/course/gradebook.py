"""The marks folder: tables for the lecturer and for the platforms, and a page for each student."""

import csv
import io
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

from . import by_hand, pages, reports
from .by_hand import Row
from .reports import Report, digest
from .submissions import Student

MAX_INCIDENTS = 6


def write(marked: list[Report], out: Path) -> str:
    """Returns a summary. All of it is made afresh, but for what was typed into by-hand.csv."""
    given = by_hand.read(out)
    theirs: dict[Student, list[Report]] = defaultdict(list)
    students = {report.student.key: report.student for report in marked}
    for report in sorted(
        marked, key=lambda r: (students[r.student.key], r.notebook, -r.score, r.file)
    ):
        theirs[students[report.student.key]].append(report)
    namesakes = Counter(student.name for student in theirs)
    most = {r.lesson: r.max_score + sum(q["out_of"] for q in r.written) for r in marked if r.lesson}
    lessons = sorted(most)

    files: dict[str, bytes] = {}
    grades, totals, hand = list[list[Any]](), dict[Student, list[Any]](), list[Row]()
    for student, handed_in in theirs.items():
        name = student.name + f" ({student.id})" * bool(namesakes[student.name] > 1 and student.id)
        copies, scores, sections = Counter(r.notebook for r in handed_in), dict[str, float](), []
        for report in handed_in:
            counts = report.notebook not in scores  # the best file for each lesson comes first
            rows = by_hand.rows_for(report, name, given) if counts else []
            scores.setdefault(report.notebook, report.score + sum(map(by_hand.mark, rows)))
            status = _status(report, rows, copies[report.notebook], counts)
            grades.append(
                [
                    name,
                    report.notebook,
                    report.score,
                    report.max_score if report.lesson else "",
                    status,
                    student.id,
                ]
            )
            sections.append(
                {"report": report, "status": status, "hand": {row["question"]: row for row in rows}}
            )
            hand += rows
        totals[student] = [
            name,
            *(scores.get(lesson, "") for lesson in lessons),
            sum(scores.values()),
        ]
        page = pages.render(
            "feedback.html.j2",
            title=name,
            sections=sections,
            total=totals[student][-1],
            most=sum(most.values()),
            written=_typeset,
        )
        files[_page_name(name, files)] = page.encode(errors="replace")

    files["grades.csv"] = _table(
        ["student", "notebook", "score", "max_score", "status", "id"], grades
    )
    files["totals.csv"] = _table(
        ["student", *lessons, "total", "out_of", "id"],
        ([*row, sum(most.values()), student.id] for student, row in totals.items()),
    )
    files |= _for_platforms(
        {student: row[-1] for student, row in totals.items()}, out.resolve().name
    )
    kept = {row["key"].partition("-")[0] for row in hand}
    hand += [row for key, row in given.items() if key not in kept]  # never lose one
    columns = list(dict.fromkeys([*by_hand.COLUMNS, *(c for row in given.values() for c in row)]))
    _replace(files, out)
    reports.write(
        out / by_hand.NAME, _table(columns, ([row.get(c, "") for c in columns] for row in hand))
    )
    waiting = sum(not row["mark"] and bool(row.get("answer")) for row in hand)
    troubled = sum(row[4] != "ok" for row in grades)
    return f"Statuses to look at: {troubled}. Written answers to mark in {by_hand.NAME}: {waiting}."


def _status(report: Report, rows: list[Row], copies: int, counts: bool) -> str:
    several = f"one of {copies} files for this lesson ({report.file}), {'counted' if counts else 'not counted'}"
    stale = [
        f"{row['question']} has changed since you marked it"
        for row in rows
        if by_hand.is_stale(row)
    ]
    distinct = list(dict.fromkeys([several] * (copies > 1) + stale + report.incidents))
    more = [f"and {len(distinct) - MAX_INCIDENTS} more"] * (len(distinct) > MAX_INCIDENTS)
    return "; ".join(distinct[:MAX_INCIDENTS] + more) or "ok"


def _for_platforms(totals: dict[Student, float], title: str) -> dict[str, bytes]:
    """With just the columns that each one's importer insists on, and no byte-order mark."""
    files = {}
    if canvas := [
        [s.name, s.id, "", total] for s, total in totals.items() if s.platform == "Canvas"
    ]:
        files["canvas.csv"] = _table(["Student", "ID", "Section", title], canvas, "utf-8")
    if moodle := [
        [f"Participant {s.id}", s.name, total, ""]
        for s, total in totals.items()
        if s.platform == "Moodle"
    ]:
        columns = ["Identifier", "Full name", "Grade", "Last modified (grade)"]
        files["moodle.csv"] = _table(columns, moodle, "utf-8")
    return files


def _table(columns: list[str], rows: Iterable[list[Any]], encoding: str = "utf-8-sig") -> bytes:
    """Without the byte-order mark, Excel garbles accents."""

    def cell(value: Any) -> str:
        if not isinstance(value, str):
            return f"{round(value, 6):g}"
        is_formula = re.match(r"\s*[=+\-@]|[\t\r]", value) and not re.fullmatch(
            r"[-+][\d.,]+", value
        )
        return f"'{value}" if is_formula else value

    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in [columns, *rows])
    return text.getvalue().encode(encoding, errors="replace")


def _page_name(student: str, taken: Iterable[str]) -> str:
    name = re.sub(r"[^\w .()'-]", "_", student)[:60].strip(" .") or "student"
    while f"feedback/{name}.html".casefold() in map(str.casefold, taken):
        name += "_"
    return f"feedback/{name}.html"


def _typeset(writing: dict[str, Any]) -> str | None:
    """A student's Markdown, with its HTML shown and not obeyed. None if it is better quoted."""
    try:
        is_prose = writing["kind"] == "markdown"
        return (
            pages.markdown(writing["text"], False, attachments=writing["attachments"])
            if is_prose
            else None
        )
    except Exception:  # such as an attachment that is missing; the renderer has no one error type
        return None


def _replace(files: dict[str, bytes], out: Path) -> None:
    """A file that is not as we left it holds somebody's work, and is moved to earlier/."""
    record = out / reports.FOLDER / "written.json"
    ours = json.loads(record.read_bytes()) if record.exists() else {}
    for name in sorted({*ours, *files}):
        if (path := out / name).exists() and digest(path.read_bytes()) not in (
            ours.get(name),
            digest(files.get(name, b"")),
        ):
            places = (out / "earlier" / str(k) / name for k in count(1))
            (kept := next(place for place in places if not place.exists())).parent.mkdir(
                parents=True, exist_ok=True
            )
            path.rename(kept)
            print(f"Kept your {name} as {kept}. Marks that you give belong in {by_hand.NAME}.")
        if name in files:
            reports.write(path, files[name])
        else:
            path.unlink(missing_ok=True)
    reports.write(
        record, json.dumps({name: digest(content) for name, content in files.items()}).encode()
    )
