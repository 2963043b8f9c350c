"""Symbolic control points, proofs, and typeset equations."""

from .display import equation
from .proof import verify
from .symbols import net, points
from .verdict import Verdict

__all__ = ["Verdict", "equation", "net", "points", "verify"]
