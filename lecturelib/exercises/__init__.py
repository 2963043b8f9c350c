"""Checks that answer at once. Each lesson's are in its own file, imported when first needed."""

from .checking import Result, Wrong, check, exercise
from .judges import formula, function

__all__ = ["Result", "Wrong", "check", "exercise", "formula", "function"]
