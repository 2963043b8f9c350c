"""by-hand.csv: the one file of the marks folder that the lecturer writes in."""

import csv
import io
import math
from pathlib import Path

from .reports import Report, digest

NAME = "by-hand.csv"
COLUMNS = [
    "student",
    "notebook",
    "question",
    "mark",
    "out_of",
    "comment",
    "recheck",
    "answer",
    "key",
]
ADJUSTMENT = "adjustment"
Row = dict[str, str]


def read(out: Path) -> dict[str, Row]:
    """The rows that hold a mark or a comment, by their key."""
    if not (path := out / NAME).exists():
        return {}
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f'{path} is not UTF-8. Save it again, as "CSV UTF-8"') from None
    # A spreadsheet saves with the separator of its country.
    table = csv.DictReader(
        io.StringIO(text, newline=""), delimiter=max(",;\t", key=text.partition("\n")[0].count)
    )
    if not {"mark", "key"} <= set(table.fieldnames or []):
        raise ValueError(f"{path} must keep its first row, with the columns mark and key")
    rows: dict[str, Row] = {}
    for number, cells in enumerate(table, 2):
        row = {column: (text or "").strip() for column, text in cells.items() if column}
        if not any(
            row[column] for column in row if column not in COLUMNS or column in ("mark", "comment")
        ):
            continue
        place = f"{path}, row {number}"
        if not row["key"] or (question := row["key"].partition("-")[0]) in rows:
            raise ValueError(f"{place}: its key is missing, or is another row's too")
        least, most = (
            (-math.inf, math.inf)
            if row.get("question") == ADJUSTMENT
            else (0, _number(row.get("out_of", "")))
        )
        if row["mark"] and (not math.isfinite(mark(row)) or mark(row) < least or mark(row) > most):
            limits = f" from 0 to {most:g}" * math.isfinite(most)
            raise ValueError(f"{place}: the mark must be a number{limits}, not {row['mark']!r}")
        rows[question] = row
    return rows


def rows_for(report: Report, shown_as: str, given: dict[str, Row]) -> list[Row]:
    """One for each written question, and one for any change that the lecturer wants to make."""
    questions = [
        (q["name"], q["out_of"], "\n\n".join(w["text"] for w in q["writings"]))
        for q in report.written
    ]
    rows = []
    for name, out_of, answer in [*questions, (ADJUSTMENT, None, "")]:
        key = f"k{digest(report.student.key, report.notebook, name)[:12]}"
        fresh = {
            "student": shown_as,
            "notebook": report.notebook,
            "question": name,
            "out_of": "" if out_of is None else f"{out_of:g}",
            "answer": answer[:2000],
            "key": f"{key}-{digest(answer)[:6]}",
        }
        old = given.get(key, {})
        if old.get("mark") and old["key"] != fresh["key"]:  # its end tells which answer was marked
            fresh["recheck"] = "The answer has changed. Delete this when you have looked."
        rows.append({"mark": "", "comment": ""} | old | fresh)
    return rows


def mark(row: Row) -> float:
    return _number(row["mark"]) if row["mark"] else 0


def _number(text: str) -> float:
    try:
        return float(text.lstrip("'").replace(",", "."))
    except ValueError:
        return math.nan
