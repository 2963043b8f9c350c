"""Getting numbers back from the evaluators, which were built only to draw.

There are three routes, and trial.py finds one that this driver has. None rounds a vertex.
Each takes a (count, 4) array, and fills it with the GL_POINTS that are drawn in its block.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
from OpenGL import GL, error
from OpenGL.raw.GL.VERSION import GL_1_0 as raw

from ..geometry.arrays import Array
from . import context, current, glsl, programs
from .errors import Unavailable

LARGEST_BOX, SMALLEST_BOX = 2.0**124, 2.0**-124  # float32 can hold these and their reciprocals
WINDOW_ROUNDING = 2.0**-20  # more than window coordinates can be off by, as a share of the box


class Miscount(error.Error):
    def __init__(self, drawn: int | str, expected: int) -> None:
        super().__init__(f"OpenGL handed back {drawn} points in place of {expected}")


@contextmanager
def points(count: int, feature: str) -> Iterator[Array]:
    """Yields the array. For the feature "normals" it receives normals, and otherwise positions."""
    result = np.zeros((count, 4), np.float32)
    with ROUTES[context.route(feature)](result, feature == "normals"):
        try:
            yield result
        finally:
            current.close_primitive()


@contextmanager
def _by_transform_feedback(result: Array, normals: bool) -> Iterator[None]:
    """A vertex shader hands on what it is given, and its output is written to a buffer."""
    if not GL.glGetString(GL.GL_VERSION) >= b"3":
        raise Unavailable("it needs OpenGL 3.0")
    with _passing_through(normals, ("result",)), programs.counting() as drawn:
        GL.glEnable(GL.GL_RASTERIZER_DISCARD)
        with programs.recording(GL.GL_POINTS, result):
            yield
    if drawn[0] != len(result):
        raise Miscount(drawn[0], len(result))


@contextmanager
def _by_shader_feedback(result: Array, normals: bool) -> Iterator[None]:
    """In feedback mode the same shader's texture coordinates arrive untouched."""
    with _passing_through(normals), _feedback_mode(GL.GL_4D_COLOR_TEXTURE, 12, len(result)) as rows:
        yield
    result[:] = rows[:, -4:]


@contextmanager
def _by_feedback(result: Array, normals: bool) -> Iterator[None]:
    """With no shader, feedback mode gives window coordinates, after clipping.

    So the calls are kept in a display list, and played into smaller and smaller boxes until one
    fits. A box's size is a power of two and the viewport is centred on 0, so x and y lose no
    digit. Depth does, and so z has a turn of its own as x. The driver has divided by w.
    """
    calls = GL.glGenLists(1)
    try:
        GL.glNewList(calls, GL.GL_COMPILE)
        try:
            yield
        finally:
            GL.glEndList()
        box, fitted = np.inf, LARGEST_BOX
        while fitted < box:
            box, seen = fitted, _played(calls, fitted, [0, 1, 2], len(result))
            reach = np.abs(seen).max(initial=0) + WINDOW_ROUNDING * box
            fitted = max(2 ** np.ceil(np.log2(reach)), SMALLEST_BOX)
        result[:, :2], result[:, 3] = seen[:, :2], 1
        result[:, 2] = _played(calls, box, [2, 0, 1], len(result))[:, 0]
    finally:
        GL.glDeleteLists(calls, 1)


def _played(calls: int, box: float, axes: list[int], count: int) -> Array:
    """These coordinates of each point in the display list, seen through a box of that reach."""
    projection = np.eye(4)[[*axes, 3]] / [[box], [box], [box], [1]]
    with ExitStack() as stack:
        GL.glPushAttrib(GL.GL_ALL_ATTRIB_BITS)  # so that each playing starts from the same switches
        stack.callback(GL.glPopAttrib)
        GL.glViewport(-1, -1, 2, 2)
        GL.glLoadIdentity()
        GL.glMatrixMode(GL.GL_PROJECTION)
        GL.glLoadMatrixd(projection.T.copy())  # OpenGL stores columns first
        GL.glMatrixMode(GL.GL_MODELVIEW)
        before = _matrices()
        with _feedback_mode(GL.GL_3D, 3, count) as window:
            GL.glCallList(calls)
            if _matrices() != before:
                raise Unavailable("This driver can hand points back only if no matrix is changed.")
    return (window * np.array([1, 1, 2.0]) - [0, 0, 1]) * box


def _matrices() -> list[Any]:
    return [GL.glGetFloatv(m).tolist() for m in (GL.GL_PROJECTION_MATRIX, GL.GL_MODELVIEW_MATRIX)]


@contextmanager
def _feedback_mode(layout: int, size: int, count: int) -> Iterator[Array]:
    """Each point is written as a token and then `size` floats."""
    records = np.zeros((count + 1, 1 + size), np.float32)  # a driver may refuse an empty array
    raw.glFeedbackBuffer(records.size, layout, records)
    raw.glRenderMode(GL.GL_FEEDBACK)
    try:
        yield records[:count, 1:]
    finally:
        written = raw.glRenderMode(GL.GL_RENDER)
    if written != records[:count].size or (records[:count, 0] != GL.GL_POINT_TOKEN).any():
        raise Miscount("more" if written < 0 else written // (1 + size), count)


@contextmanager
def _passing_through(normals: bool, outputs: tuple[str, ...] = ()) -> Iterator[None]:
    wanted = "vec4(gl_Normal, 1.0)" if normals else "gl_Vertex"
    source = f"#version 120\n#define WANTED {wanted}\n{glsl.shipped('pass_through')}"
    with ExitStack() as stack:
        program = programs.link({GL.GL_VERTEX_SHADER: source}, outputs)
        stack.callback(GL.glDeleteProgram, program)
        GL.glUseProgram(program)
        stack.callback(GL.glUseProgram, 0)
        yield


ROUTES = {
    "transform feedback": _by_transform_feedback,
    "shader feedback": _by_shader_feedback,
    "feedback": _by_feedback,
}
