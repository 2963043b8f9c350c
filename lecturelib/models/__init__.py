"""Ready-made curves and patches, and reading patch files."""

from .elevation import elevation
from .files import read
from .glyphs import glyph
from .shapes import classroom_curve, classroom_patch, teapot, torus

__all__ = ["classroom_curve", "classroom_patch", "elevation", "glyph", "read", "teapot", "torus"]
