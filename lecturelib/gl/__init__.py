"""The OpenGL driver as an independent witness: nothing here evaluates a curve in Python."""

from . import evaluators, kernels
from .context import Unavailable, available, driver
from .glsl import ShaderError

__all__ = ["ShaderError", "Unavailable", "available", "driver", "evaluators", "kernels"]
