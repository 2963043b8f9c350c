"""Running a student's function within a time limit, and without the routines that are barred."""

import functools
import inspect
import pkgutil
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from importlib.util import find_spec
from itertools import takewhile
from types import FrameType
from typing import Any

import numpy as np

from .. import SLOWNESS, tracing
from ..geometry import entry
from ..quoting import is_theirs
from .results import Wrong

SECONDS = 10.0 * SLOWNESS  # that the student's code may take, in all, for one part of an exercise
NO_RETURN = "Your function returned `None`. Is a `return` missing?"
TOO_SLOW = "Your code did not finish in time. Is there a loop that never ends?"
NO_2D_CROSS = (
    "Outside this check, new versions of NumPy refuse `np.cross` on 2D vectors. "
    "Write `a[0] * b[1] - a[1] * b[0]` instead."
)

# Lecturers' copies of our judges from version 0.2.0 bar this module by its name at that time.
RENAMED = {
    "lecturelib.geometry.machinery.meetings": "lecturelib.geometry.machinery.curve_intersections"
}

Given = dict[str, Callable[..., Any]]  # functions that stand in for a student's own, by name


class RunsElsewhere:
    """An answer in another process. It applies the current attempt's rules there."""


def barred_routine(name: str) -> Wrong:
    return Wrong(
        f"`{name}` would do the job for you, and here the point is to do it yourself. "
        "Try it without.",
        mistake="It calls a routine that this exercise does not allow.",
    )


@dataclass
class Attempt:
    """One judging of one answer."""

    barred: tuple[str, ...] = ()
    seconds: float = SECONDS
    given: Given = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # to go with a verdict of right
    recorded: list[Any] | None = None  # if a list, tests are put in it instead of being run
    answer: Any = None  # as the judge was given it
    calls: int = 0
    gave_none: bool = False  # whether the student's code did so when it last ran
    raised: BaseException | None = None  # the last exception to come out of the student's code
    objection: Wrong | None = None  # why the student's code was stopped
    barred_call: str = ""  # the name of the barred routine, if that was why
    deadline: float = 0  # of the call that is running

    def guard(self, answer: Any) -> Any:
        """Return the answer. A function is wrapped, so that it is watched whenever it runs."""
        self.answer = answer
        is_function = callable(answer) and not isinstance(answer, type | RunsElsewhere)
        if is_function and not hasattr(answer, "free_symbols"):
            self.answer = functools.wraps(answer)(lambda *a, **k: self.run(answer, a, k))
        return self.answer

    @contextmanager
    def briefly(self) -> Iterator[None]:
        """Allow the block a quarter of the time.

        If it runs out, leave the block without an error.
        """
        kept = 0.75 * self.seconds
        self.seconds -= kept
        try:
            yield
        except Wrong as wrong:
            if wrong.advice != TOO_SLOW:
                raise
            self.objection = None
        finally:
            self.seconds = max(self.seconds, 0) + kept

    def run(self, function: Callable[..., Any], arguments: Any, keywords: Any) -> Any:
        self.calls += 1
        self.deadline = time.monotonic() + self.seconds
        try:
            with (
                _standing_in(self.given, function),
                _crossing_2d_vectors(function, self.notes),
                tracing.stopping(self._must_stop, is_theirs),
            ):
                result = function(*arguments, **keywords)
                self.gave_none = result is None
                return result
        except (Exception, SystemExit) as error:
            self.raised = error
            raise
        finally:
            self.seconds = self.deadline - time.monotonic()
            if self.objection:
                raise self.objection from None

    def _must_stop(self, frame: FrameType, event: str) -> bool:
        if frame.f_globals.get("__name__") in (tracing.__name__, "contextlib"):
            return False  # the watched block is being left
        if event == "call" and self.barred and (name := self._barred_name(frame)):
            self.objection, self.barred_call = barred_routine(name), name
        # Other libraries are not stopped for time, since they could be left in a broken state.
        elif time.monotonic() > self.deadline and (
            is_theirs(frame) or tracing.is_safe_to_stop_sympy(frame)
        ):
            self.objection = Wrong(TOO_SLOW)
        return self.objection is not None

    def _barred_name(self, frame: FrameType) -> str:
        """Return the name of the barred routine that this frame runs, or an empty string."""
        module, name = frame.f_globals.get("__name__", ""), frame.f_code.co_qualname
        found = _matching(self.barred, module, name)
        if not found or _is_called_by_the_library(frame) or _is_importing(frame):
            return ""
        if module.startswith("lecturelib."):
            return f"{module.rpartition('.')[2]}.{name}"
        return name if is_theirs(frame) else re.sub(r"\._\w+(?=\.)", "", found[0])


