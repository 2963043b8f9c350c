"""A time limit for SymPy that needs no signal, thread or process, and so works anywhere."""

import inspect
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import Any

LONG_LOOPS = {"multinomial_coefficients"}  # which call nothing, and so are watched line by line


class _OutOfTime(BaseException):
    """Not an Exception, which SymPy would catch here and there."""


@dataclass
class Allowance:
    ran_out: bool = False


@contextmanager
def until(deadline: float) -> Iterator[Allowance]:
    """Abandon the block at this time.monotonic(). In a nested one, only its own counts.

    Python tells a trace function of each call, on this thread alone, and SymPy is all calls.
    """

    def look(frame: FrameType, *_: Any) -> Any:
        # A generator may be running only to be closed, and an exception there would be lost.
        late = time.monotonic() > deadline and not frame.f_code.co_flags & inspect.CO_GENERATOR
        if late and any(_module(f).startswith(("sympy", "mpmath")) for f in (frame, frame.f_back)):
            raise _OutOfTime
        return look if frame.f_code.co_name in LONG_LOOPS else None

    allowance, debugger = Allowance(), sys.gettrace()
    sys.settrace(look)
    try:
        yield allowance
    except _OutOfTime:
        allowance.ran_out = True
    finally:
        sys.settrace(debugger)


def _module(frame: FrameType | None) -> str:
    return frame.f_globals.get("__name__", "") if frame else ""
