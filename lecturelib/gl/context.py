"""What the driver can do, and borrowing a context to do it in, from any thread.

JupyterLab may run widget callbacks on other threads than cells. A context is current on one
thread at a time, and calls from any other fail silently. So a context is made current on entry
and released on exit, under one lock.
"""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

from OpenGL import GL, dispatch, platform

from . import platforms
from .platforms import Context

# Each feature's kind of context (core or not), and the OpenGL version it needs.
FEATURES = {
    "evaluators": (False, (2, 1)),
    "GLSL": (True, (3, 3)),
    "geometry shaders": (True, (3, 3)),
    "tessellation shaders": (True, (4, 0)),
    "compute shaders": (True, (4, 3)),
}

ERRORS = {
    GL.GL_INVALID_ENUM: "GL_INVALID_ENUM: it does not take one of those constants",
    GL.GL_INVALID_VALUE: "GL_INVALID_VALUE: a number, such as an order or stride, is out of range",
    GL.GL_INVALID_OPERATION: "GL_INVALID_OPERATION: it is not allowed at that point",
}

_lock = threading.RLock()
_active: list[Context] = []  # innermost last


class Unavailable(RuntimeError):
    """There is no driver, or it lacks the feature. The message says what to do."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # IPython shows this in place of a traceback


class CallError(RuntimeError):
    """OpenGL refused one of the student's calls."""


@dataclass(frozen=True)
class Driver:
    renderer: str
    version: str

    @property
    def number(self) -> tuple[int, ...]:
        return tuple(map(int, re.findall(r"\d+", self.version)[:2]))

    def __str__(self) -> str:
        return f"{self.renderer}, OpenGL {self.version}"


def driver(feature: str = "evaluators") -> Driver:
    """The driver that would run this feature. Raises Unavailable if none would."""
    if feature not in FEATURES:
        raise ValueError(f"feature must be one of {list(FEATURES)}, not {feature!r}")
    core, needed = FEATURES[feature]
    with _lock:
        try:
            found = _shared(core)[1]
        except Unavailable:
            found = _shared(not core)[1]  # raises in its turn if there is no driver at all
            raise Unavailable(_lacks(feature, found)) from None
    # Go by the version: on macOS, trying a call that the context lacks kills the process.
    if found.number < needed:
        raise Unavailable(_lacks(feature, found))
    return found


def available(*features: str) -> bool:
    """Whether these features (by default, the evaluators) can run. If not, prints why."""
    try:
        for feature in features or ["evaluators"]:
            driver(feature)
    except Unavailable as reason:
        print(f"Passed over. {reason}")
        return False
    return True


@contextmanager
def shared(feature: str) -> Iterator[None]:
    """The library's own long-lived context for this feature, where compiled programs live."""
    driver(feature)
    with _current(_shared(FEATURES[feature][0])[0]):
        yield


@contextmanager
def fresh() -> Iterator[None]:
    """A new legacy context for a student's own calls. Whatever they leave in it goes with it."""
    driver("evaluators")
    with _lock, _current(platforms.create(core=False), then_destroy=True):
        try:
            yield
        except GL.GLError as error:
            raise _named(error).with_traceback(error.__traceback__) from None
        finally:
            close_primitive()  # PyOpenGL checks no errors, in any context, until it is closed


def check_closed() -> None:
    if close_primitive():
        raise CallError("a glBegin was never closed by glEnd")


def close_primitive() -> bool:
    """End any glBegin that is still open. Trying is the only way to find out if there is one."""
    try:
        GL.glEnd()
    except GL.GLError:
        return False
    return True


def _named(error: Any) -> CallError:
    call = getattr(error.baseOperation, "__name__", "an OpenGL call")
    if call == "glEnd":
        call = "glEnd, or a call between it and glBegin,"
    return CallError(f"{call} failed with {ERRORS.get(error.err, error.err)}")


def framebuffer(width: int, height: int, samples: int = 0) -> int:
    """Make and bind a colour and depth target. It lives as long as the current context."""
    target = GL.glGenFramebuffers(1)
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, target)
    for attachment, layout in [
        (GL.GL_COLOR_ATTACHMENT0, GL.GL_RGBA8),
        (GL.GL_DEPTH_STENCIL_ATTACHMENT, GL.GL_DEPTH24_STENCIL8),
    ]:
        storage = GL.glGenRenderbuffers(1)
        GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, storage)
        GL.glRenderbufferStorageMultisample(GL.GL_RENDERBUFFER, samples, layout, width, height)
        GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, attachment, GL.GL_RENDERBUFFER, storage)
    GL.glViewport(0, 0, width, height)
    return int(target)


@contextmanager
def _current(context: Context, then_destroy: bool = False) -> Iterator[None]:
    with _lock:
        _active.append(context)
        handle = _switch(context.activate)
        try:
            yield
        finally:
            _active.pop()
            if then_destroy:
                dispatch.forget_context(handle)
                context.release()
                context.destroy()
            _switch(_active[-1].activate if _active else context.release)


def _switch(action: Callable[[], object]) -> object:
    """PyOpenGL keeps function tables for each context, and has to be told which is current."""
    action()
    handle = platform.GetCurrentContext()
    dispatch.make_current(handle)
    return handle


@cache
def _shared(core: bool) -> tuple[Context, Driver]:
    try:
        context = platforms.create(core)
        with _current(context):
            names = [GL.glGetString(name).decode() for name in (GL.GL_RENDERER, GL.GL_VERSION)]
            framebuffer(1, 1)  # OpenGL will not draw without one, even to capture numbers
    except Exception as cause:  # a missing library surfaces as any of half a dozen types
        raise Unavailable(
            f"No OpenGL driver was found. {platforms.how_to_get_a_driver()}"
        ) from cause
    return context, Driver(*names)


def _lacks(feature: str, found: Driver) -> str:
    core, (major, minor) = FEATURES[feature]
    return (
        f"This driver ({found}) cannot run {feature}: that takes OpenGL {major}.{minor} with the "
        f"{'core' if core else 'compatibility'} profile. Mesa on Linux can, with no graphics card."
    )
