"""Describing an exception by the student's own line, not by the library's."""

import sysconfig
import traceback
from pathlib import Path

_LIBRARIES = (str(Path(__file__).parent), *map(sysconfig.get_path, ("stdlib", "purelib")))


def describe(error: BaseException) -> str:
    message = f"{type(error).__name__}: {error}"
    steps = traceback.extract_tb(error.__traceback__)
    if theirs := [step for step in steps if step.line and not step.filename.startswith(_LIBRARIES)]:
        message += f"\nin {theirs[-1].name}, line {theirs[-1].lineno}: {theirs[-1].line}"
    return message
