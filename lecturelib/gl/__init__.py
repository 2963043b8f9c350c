"""The OpenGL driver as an independent witness: nothing here evaluates a curve in Python."""

from . import evaluators, kernels, stages
from .canvas import Canvas
from .context import CallError, Unavailable, available, driver
from .feedback import captured
from .glsl import ShaderError, listing, shipped

__all__ = [
    "CallError",
    "Canvas",
    "ShaderError",
    "Unavailable",
    "available",
    "captured",
    "driver",
    "evaluators",
    "kernels",
    "listing",
    "shipped",
    "stages",
]
