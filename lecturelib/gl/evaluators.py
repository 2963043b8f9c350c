"""What OpenGL's own Bézier evaluators compute."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from OpenGL import GL

from ..geometry.arrays import Array, Numbers
from . import context, feedback, inputs
from .errors import PastLimit


def curve(
    points: Numbers, t: Numbers, *, weights: Numbers = None, domain: Numbers = (0, 1)
) -> Array:
    """As `curve.evaluate`, computed by glMap1f and glEvalCoord1f.

    With a positive weight for each point the curve is rational. `domain` is the range of t.
    """
    points, t = inputs.curves(points, t)
    ends = _domain(domain, (2,))

    def run(controls: Array) -> Array:
        target = GL.GL_MAP1_VERTEX_3 if weights is None else GL.GL_MAP1_VERTEX_4
        curves = controls.reshape(-1, *controls.shape[-2:])
        with _enabled(target), feedback.points(len(curves) * t.size, "evaluators") as vertices:
            for one in curves:
                GL.glMap1f(target, *ends, one)
                GL.glBegin(GL.GL_POINTS)
                for u in t.ravel().tolist():
                    GL.glEvalCoord1f(u)
                GL.glEnd()
        return vertices.reshape(*controls.shape[:-2], *t.shape, 4)

    return _evaluated(run, points, weights, points.shape[-2], "points")


def grid(
    net: Numbers,
    us: Numbers,
    vs: Numbers,
    *,
    weights: Numbers = None,
    domain: Numbers = ((0, 1), (0, 1)),
) -> Array:
    """As `patch.grid`, computed by glMap2f and glEvalCoord2f."""
    net, us, vs = inputs.patches(net, us, vs)
    ends = _domain(domain, (2, 2))
    return _evaluated(
        lambda nets: _surfaces(nets, us, vs, ends, "evaluators"),
        net,
        weights,
        max(net.shape[-3:-1]),
        "net",
    )


def normals(net: Numbers, us: Numbers, vs: Numbers) -> Array:
    """What GL_AUTO_NORMAL gives on the same grid. At a collapsed edge that may be zero."""
    net, us, vs = inputs.patches(net, us, vs)
    inputs.spatial(net, "net")
    with context.shared("normals"), _enabled(GL.GL_AUTO_NORMAL):
        _check_order(max(net.shape[-3:-1]), "net")
        return _surfaces(net, us, vs, [0, 1, 0, 1], "normals")[..., :3].astype(np.float64)


def max_order() -> int:
    """The most control points that this driver accepts along one direction."""
    with context.shared("evaluators"):
        return int(GL.glGetIntegerv(GL.GL_MAX_EVAL_ORDER))


def _surfaces(net: Array, us: Array, vs: Array, ends: list[float], feature: str) -> Array:
    target = GL.GL_MAP2_VERTEX_4 if net.shape[-1] == 4 else GL.GL_MAP2_VERTEX_3
    nets = np.ascontiguousarray(net.reshape(-1, *net.shape[-3:]))
    pairs = [(u, v) for u in us.ravel().tolist() for v in vs.ravel().tolist()]
    with _enabled(target), feedback.points(len(nets) * len(pairs), feature) as vertices:
        for one in nets:
            GL.glMap2f(target, *ends, one)  # PyOpenGL's strides put the first index along u
            GL.glBegin(GL.GL_POINTS)
            for u, v in pairs:
                GL.glEvalCoord2f(u, v)
            GL.glEnd()
    return vertices.reshape(*net.shape[:-3], *us.shape, *vs.shape, 4)


def _evaluated(
    run: Callable[[Array], Array], points: Array, weights: Numbers, order: int, name: str
) -> Array:
    if weights is not None:
        weights = inputs.single(weights, "weights")[..., None]
        if weights.shape[:-1] != points.shape[:-1] or (weights <= 0).any():
            raise ValueError(f"weights must be positive, with shape {points.shape[:-1]}")

    def rational(part: Array) -> Array:
        result = run(np.concatenate([part * weights, weights], axis=-1))
        return result / result[..., 3:]  # the division that the pipeline would do next

    with context.shared("evaluators"):
        _check_order(order, name)
        return inputs.in_threes(run if weights is None else rational, points)


def _check_order(order: int, name: str) -> None:
    if order > (limit := GL.glGetIntegerv(GL.GL_MAX_EVAL_ORDER)):
        raise PastLimit(f"{name} has order {order}; this driver's GL_MAX_EVAL_ORDER is {limit}")


def _domain(domain: Numbers, shape: tuple[int, ...]) -> list[float]:
    ends = inputs.single(domain, "domain")
    if ends.shape != shape or not np.diff(ends).all():
        raise ValueError(f"domain must have shape {shape}, with ends that differ, not {domain}")
    return ends.ravel().tolist()


@contextmanager
def _enabled(switch: int) -> Iterator[None]:
    GL.glEnable(switch)
    try:
        yield
    finally:
        GL.glDisable(switch)
