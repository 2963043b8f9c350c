"""Ready-made curves and patches."""

from .classroom import classroom_curve

__all__ = ["classroom_curve"]
