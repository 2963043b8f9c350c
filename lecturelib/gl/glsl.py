"""GLSL as text: the shipped files, a student's kernel, and the compiler's complaints about it."""

import re
from functools import cache
from importlib.resources import files

from IPython.display import Markdown

OURS = 100_000  # our lines are numbered from here, so that lower numbers are the student's
MAX_CHARACTERS = 50_000

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
# Where a compiler's message points. Mesa: 0:7(12):   NVIDIA: 0(7) :   Apple, AMD: ERROR: 0:7:
_PLACE = re.compile(r"^(?:ERROR: |WARNING: )?\d+[:(](\d+)(?:\(\d+\)|\))? ?: *(.*)")


class ShaderError(ValueError):
    """The driver refused a shader. `line` counts from the first line of the student's source."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # IPython shows this in place of a traceback


@cache
def shipped(name: str) -> str:
    """The text of shaders/NAME.glsl."""
    return files(__package__).joinpath("shaders", f"{name}.glsl").read_text("utf-8")


def listing(name: str) -> Markdown:
    """The same, to read in a notebook. JupyterLab has no colours for GLSL, but C's will do."""
    return Markdown(f"```c\n{shipped(name)}```")


def code(source: str) -> str:
    """A kernel as pasted from a web page, made fit to compile, every line still in its place."""
    if not isinstance(source, str):
        raise ValueError(f"source must be GLSL in a string, not {type(source).__name__}")
    if len(source) > MAX_CHARACTERS:
        raise ValueError(f"source has {len(source):,} characters; the limit is {MAX_CHARACTERS:,}")
    text = "\n".join(source.splitlines())
    text = _COMMENT.sub(lambda comment: " " + "\n" * comment[0].count("\n"), text)
    text = re.sub(r"[^\S\n]|[\ufeff\u200b]", " ", text)  # no-break and zero-width spaces
    if stray := re.search(r"[^\n -~]", text):
        line = text.count("\n", 0, stray.start()) + 1
        message = f"GLSL has no character {stray[0]!r}; type it again in plain ASCII"
        raise ShaderError(_quote(source, line, message), line)
    return re.sub(r"(?m)^ *# *version\b.*", "", text)


def unfinished(source: str) -> bool:
    """Whether an exercise's blank is still there, as this course or nbgrader leaves it."""
    return bool(re.search(r"(?m)^\s*(#error YOUR CODE|raise NotImplementedError)", code(source)))


def assemble(kernel: str, *harness: str, version: int = 330, **defines: object) -> str:
    """A whole shader: a kernel's functions, then the shipped files that call them."""
    return "\n".join(
        [
            f"#version {version} core",
            "#define main their_main",  # a tutorial's whole shader may be pasted, main and all
            "#line 1",
            code(kernel),
            "#undef main",
            *(f"#define {name} {value}" for name, value in defines.items()),
            f"#line {OURS}",
            *(code(shipped(name)) for name in harness),
        ]
    )


def explain(log: str, kernel: str) -> ShaderError:
    """The compiler's first error, under the student's line. Later ones are often its echoes."""
    errors = [line for line in log.splitlines() if "error" in line.lower()] or [log]
    place = _PLACE.match(errors[0])
    if place is None:
        return ShaderError(f"The driver refused the shader:\n{log.strip()}")
    line, message = int(place[1]), place[2]
    if line > len(kernel.splitlines()):
        return ShaderError(
            "The kernel could not be called. Is a closing } missing, or are its parameters "
            f"not the expected ones? The driver says: {message}"
        )
    return ShaderError(_quote(kernel, line, message), line)


def _quote(source: str, line: int, message: str) -> str:
    """The line before is shown too, since that is where a missing semicolon belongs."""
    numbered = list(enumerate(source.splitlines(), 1))[max(line - 2, 0) : line]
    quoted = [f"{'>' if n == line else ' '} {n:3} | {text}" for n, text in numbered]
    return "\n".join([f"GLSL, line {line}: {message}", *quoted])
