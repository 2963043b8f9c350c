"""The OpenGL driver as an independent witness: no result here is computed in Python."""

from . import evaluators, kernels, stages
from .canvas import Canvas
from .context import available, driver
from .errors import CallError, ShaderError, Unavailable
from .glsl import listing, shipped
from .raw import captured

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
