"""The ways to judge an answer: prove a formula, or try a function on chosen inputs."""

import copy
import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import sympy

from ..figures.marks import Mark
from ..geometry.arrays import Array
from ..gl import ShaderError, Unavailable, glsl
from ..quoting import describe
from ..symbolic import verify
from ..symbolic.expressions import expressions, intended
from .checking import Undecided, Wrong

Function = Callable[..., Any]
Draw = Callable[..., list[Mark]]  # (their result, the right result, *inputs)


def formula(
    answer: Function, symbols: Sequence[Any], truth: Any, mistakes: dict[str, Any] | None = None
) -> None:
    """Prove that answer(*symbols) is the truth. `mistakes` maps advice to a known wrong formula."""
    claim = call(answer, symbols)
    try:
        claim = _without_floats(claim)
        verdict = verify(claim, truth)
    except ValueError as error:
        raise Wrong("That cannot be compared with the right formula.", str(error)) from None
    if verdict.status == "undecided":
        raise Undecided(verdict.advice)
    if not verdict:
        named = (advice for advice, wrong in (mistakes or {}).items() if verify(claim, wrong))
        # The difference is left out, since it would give the answer away.
        raise Wrong(f"{next(named, '')} {verdict.example()}".strip())


def function(
    answer: Function,
    truth: Function,
    cases: Sequence[Sequence[Any]],
    mistakes: dict[str, Function] | None = None,
    draw: Draw | None = None,
    tolerance: float = 1e-9,
) -> None:
    """Compare answer(*case) with truth(*case). `mistakes` maps advice to a known wrong function.

    A wrong function may return NaN where it does not apply.
    Put the simplest case first: it is the one that a student will work through by hand.
    """
    for case in cases:
        result, expected = numbers(answer, case), np.asarray(truth(*case), float)
        if _close(result, expected, tolerance):
            continue
        advice = "It gives the wrong result on this input."
        if result.shape != expected.shape:
            advice = f"It should have shape {expected.shape}, but has shape {result.shape}."
        elif not np.isfinite(result).all():
            advice = "It gives NaN or infinity on this input. Is something divided by zero?"
        advice = _likeliest(answer, mistakes or {}, case, cases, tolerance) or advice
        drawable = draw and result.shape == expected.shape and np.isfinite(result).all()
        raise Wrong(
            advice,
            f"{inputs(answer, case)}\nyours:    {shown(result)}\nexpected: {shown(expected)}",
            draw(result, expected, *case) if draw and drawable else None,
        )


def call(answer: Function, case: Sequence[Any]) -> Any:
    """The answer's result on its own copy of the inputs."""
    if not callable(answer):
        raise Wrong("Pass the function itself to `check`, without calling it.")
    theirs = copy.deepcopy(case)
    try:
        with np.errstate(all="ignore"):  # a NaN gets a message of its own
            result = answer(*theirs)
    except (NotImplementedError, Unavailable, Wrong):
        raise
    except RecursionError:
        raise Wrong("The recursion never ends on this input.", inputs(answer, case)) from None
    except Exception as error:
        evidence = f"{inputs(answer, case)}\n{describe(error)}"
        raise Wrong("Your code raised an exception.", evidence) from None
    if result is None:
        raise Wrong("Your function returned `None`. Is a `return` missing?")
    if any(isinstance(a, np.ndarray) and not np.array_equal(a, b) for a, b in zip(case, theirs)):
        raise Wrong("Your function changes the array it is given. Work on a `.copy()`.")
    return result


def numbers(answer: Function, case: Sequence[Any]) -> Array:
    result = call(answer, case)
    try:
        return np.asarray(result, float)
    except (TypeError, ValueError):
        evidence = f"{inputs(answer, case)}\nyours: {result!r:.300}"
        raise Wrong("The result should be numbers, in rows of equal length.", evidence) from None


def inputs(answer: Function, case: Sequence[Any]) -> str:
    names = [*inspect.signature(answer).parameters, *["input"] * len(case)]
    return "\n".join(f"{name} = {shown(value)}" for name, value in zip(names, case))


def shown(value: Any) -> str:
    if not isinstance(value, np.ndarray):
        return getattr(value, "__name__", repr(value))
    digits: Any = {"float": f"{{:.{10 if value.size == 1 else 6}g}}".format}
    text = np.array2string(value, separator=", ", threshold=50, edgeitems=2, formatter=digits)
    return " ".join(text.split())


def _likeliest(
    answer: Function,
    mistakes: dict[str, Function],
    failing: Sequence[Any],
    cases: Sequence[Sequence[Any]],
    tolerance: float,
) -> str:
    """Of the mistakes that explain the failing case, the one that fits the most others too."""

    def fits(wrong: Function, case: Sequence[Any]) -> bool:
        try:
            with np.errstate(all="ignore"):
                made = np.asarray(wrong(*case), float)
            excused = case is not failing and bool(np.isnan(made).all())
            return excused or _close(numbers(answer, case), made, tolerance)
        except (Wrong, ValueError):
            return False

    candidates = [advice for advice, wrong in mistakes.items() if fits(wrong, failing)]
    if len(candidates) < 2:
        return "".join(candidates)
    return max(candidates, key=lambda advice: sum(fits(mistakes[advice], case) for case in cases))


def _without_floats(claim: Any) -> Any:
    """A student who writes 0.5 or 3 / 8 has the formula right."""

    def exact(entry: Any) -> Any:
        meant = {x: intended(x) for x in entry.atoms(sympy.Float)}
        return entry.xreplace({x: value for x, value in meant.items() if value is not None})

    return np.frompyfunc(exact, 1, 1)(expressions(claim, "the answer"))


def _close(result: Array, expected: Array, tolerance: float) -> bool:
    scale = np.abs(expected[np.isfinite(expected)]).max(initial=1)
    return result.shape == expected.shape and np.allclose(
        result, expected, rtol=0, atol=tolerance * scale, equal_nan=True
    )


def shader(answer: Any, run: Function) -> Function:
    """Makes GLSL text into a function to judge: run(*inputs, source=the text)."""
    if not isinstance(answer, str):
        raise Wrong("The answer should be GLSL, in a string.")
    if glsl.unfinished(answer):
        raise NotImplementedError

    @functools.wraps(run)
    def running(*case: Any) -> Any:
        try:
            return run(*case, source=answer)
        except ShaderError as error:
            raise Wrong("The shader does not run.", str(error)) from None

    return running
