"""Taking a lecturer's judges out of their notebook, with whatever only those judges use."""

import ast
import copy
import re
from contextlib import suppress
from dataclasses import dataclass
from warnings import catch_warnings, simplefilter

from nbformat import NotebookNode

from . import markers

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)
TRUTH_ARGUMENT = {"function": 1, "formula": 2}


@dataclass(frozen=True, eq=False)
class Statement:
    cell: int
    node: ast.stmt
    lines: range
    text: str
    uses: dict[str, set[str]]  # the names that it reads, by the kind of region that they stand in

    @property
    def defines(self) -> set[str]:
        if not isinstance(self.node, DEFINITIONS):
            return set()
        if isinstance(self.node, ast.FunctionDef | ast.ClassDef):
            return {self.node.name}
        names = (x for x in ast.walk(self.node) if isinstance(x, ast.Name))
        return {x.id for x in names if isinstance(x.ctx, ast.Store)}

    @property
    def registration(self) -> ast.Call | None:
        """Its `exercise(...)`, as a decorator or a call."""
        node = self.node
        holders = getattr(node, "decorator_list", [node])  # a whole loop of them goes together
        calls = (x for holder in holders for x in ast.walk(holder) if isinstance(x, ast.Call))
        return next((call for call in calls if _called(call) == "exercise"), None)

    @property
    def is_secret(self) -> bool:
        """Whether it defines an exercise, and has not been declared public."""
        call = self.registration
        keywords = {k.arg: ast.unparse(k.value) for k in call.keywords} if call else {}
        return call is not None and keywords.get("public") != "True"


@dataclass(frozen=True)
class Split:
    notebook: NotebookNode  # still with its solutions and hidden tests
    support: str  # code that defines the judges again
    imports: list[str]
    exposed: list[str]  # references that had to stay, since the lesson itself uses them


def split(notebook: NotebookNode) -> Split:
    statements = [s for k, cell in enumerate(notebook.cells) for s in statements_of(cell, k)]
    gone = {s for s in statements if s.is_secret}
    for k, cell in enumerate(notebook.cells):
        calls = len(re.findall(r"(?m)^[^#\n]*\bexercise\(", cell.source)) * (
            cell.cell_type == "code"
        )
        if calls > sum(bool(s.registration) for s in statements if s.cell == k):
            raise ValueError(
                f"cell {k + 1}: an exercise(...) could not be taken out. Put it at the top level, "
                "in a cell with no syntax error"
            )
    judges_cells, truths = {s.cell for s in gone}, {name for s in gone for name in _truths(s)}
    prose = " ".join(
        markers.blanked(cell, "") for cell in notebook.cells if cell.cell_type == "markdown"
    )
    mentioned = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`]+`", prose))))

    def is_only_for_judges(s: Statement) -> bool:
        others = [other for other in statements if other is not s and other not in gone]
        # What a solution uses, students need too, unless it is the very thing that it is tried by.
        kinds = ["", "S"][: 1 if s.cell in judges_cells or s.defines & truths else 2]
        needed = {name for other in others for kind in kinds for name in other.uses[kind]}
        wanted = {name for other in gone for names in other.uses.values() for name in names}
        is_solution = "S" in markers.kinds_in(s.text)
        return bool(s.defines & wanted) and not s.defines & (needed | mentioned) and not is_solution

    while more := {s for s in statements if s not in gone and is_only_for_judges(s)}:
        gone |= more

    result = copy.deepcopy(notebook)
    for k in {s.cell for s in gone}:
        dropped = {line for s in gone if s.cell == k for line in s.lines}
        lines = [x for n, x in enumerate(result.cells[k].source.split("\n")) if n not in dropped]
        result.cells[k].source = re.sub(r"\n{3,}(?=\S)", "\n\n", "\n".join(lines)).strip("\n")
    # `exercise(name, solution, ...)` would now take the student's function for the solution.
    again = [s for s in statements if s.defines and (s in gone or s.registration)]
    kept = [s for s in statements if s not in gone and "S" not in markers.kinds_in(s.text)]
    return Split(
        result,
        "\n\n".join(markers.without_markers(s.text) for s in again),
        [s.text for s in statements if isinstance(s.node, ast.Import | ast.ImportFrom)],
        sorted(truths & {name for s in kept for name in s.defines}),
    )


def statements_of(cell: NotebookNode, number: int = 0) -> list[Statement]:
    """Those at its top level, each with the comments just above it. None if it cannot be parsed."""
    if cell.cell_type != "code":
        return []
    lines = cell.source.split("\n")
    tree = _parsed(cell.source)
    regions, statements = markers.kind_of_each_line(cell.source), []
    for node in tree.body if tree else []:
        start = min(x.lineno for x in [node, *getattr(node, "decorator_list", [])]) - 1
        end = node.end_lineno or start + 1
        while start and lines[start - 1].startswith("#") and not markers.kinds_in(lines[start - 1]):
            start -= 1
        while end < len(lines) and re.match(r"\s+#", lines[end]):  # such as an END marker
            end += 1
        uses: dict[str, set[str]] = {kind: set() for kind in ("", "S", "H", "M")}
        for x in ast.walk(node):
            if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Load):
                uses[regions[x.lineno - 1]].add(x.id)
        text = "\n".join(lines[start:end])
        statements.append(Statement(number, node, range(start, end), text, uses))
    return statements


def checks_in(cell: NotebookNode) -> dict[str, str]:
    """Each exercise that it checks, and the variable, if any, that it passes as the answer."""
    calls = (
        call
        for statement in statements_of(cell)
        if not isinstance(statement.node, ast.FunctionDef)
        for call in ast.walk(statement.node)
        if isinstance(call, ast.Call) and _called(call) == "check" and len(call.args) == 2
    )
    return {
        call.args[0].value: getattr(call.args[1], "id", "")
        for call in calls
        if isinstance(call.args[0], ast.Constant) and isinstance(call.args[0].value, str)
    }


def _parsed(source: str) -> ast.Module | None:
    for text in (source, re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", source)):  # IPython's own lines
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError), catch_warnings():
            simplefilter("ignore")
            return ast.parse(text)
    return None


def _called(node: ast.AST) -> str:
    function = getattr(node, "func", None)
    return getattr(function, "id", None) or getattr(function, "attr", "")


def _truths(statement: Statement) -> set[str]:
    """The names that it passes as the truth."""
    names = set()
    for call in ast.walk(statement.node):
        if isinstance(call, ast.Call) and (place := TRUTH_ARGUMENT.get(_called(call))):
            named = [keyword.value for keyword in call.keywords if keyword.arg == "truth"]
            for truth in call.args[place : place + 1] + named:
                names.add(getattr(truth, "id", None) or _called(truth))
    return names
