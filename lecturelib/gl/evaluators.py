"""What OpenGL's own Bézier evaluators compute."""

import numpy as np
from OpenGL import GL

from ..geometry.arrays import Array, Numbers
from . import context, feedback, inputs


def curve(points: Numbers, t: Numbers) -> Array:
    """As `curve.evaluate`, computed by glMap1f and glEvalCoord1f."""
    points, t = inputs.curves(points, t)
    with context.shared("evaluators"):
        _check_order(points.shape[-2], "points")
        return inputs.in_threes(lambda part: _curves(part, t), points)


def max_order() -> int:
    """The most control points that this driver accepts along one direction."""
    with context.shared("evaluators"):
        return int(GL.glGetIntegerv(GL.GL_MAX_EVAL_ORDER))


def _check_order(order: int, name: str) -> None:
    if order > (limit := max_order()):
        raise ValueError(f"{name} has order {order}; this driver's GL_MAX_EVAL_ORDER is {limit}")


def _curves(points: Array, t: Array) -> Array:
    batch = points.shape[:-2]
    GL.glEnable(GL.GL_MAP1_VERTEX_3)
    with feedback.points(points[..., 0, 0].size * t.size) as vertices:
        for index in np.ndindex(batch):
            GL.glMap1f(GL.GL_MAP1_VERTEX_3, 0, 1, points[index])
            GL.glBegin(GL.GL_POINTS)
            for u in t.ravel().tolist():
                GL.glEvalCoord1f(u)
            GL.glEnd()
    return vertices.reshape(*batch, *t.shape, 4)
