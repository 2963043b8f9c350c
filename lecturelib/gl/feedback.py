"""Getting numbers back from the fixed-function pipeline, which was built only to draw.

In feedback mode OpenGL writes vertices to an array instead of the screen, but only after it has
transformed and clipped them. So every vertex is projected to the origin, where none is clipped,
and texture-coordinate generation copies its original position into the texture coordinates,
which arrive untouched. This needs no shaders, so it works in every legacy context.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from OpenGL import GL
from OpenGL.raw.GL.VERSION import GL_1_0 as raw

from ..geometry.arrays import Array
from . import context, inputs

RECORD = 13  # floats for each point: a token, window position, colour, texture coordinates
AXES = [
    (GL.GL_S, GL.GL_TEXTURE_GEN_S),
    (GL.GL_T, GL.GL_TEXTURE_GEN_T),
    (GL.GL_R, GL.GL_TEXTURE_GEN_R),
    (GL.GL_Q, GL.GL_TEXTURE_GEN_Q),
]


class Miscount(ValueError):
    """OpenGL drew something other than the points that were expected."""


@contextmanager
def points(count: int, normals: bool = False) -> Iterator[Array]:
    """Yields a (count, 4) array, which receives the GL_POINTS drawn in the block, or normals."""
    _route_to_texture_coordinates(normals)
    records = np.zeros((count, RECORD), np.float32)
    raw.glFeedbackBuffer(records.size, GL.GL_4D_COLOR_TEXTURE, records)
    raw.glRenderMode(GL.GL_FEEDBACK)
    try:
        yield records[:, -4:]
    finally:
        context.close_primitive()
        written = raw.glRenderMode(GL.GL_RENDER)
    if written != records.size or (records[:, 0] != GL.GL_POINT_TOKEN).any():
        raise Miscount(
            f"OpenGL did not hand back {count} points: another number or kind of primitive was "
            "drawn, or some overflowed float32 or had a weight that is not positive"
        )


@contextmanager
def captured(count: int, normals: bool = False) -> Iterator[Array]:
    """The same, in a fresh context, for a student's raw calls."""
    inputs.check_size(count)
    with context.fresh():
        context.framebuffer(1, 1)
        with points(count, normals) as result:
            yield result


def _route_to_texture_coordinates(normals: bool) -> None:
    GL.glMatrixMode(GL.GL_PROJECTION)
    GL.glLoadMatrixf(np.diag([0, 0, 0, 1]))
    GL.glMatrixMode(GL.GL_MODELVIEW)
    for (axis, switch), plane in zip(AXES, np.eye(4)):
        mode = GL.GL_NORMAL_MAP if normals and axis != GL.GL_Q else GL.GL_OBJECT_LINEAR
        GL.glTexGeni(axis, GL.GL_TEXTURE_GEN_MODE, mode)
        GL.glTexGenfv(axis, GL.GL_OBJECT_PLANE, plane)
        GL.glEnable(switch)
    # Drivers skip texture coordinates unless there is a texture to use them on.
    GL.glTexImage2D(
        GL.GL_TEXTURE_2D, 0, GL.GL_RGBA, 1, 1, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, bytes(4)
    )
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, GL.GL_NEAREST)
    GL.glEnable(GL.GL_TEXTURE_2D)
