"""What a scene can ask for. Coordinates are the scene's own, in 2D or 3D.

A mark with a `name` appears in the legend. In any text, p_12 is set as p₁₂ and p^+ as p⁺.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..geometry.arrays import Numbers
from ..geometry.mesh import Mesh


@dataclass(frozen=True, eq=False)
class Line:
    """A polyline (n, d), or a batch of them (..., n, d)."""

    points: Numbers
    role: str = "curve"
    name: str = ""


@dataclass(frozen=True, eq=False)
class Polygon:
    """A tinted, closed outline (n, d), or a batch of them."""

    points: Numbers
    role: str = "hull"
    name: str = ""


@dataclass(frozen=True, eq=False)
class Dots:
    """Points (..., d). The label "r" names them r_0, r_1, ..., or "r" if there is only one."""

    points: Numbers
    role: str = "focus"
    name: str = ""
    label: str = ""


@dataclass(frozen=True, eq=False)
class Arrow:
    """A vector drawn from a point, or batches of both."""

    start: Numbers
    vector: Numbers
    role: str = "focus"
    name: str = ""


@dataclass(frozen=True, eq=False)
class Label:
    """Text beside a point, on whichever side has room."""

    point: Numbers
    text: str
    role: str = "focus"


@dataclass(frozen=True, eq=False)
class Surface:
    """In 3D: a Mesh, or grids of points (..., rows, columns, 3) with a normal for each.

    A grid without `normals` is shaded flat. `colours` are RGB from 0 to 1, one for each point.
    """

    points: Numbers | Mesh
    normals: Numbers = None
    role: str = "curve"
    name: str = ""
    colours: Numbers = None
    wire: bool = False


@dataclass(frozen=True, eq=False)
class Picture:
    """An image (height, width, 3) of bytes, top row first, that fills the view."""

    pixels: Numbers


@dataclass(frozen=True, eq=False)
class Readout:
    """A line of text under the picture."""

    text: str


@dataclass(frozen=True, eq=False)
class Table:
    """Rows of text under the picture; the first is the heading."""

    rows: Sequence[Sequence[object]]


@dataclass(frozen=True, eq=False)
class Graph:
    """A chart of 2D marks beside the picture. A range left out is fitted to the marks.

    A Picture alone is shown without axes.
    """

    marks: Iterable["Mark"]
    title: str = ""
    x: tuple[float, float] | None = None
    y: tuple[float, float] | None = None
    x_label: str = "u"

    def __post_init__(self) -> None:
        object.__setattr__(self, "marks", list(self.marks))  # a generator can be read only once


Mark = Line | Polygon | Dots | Arrow | Label | Surface | Picture | Readout | Table | Graph
