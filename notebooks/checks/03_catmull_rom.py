"""Checks for "Catmull-Rom splines"."""

import numpy as np
import sympy

from lecturelib import symbolic
from lecturelib.exercises import exercise, formula, function
from lecturelib.exercises.examples import ARCH, scattered, two_curves
from lecturelib.exercises.tables import Function, call
from lecturelib.geometry import spline


@exercise("03.halfway")
def halfway(answer: Function) -> None:
    p = symbolic.points("p", 4)
    inner, outer = p[1] + p[2], p[0] + p[3]
    mistakes = {
        "The four points are not the piece's Bézier points. Find those first.": (outer + 3 * inner)
        / 8,
        "That is the middle of the chord. The handles pull the curve off it.": inner / 2,
        "The handles' signs are swapped: $p^+ = p + L/3$.": (outer + 7 * inner) / 16,
        "$L$ is *half* of the step between the neighbours.": (5 * inner - outer) / 8,
    }
    formula(answer, [p], spline.catmull_rom(p).evaluate(sympy.Rational(3, 2)), mistakes)


@exercise("03.closed_pieces")
def closed_pieces(answer: Function) -> None:
    def truth(points: np.ndarray) -> np.ndarray:
        return spline.catmull_rom(points, "closed").pieces

    function(
        answer,
        truth,
        [(ARCH,), (scattered(7, 2),), (scattered(3, 2),)],
        {
            "The piece from the last point back to the first is missing.": lambda p: truth(p)[:-1],
            "The loop is right, but should start at `points[0]`.": lambda p: np.roll(
                truth(p), -1, 0
            ),
            "That drops the ends. Give them neighbours first.": lambda p: truth(p)[1:-2],
        },
        two_curves,
    )


@exercise("03.largest_factor")
def largest_factor(answer: Function) -> None:
    g = sympy.Symbol("g", positive=True)
    mistakes = {
        "That is where the handles meet. The curve turns back only later.": 3 * g / (1 + g),
        "$L$ spans the middle gap too: it is $(1+g)/2$.": 6 * g,
    }

    # The halfway velocity is 3g/2 - kL/2, with L = (1 + g)/2.
    def uncapped(g: sympy.Symbol) -> sympy.Expr:
        """For so small a gap, a cap at k = 1 makes no difference."""
        result = call(answer, [g])
        return result.args[1] if isinstance(result, sympy.Min) and result.args[0] == 1 else result

    formula(uncapped, [g], 6 * g / (1 + g), mistakes)
