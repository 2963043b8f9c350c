"""Running one submission, with the course's own checks in place of the student's copies."""

import ast
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from . import kernel, lessons, tasks
from .tasks import Lesson, Task

CELLS_OF_TIME = 15  # a notebook may take as long as this many of its slowest allowed cells
MAX_MEMORY = 4 * 2**30
MAX_TEXT = 5000
RESULT = "application/x.lecturelib+json"
CLIENT_OPTIONS: dict[str, Any] = {
    "allow_errors": True,
    "interrupt_on_timeout": True,
    "error_on_timeout": {"ename": "TimeLimit"},
    "raise_on_iopub_timeout": True,  # which is how we learn that an interrupt was ignored
}

PREPARE = f"""
import sys
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_DATA, ({MAX_MEMORY}, {MAX_MEMORY}))
get_ipython().display_formatter.mimebundle_formatter.enabled = False  # nobody will see the stills
import lecturelib.exercises
"""
REPORTING_CHECK = f"""
def check(name, answer):
    import base64, IPython.display, lecturelib.exercises.checking
    result = lecturelib.exercises.checking.check(name, answer)
    fields = vars(result) | dict(png=base64.b64encode(result.png).decode())
    IPython.display.display({{{RESULT!r}: fields}}, raw=True)
    return result
"""


@dataclass(frozen=True)
class Mark:
    task: Task
    right: bool = False
    advice: str = ""
    evidence: str = ""
    png: str = ""
    code: str = ""


@dataclass
class Run:
    marks: dict[Task, Mark] = field(default_factory=dict)
    incidents: list[str] = field(default_factory=list)
    dropped: set[int | Task] = field(default_factory=set)  # steps not to be tried again


class _Client(NotebookClient):
    """Keeps only results, so that a loop that prints cannot fill the memory."""

    def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> None:
        if RESULT in msg["content"].get("data", {}) and len(outs) < 100:
            outs.append(msg["content"]["data"][RESULT])


def mark(
    notebook: NotebookNode, lesson: Lesson, files: list[Path], home: Path, seconds: int
) -> Run:
    """If a cell takes the kernel with it, start a new one and run the rest without that cell."""
    run, steps = Run(), _steps(notebook, lesson)
    deadline = time.monotonic() + CELLS_OF_TIME * seconds + 60
    finished = False
    while not finished:
        empty = nbformat.v4.new_notebook()
        with kernel.started(empty, _Client, **CLIENT_OPTIONS) as (client, folder):
            client.timeout = 120  # a slow start is not the student's fault
            _execute(client, PREPARE)
            client.timeout = seconds
            # Only now, or a copy of lecturelib among their files would supply the checks.
            lessons.copy_files(files, home, folder)
            lessons.copy_files(lessons.data_files(lesson.path.parent), lesson.path.parent, folder)
            finished = _run_steps(client, notebook, steps, run, deadline)

    for task in lesson.tasks:
        answers = [
            cell.source
            for cell in notebook.cells
            if tasks.identity(cell) & task.answer and cell.cell_type == "code"
        ]
        if len(answers) > 1:
            run.incidents.append(f"the answer cell of {task.name} is duplicated")
        found = run.marks.get(task, Mark(task, advice="Time ran out before this was reached."))
        run.marks[task] = replace(found, code="\n\n".join(answers)[:MAX_TEXT])
    return run


def _steps(notebook: NotebookNode, lesson: Lesson) -> list[int | Task]:
    """The student's cells, by index. Each task comes after its answer, and again at the end."""
    names = {name for task in lesson.tasks for name in task.name.split(", ")}
    last = {
        task: index
        for index, cell in enumerate(notebook.cells)
        for task in lesson.tasks
        if tasks.identity(cell) & (task.answer | task.check)
    }
    steps: list[int | Task] = []
    for index, cell in enumerate(notebook.cells):
        is_ours = any(tasks.identity(cell) & task.check for task in lesson.tasks)
        if cell.cell_type == "code" and not is_ours and not _only_checks(cell.source, names):
            steps.append(index)
        steps += [task for task in lesson.tasks if last.get(task) == index]
    return [*steps, *lesson.tasks]


def _only_checks(source: str, names: set[str]) -> bool:
    """A check cell that has lost its id is still one."""
    with suppress(SyntaxError, ValueError, RecursionError):
        return len(ast.parse(source).body) == 1 and bool(
            names & set(tasks.CHECK_CALL.findall(source))
        )
    return False


def _run_steps(
    client: Any, notebook: NotebookNode, steps: list[int | Task], run: Run, deadline: float
) -> bool:
    """False if the kernel was lost on the way."""
    for step in steps:
        if step in run.dropped or (
            isinstance(step, Task) and run.marks.get(step, Mark(step)).right
        ):
            continue
        if time.monotonic() > deadline:
            run.incidents.append("the notebook ran out of time")
            return True
        source = (
            REPORTING_CHECK + step.source if isinstance(step, Task) else notebook.cells[step].source
        )
        place = step.name if isinstance(step, Task) else f"cell {step + 1}"
        try:
            reply, results = _execute(client, source)
        except (CellTimeoutError, DeadKernelError) as error:
            reply = {"ename": "TimeLimit" if isinstance(error, CellTimeoutError) else "Died"}
            results = None
        trouble = {"TimeLimit": "timed out", "Died": "killed the kernel"}.get(
            reply.get("ename", "")
        )
        if trouble:
            run.dropped.add(step)
            run.incidents.append(f"{place} {trouble}")
        if isinstance(step, Task):
            verdict = (
                Mark(step, advice=f"This {trouble}.")
                if trouble
                else _verdict(step, reply, results or [])
            )
            if verdict.right or step not in run.marks:
                run.marks[step] = verdict
            run.incidents += [
                f"{place} was not marked: {result.get('advice')}"
                for result in results or []
                if result.get("status") == "not checked"
            ]
        elif not trouble and reply.get("ename", "NotImplementedError") != "NotImplementedError":
            run.incidents.append(f"{place} raised {reply['ename']}")
        if results is None:
            return False
    return True


def _execute(client: Any, source: str) -> tuple[dict[str, Any], Any]:
    replies = []
    client.on_cell_executed = lambda execute_reply, **_: replies.append(execute_reply["content"])
    client.nb.cells = [cell := nbformat.v4.new_code_cell(source)]
    client.execute_cell(cell, 0)
    return (replies[0] if replies else {}), cell.outputs


def _verdict(task: Task, reply: dict[str, Any], results: list[dict[str, Any]]) -> Mark:
    for result in results:
        if result.get("status") != "right":
            status, advice, evidence = (
                str(result.get(key))[:MAX_TEXT] for key in ("status", "advice", "evidence")
            )
            advice = "" if status == "not attempted" else advice
            return Mark(
                task,
                False,
                f"**{status.capitalize()}.** {advice}",
                evidence,
                str(result.get("png")),
            )
    if "ename" in reply:  # with no traceback, which would quote the hidden tests
        undefined = reply["ename"] == "NameError"
        return Mark(
            task,
            False,
            "A test failed.",
            f"{reply['ename']}: {reply['evalue']}" if undefined else reply["ename"],
        )
    if len(results) < len(tasks.CHECK_CALL.findall(task.source)):
        return Mark(task, False, "The check gave no result.")
    return Mark(task, True)
