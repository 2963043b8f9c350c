"""Ready-made curves and patches."""

from .classroom import classroom_curve
from .glyphs import glyph

__all__ = ["classroom_curve", "glyph"]
