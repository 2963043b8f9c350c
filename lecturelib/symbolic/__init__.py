"""Symbolic control points, proofs, and typeset equations."""

from .display import equation
from .proof import Verdict, verify
from .symbols import net, points

__all__ = ["Verdict", "equation", "net", "points", "verify"]
