"""Live figures. A scene function turns points and control values into marks; `Figure` runs it."""

from .controls import Slider
from .live import Figure
from .marks import Arrow, Dots, Graph, Label, Line, Picture, Polygon, Readout, Surface, Table
from .theme import series

__all__ = [
    "Arrow",
    "Dots",
    "Figure",
    "Graph",
    "Label",
    "Line",
    "Picture",
    "Polygon",
    "Readout",
    "Slider",
    "Surface",
    "Table",
    "series",
]