@contextmanager
def _standing_in(given: Given, answer: Any) -> Iterator[None]:
    """In the block, the answer calls the given functions in place of the student's own."""
    names = getattr(inspect.unwrap(answer), "__globals__", {})
    theirs = {name: names[name] for name in given if name in names}
    names.update(given)
    try:
        yield
    finally:
        for name in given:
            names.pop(name, None)
        names.update(theirs)


@contextmanager
def _crossing_2d_vectors(answer: Any, notes: list[str]) -> Iterator[None]:
    """Only older versions of NumPy's `cross` take 2D vectors. A verdict must not depend on that."""
    original = np.cross

    def cross(a: Any, b: Any, *options: Any, **keywords: Any) -> Any:
        if np.shape(a)[-1:] == np.shape(b)[-1:] == (2,) and not options and not keywords:
            notes.append(NO_2D_CROSS)
            a, b = np.asarray(a), np.asarray(b)
            return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
        return original(a, b, *options, **keywords)

    names = getattr(inspect.unwrap(answer), "__globals__", {})
    imported = {"cross": cross} if names.get("cross") is original else {}
    vars(np)["cross"] = cross
    try:
        with _standing_in(imported, answer):
            yield
    finally:
        vars(np)["cross"] = original


@functools.lru_cache(maxsize=4096)  # because every call that an answer makes is looked up
def _matching(barred: tuple[str, ...], module: str, name: str) -> list[str]:
    outer = name.partition(".<locals>")[0]  # an inner function may have any name
    return [bar for bar in barred if bar == name or f".{bar}." in f".{module}.{outer}."]


def _is_called_by_the_library(frame: FrameType) -> bool:
    modules = (f.f_globals.get("__name__", "") for f, _ in traceback.walk_stack(frame.f_back))
    caller = next((module for module in modules if module != entry.__name__), "")
    return caller.startswith("lecturelib.") and caller != __name__


def _is_importing(frame: FrameType) -> bool:
    """Importing a library does not count as using it, and stopping an import could
    leave it broken.
    """
    callers = (caller.f_code for caller, _ in traceback.walk_stack(frame))
    inside = takewhile(lambda code: code is not Attempt.run.__code__, callers)
    return any(code.co_filename.startswith("<frozen importlib") for code in inside)


def name_of(routine: Any) -> str:
    """Return the dotted name of a function or module to bar. A name with no dot may be defined
    later.
    """
    if isinstance(routine, str):
        routine = RENAMED.get(routine, routine)
        if "." not in routine and routine not in sys.stdlib_module_names:
            return routine
        with suppress(ImportError, AttributeError):  # a module need not be loaded to be barred
            if (getattr(find_spec(routine), "origin", None) or "").endswith(".py"):
                return routine
        try:
            routine = pkgutil.resolve_name(routine)
        except (ImportError, AttributeError):
            raise ValueError(f"there is no {routine!r} to bar") from None
    if inspect.ismodule(routine) and getattr(routine, "__file__", "").endswith(".py"):
        return routine.__name__
    routine = inspect.unwrap(routine)
    if not inspect.isfunction(routine):
        raise ValueError(
            f"only functions and modules written in Python can be barred, and not {routine!r}"
        )
    module = routine.__globals__.get("__name__", "__main__")
    return f"{module}.{routine.__qualname__}".removeprefix("__main__.")


current: ContextVar[Attempt] = ContextVar("attempt")
