"""Taking a lecturer's judges out of their notebook, with whatever only those judges use."""

import ast
import copy
import re
from dataclasses import dataclass

from nbformat import NotebookNode

from . import markers
from .statements import Statement, calls_in, statements_of

TRUTH_ARGUMENT = {"exercise": 1, "function": 1, "formula": 2}
SECRET_KEYWORDS = ("solution", "truth", "further")
COMMENT = r"^[ \t]*#(?!.*(BEGIN|END)).*"
COMMENTED_OUT = rf"(?m)({COMMENT}\n)*{COMMENT}\bexercise\(.*(\n{COMMENT})*"


@dataclass(frozen=True)
class Split:
    notebook: NotebookNode  # still with its solutions and hidden tests
    support: str  # code that defines the judges again
    imports: list[str]
    exposed: list[str]  # references that had to stay, since the lesson itself uses them


def split(notebook: NotebookNode) -> Split:
    statements = [s for k, cell in enumerate(notebook.cells) for s in statements_of(cell, k)]
    for k, cell in enumerate(notebook.cells):
        calls = re.findall(r"(?m)^[^#\n]*\bexercise\(", cell.source * (cell.cell_type == "code"))
        if len(calls) > sum(bool(_registration(s)) for s in statements if s.cell == k):
            raise ValueError(
                f"cell {k + 1}: an exercise(...) could not be taken out. Put it at the top level, "
                "in a cell with no syntax error"
            )
    judges = {s for s in statements if _is_secret(s)}
    answers = {name for s in statements if _is_solution(s) for name in s.defines}
    secrets = {s: _secrets(s) - answers for s in judges}
    gone = _for_judges_alone(statements, secrets, _mentioned(notebook))
    kept = {name for s in statements if s not in gone for name in s.writes}
    for judge, names in secrets.items():
        if (shared := sorted(names & kept)) and not judge.defines:
            raise ValueError(
                f"cell {judge.cell + 1}: students would get `{shared[0]}`, since another cell uses "
                "or mentions it. Give the exercise a name of its own for that"
            )

    result = copy.deepcopy(notebook)
    for k, cell in enumerate(result.cells):
        if any(s.cell == k for s in gone):
            staying = {n for s in statements if s.cell == k and s not in gone for n in s.lines}
            cell.source = _only(staying, cell.source)
        if cell.cell_type == "code":
            cell.source = re.sub(COMMENTED_OUT, "", cell.source)
    # `exercise(name, solution, ...)` would now take the student's function for the solution.
    again = [s for s in statements if (s.defines if _registration(s) else s in gone and s.writes)]
    return Split(
        result,
        "\n\n".join(markers.without_markers(s.text) for s in again),
        [s.text for s in statements if isinstance(s.node, ast.Import | ast.ImportFrom)],
        sorted(kept & set().union(*secrets.values())),
    )


def _for_judges_alone(
    statements: list[Statement], secrets: dict[Statement, set[str]], mentioned: set[str]
) -> set[Statement]:
    """The judges, all beside them and all that they draw on; less what the rest needs."""
    cells, names = {s.cell for s in secrets}, set().union(*secrets.values())
    free = [s for s in statements if not (_is_solution(s) or _registration(s) or _checks(s))]
    free = [s for s in free if s.region != "H"]  # those are hidden already
    sure = {*secrets, *(s for s in free if s.cell in cells and not s.writes and s.reads() & names)}
    gone = sure | {s for s in free if s.cell in cells and s.writes}
    wanted: set[str] = set()
    while more := {name for s in gone for name in s.reads()} - wanted:
        wanted |= more
        gone |= {s for s in free if (s.defines | s.changes) & wanted}

    def is_needed(s: Statement) -> bool:
        # What a solution uses, students need too, unless it is the very thing that it is tried by.
        is_the_judges = s.writes & names or (s.cell in cells and s.writes & wanted)
        kinds = [""] if is_the_judges else ["", "S"]
        others = (other.reads(*kinds) for other in statements if other not in gone)
        return bool(s.writes & mentioned.union(*others))

    while needed := set(filter(is_needed, gone - sure)):
        gone -= needed
    return gone


def _only(staying: set[int], source: str) -> str:
    """Those lines, and the markers. Any other comment may be about the judge."""
    lines = enumerate(source.split("\n"))
    kept = [
        x for n, x in lines if n in staying or not x.strip() or markers.kinds_in(x) and x[0] == "#"
    ]
    return re.sub(r"\n{3,}(?=\S)", "\n\n", "\n".join(kept)).strip("\n")


def _mentioned(notebook: NotebookNode) -> set[str]:
    """The names that the lesson's text gives as code."""
    prose = " ".join(markers.blanked(c, "") for c in notebook.cells if c.cell_type == "markdown")
    return set(re.findall(r"\w+", " ".join(re.findall(r"`[^`]+`", prose))))


def _registration(statement: Statement) -> ast.Call | None:
    """Its `exercise(...)`, as a decorator or a call. A whole loop of them goes together."""
    holders = getattr(statement.node, "decorator_list", [statement.node])
    return next((call for holder in holders for call in calls_in(holder, "exercise")), None)


def _is_secret(statement: Statement) -> bool:
    call = _registration(statement)
    keywords = {k.arg: ast.unparse(k.value) for k in call.keywords} if call else {}
    return call is not None and keywords.get("public") != "True"


def _is_solution(statement: Statement) -> bool:
    return "S" in markers.kinds_in(statement.text) or statement.region == "S"


def _checks(statement: Statement) -> list[ast.Call]:
    return (
        []
        if statement.defines and hasattr(statement.node, "body")
        else calls_in(statement.node, "check")
    )


def _secrets(statement: Statement) -> set[str]:
    """The names that it passes as the truth, or as further cases."""
    names = set()
    for function, place in TRUTH_ARGUMENT.items():
        for call in calls_in(statement.node, function):
            named = [keyword.value for keyword in call.keywords if keyword.arg in SECRET_KEYWORDS]
            for value in call.args[place : place + 1] + named:
                value = getattr(value, "func", None) or (
                    value.value if isinstance(value, ast.Subscript) else value
                )
                names.add(getattr(value, "id", ""))
    return names & statement.reads()


def checks_in(cell: NotebookNode) -> dict[str, str]:
    """Each exercise that it checks, and the variable, if any, that it passes as the answer."""
    calls = [call.args for s in statements_of(cell) for call in _checks(s) if len(call.args) == 2]
    return {
        name.value: getattr(answer, "id", "")
        for name, answer in calls
        if isinstance(name, ast.Constant) and isinstance(name.value, str)
    }
