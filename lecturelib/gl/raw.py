"""A context for a student's own calls, in which each mistake is named at their line."""

import ctypes
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from OpenGL import error

from ..geometry.arrays import Array
from . import context, current, feedback, inputs
from .errors import CallError
from .watch import Place, Watch


@contextmanager
def captured(count: int, normals: bool = False) -> Iterator[Array]:
    """Yields a (count, 4) array, which receives the GL_POINTS drawn in the block, or normals."""
    inputs.check_size(count)
    feature = "normals" if normals else "captured"
    with fresh(feature):
        context.framebuffer(1, 1)
        watch = Watch(only_points=True)
        try:
            with feedback.points(count, feature) as result, watched(watch):
                yield result
        except error.Error as cause:  # found only when the points are counted
            raise CallError("\n".join([*watch.notes, f"{context.in_words(cause)}."])) from None


@contextmanager
def fresh(feature: str) -> Iterator[None]:
    context.driver(feature)
    with current.temporary():
        yield


@contextmanager
def watched(watch: Watch) -> Iterator[None]:
    """Turns whatever OpenGL or PyOpenGL objects to into a CallError."""
    with watch.installed():
        try:
            yield
        except Exception as cause:
            if isinstance(cause, error.GLError) and watch.misplaced:
                raise watch.misplaced from None
            frames = list(traceback.walk_tb(cause.__traceback__))[::-1]
            if not (message := _objection(cause, frames[0][0])):
                raise
            raise Place.among(frames).error(f"{message}.") from None
        watch.finish()


def _objection(cause: Exception, raised_in: FrameType) -> str:
    """Nothing if the exception is the student's own business, such as a division by zero."""
    if isinstance(cause, error.GLError):
        return context.in_words(cause).replace("glEnd", "glEnd, or a call between it and glBegin,")
    if "CopyError" in repr(cause):  # ctypes may have wrapped it
        return "The array has the wrong type for this call. A final f means np.float32"
    if str(cause).startswith("this function takes"):
        return str(cause).capitalize()
    if isinstance(cause, ctypes.ArgumentError):
        argument = re.findall(r"argument \d+|$", str(cause))[0] or "an argument"
        return (
            f"The type of {argument} is wrong: an array for one number, say, or a float for a count"
        )
    if re.match(r"\S*glMap[12]\(\) takes \d", str(cause)):
        return (
            "PyOpenGL's form of this call takes the target, the domain and the array, and works "
            "out the rest. For the C form, with strides and orders, use c_api"
        )
    if not raised_in.f_globals.get("__name__", "").startswith("OpenGL"):
        return ""
    if raised_in.f_code.co_name in ("glMap1", "glMap2"):
        return (
            "The array's shape must be (order, size) for a curve, (rows, columns, size) for a patch"
        )
    return f"PyOpenGL refused this call: {cause.args[0] if cause.args else cause}"
