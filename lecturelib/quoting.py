"""Quoting students back to themselves: their text, and the line where their code failed."""

import re
import sysconfig
import traceback
from pathlib import Path

_LIBRARIES = (str(Path(__file__).parent), *map(sysconfig.get_path, ("stdlib", "purelib")))


def verbatim(text: str) -> str:
    """As Markdown, in a fence too long for the text to close."""
    fence = "```" + max(re.findall("`+", text), key=len, default="")
    return f"{fence}text\n{text}\n{fence}"


def describe(error: BaseException) -> str:
    if hasattr(error, "_render_traceback_"):  # such as ShaderError, which has its own line
        return str(error)
    message = f"{type(error).__name__}: {error}"
    steps = traceback.extract_tb(error.__traceback__)
    if theirs := [step for step in steps if step.line and not step.filename.startswith(_LIBRARIES)]:
        message += f"\nin {theirs[-1].name}, line {theirs[-1].lineno}: {theirs[-1].line}"
    return message
