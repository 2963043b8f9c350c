"""Checks for "Checking formulas"."""

import numpy as np
import sympy

from lecturelib import symbolic
from lecturelib.exercises import Wrong, exercise, formula, function
from lecturelib.exercises.examples import DOME, U, scattered
from lecturelib.exercises.tables import Function, call, numbers
from lecturelib.figures import Dots, Line
from lecturelib.figures.marks import Mark
from lecturelib.geometry import curve, flatten, joins, patch
from lecturelib.geometry.arrays import Array


@exercise("15.velocity")
def velocity(answer: Function) -> None:
    h0, h1 = sympy.symbols("h_before h_after", positive=True)
    v0, v1, u = sympy.symbols("v_before v_after u")
    parabola = sympy.interpolate([(-h0, -h0 * v0), (0, 0), (h1, h1 * v1)], u)
    mistakes = {
        "That is the printed form. Which piece should count for more?": (h0 * v0 + h1 * v1)
        / (h0 + h1),
        "That holds for even knots only.": (v0 + v1) / 2,
    }
    formula(answer, [h0, h1, v0, v1], parabola.diff(u).subs(u, 0), mistakes)


@exercise("15.flatness_vector")
def flatness_vector(answer: Function) -> None:
    p = symbolic.points("p", 4)
    gap = (p[0] + p[3]) / 2 - curve.evaluate(p, sympy.S.Half)
    mistakes = {
        "That is the printed form. Its weights do not sum to 0.": p[0] - p[1] - p[2] - p[3],
        "The factor 3/8 has already gone to the other side.": gap,
        "That has the right length. Write it starting with `+ p[0]`.": -8 * gap / 3,
    }
    formula(answer, [p], 8 * gap / 3, mistakes)


@exercise("15.fooling_curve")
def fooling_curve(answer: Function) -> None:
    points = numbers(answer, [])
    if points.shape != (4, 2) or not np.isfinite(points).all():
        raise Wrong(f"Return four finite 2D points, shape (4, 2). This has shape {points.shape}.")
    drawn = curve.evaluate(points, U)
    marks: list[Mark] = [
        Line(drawn),
        Line(points[::3], "wrong", "the chord"),
        Dots(curve.evaluate(points, 0.5), name="q(1/2)"),
    ]
    if (gap := flatten.midpoint_error(points)) > 1e-12 * np.abs(points).max():
        raise Wrong(f"The test is not fooled: it gives {gap:.3g}. Try an S.", marks=marks)
    if (stray := flatten.chord_distances(drawn).max()) <= 1:
        raise Wrong(f"The test gives 0, but the curve strays only {stray:.3g}.", marks=marks)


@exercise("15.twists")
def twists(answer: Function) -> None:
    net, corners = symbolic.net(), [(0, 0), (0, 1), (1, 0), (1, 1)]
    p = net[..., 0]
    claims = call(answer, [p])
    if np.shape(claims) != (4,):
        raise Wrong("Return a list of four formulas.")
    for claim, (u, v) in zip(claims, corners):
        truth = patch.twist(net, u, v)[0]
        mistakes = {
            "The last sign is still a minus.": truth - 18 * p[2 * u, 2 * v],
            "$p_{21}$ still cancels itself.": truth - 9 * (p[3, 1] - p[2, 1]),
        }
        try:
            formula(lambda claim=claim: claim, [], truth, mistakes)
        except Wrong as wrong:
            raise Wrong(f"At the corner $({u},{v})$: {wrong.advice}", wrong.evidence) from None


@exercise("15.always_smooth")
def always_smooth(answer: Function) -> None:
    left = DOME + scattered(4, 4, 3) / 20

    def measured(factors: Array) -> bool:
        right = joins.make_c0(left, left + [3, 0, 0])
        right[1] = right[0] + factors[:, None] * (left[3] - left[2])
        return joins.continuity(left, right) in ("G1", "C1")

    cases = [[1] * 4, [2.5] * 4, [1, 3, 1, 3], [-1] * 4, [0] * 4, [2, 2, 2, 1], [2, 1, 1, 2]]
    function(
        answer,
        measured,
        [(np.array(factors, float),) for factors in cases],
        {
            "Unequal factors can leave a crease.": lambda k: 1 if np.ptp(k) else np.nan,
            "A negative factor folds the surface back.": lambda k: 1 if k[0] < 0 else np.nan,
            "With no legs, the next row can leave in any direction.": lambda k: (
                np.nan if k.any() else 1
            ),
            "One common positive factor is enough. It need not be 1.": lambda k: 0,
        },
    )
