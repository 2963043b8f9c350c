"""The formula clinic: type a formula as it is printed, and find out whether it is right."""

from .box import Box
from .catalogue import FORMULAS
from .diagnosis import Diagnosis, compare, diagnose

__all__ = ["FORMULAS", "Box", "Diagnosis", "compare", "diagnose"]
